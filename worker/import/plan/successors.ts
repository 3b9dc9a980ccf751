/** Finds, for the lines that left a file, the new lines that contain or reword them. */
import { tellingAmong } from "../../language/function-words.ts";
import type { Entry } from "../../log/state/entry.ts";
import { comparedWords, likeness, shareIn, sharersAmong, wordsOf } from "../likeness.ts";
import type { Step } from "./step.ts";

export interface Wording {
  text: string;
  /** Without its lead-in, which all its neighbours share. */
  words: Set<string>;
}

const OPENING = /^(\p{Lu}\p{Ll}+(?: \p{Lu}\p{Ll}+)?) (\p{Ll}+) /u;
const LABEL = /^(?:\d+\. )?([^:：\n]{1,40})[:：] /;

export function wordingOf(text: string, lead = ""): Wording {
  const own = lead && text.startsWith(lead) ? text.slice(lead.length).trim() : text;
  return { text: own, words: comparedWords(own) };
}

/** A text of several lines joins others with signs and labels of its own, so there the order of words does not count. */
export function holds(whole: string, part: Wording): boolean {
  if (part.words.size === 0) return false;
  // A table names its columns once, and a row as a note names them each time.
  const least = whole.includes("\n|") ? 0.7 : 0.9;
  return whole.includes("\n") ? shareIn(comparedWords(whole), part.words) >= least : hasRun(whole, part.text);
}

function hasRun(whole: string, words: string): boolean {
  return ` ${wordsOf(whole).join(" ")} `.includes(` ${wordsOf(words).join(" ")} `);
}

/** The same is said of another name, as in "Anna is…" and "Eva is…". */
function opensWithAnother(text: string, old: string): boolean {
  const [[, one, next], [, other, oldNext]] = [text, old].map((each) => OPENING.exec(each) ?? []);
  if (!one || !other || next !== oldNext || hasRun(text, other) || hasRun(old, one)) return false;
  const names = wordsOf(`${one} ${other}`);
  return names.every(tellingAmong(names));
}

/** "Anna: allergic to nuts" is no version of "Eva: allergic to nuts". */
export function isAboutAnother({ note: { text, draft } }: Step, { text: old, attributes }: Entry): boolean {
  if (draft.subject) return !hasRun(old, draft.subject);
  if (
    draft.shelf === "fact" &&
    opensWithAnother(wordingOf(text, draft.lead).text, wordingOf(old, attributes.lead).text)
  )
    return true;
  const [one, other] = [wordingOf(text, draft.lead), wordingOf(old, attributes.lead ?? draft.lead)].map(
    (own) => LABEL.exec(own.text)?.[1],
  );
  return Boolean(
    one &&
      other &&
      !text.includes(other) &&
      !old.includes(one) &&
      likeness(comparedWords(one), comparedWords(other)) === 0,
  );
}

/** Fills each step's `replaces`. `above` gives the nearest line above an old or a new one that both versions hold. */
export function findSuccessors(
  fresh: readonly Step[],
  missing: readonly Entry[],
  above: Map<Entry | Step, string>,
): void {
  if (missing.length === 0) return;
  const news = fresh.map((step) => {
    const own = wordingOf(step.note.text, step.note.draft.lead);
    return { step, own, words: new Set([...comparedWords(step.note.text), ` ${above.get(step)}`]) };
  });
  const sharers = sharersAmong(news);
  const leads = [...new Set(fresh.flatMap(({ note }) => note.draft.lead ?? []))].slice(0, 100);
  const candidates = missing.flatMap((entry) => {
    const { lead = leads.find((each) => entry.text.startsWith(`${each} `)), section, at } = entry.attributes;
    const old = wordingOf(entry.text, lead);
    return sharers(new Set([...old.words, ` ${above.get(entry)}`])).flatMap(({ step, own }) => {
      const { note } = step;
      const alike = likeness(own.words, old.words);
      const isInPlace = above.get(step) === above.get(entry) && note.section === section;
      const isOtherDay =
        entry.inJournal && note.draft.shelf === "journal" && note.at !== at && at !== undefined;
      const [[opening], [oldOpening]] = [own.words, old.words];
      // What happened on another day is another event, unless it plainly stands in the old line's place.
      if (isOtherDay && !(isInPlace && above.get(entry) && alike >= 0.6)) return [];
      if (isAboutAnother(step, entry)) return [];
      const isHeld = (old.words.size > 1 || note.section === section) && holds(note.text, old);
      const least = note.section !== section ? 0.6 : isInPlace && opening === oldOpening ? 0.25 : 0.5;
      const isPiece = own.words.size > 1 && shareIn(old.words, own.words) >= 0.9;
      return isHeld || isPiece || alike >= least
        ? { step, entry, isHeld, score: alike + (isHeld ? 0.5 : 0) + (isInPlace ? 0.2 : 0) }
        : [];
    });
  });
  const taken = new Map<Entry, Step>();
  for (const { step, entry, isHeld } of candidates.sort((a, b) => b.score - a.score)) {
    if (taken.has(entry) || (step.replaces.length > 0 && !isHeld)) continue;
    taken.set(entry, step);
    step.replaces.push(entry);
  }
  // A text that has fewer parts now leaves none behind.
  const keyOf = ({ attributes }: Entry): string | undefined => attributes.part?.split(" ")[0];
  const byKey = new Map([...taken].map(([entry, step]) => [keyOf(entry), step]));
  for (const entry of missing)
    if (keyOf(entry) && !taken.has(entry)) byKey.get(keyOf(entry))?.replaces.push(entry);
}
