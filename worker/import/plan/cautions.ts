/** Which new and changed lines start private, because they may descend from what the person kept from agents. */
import { tellingAmong } from "../../language/function-words.ts";
import { hashOf, importedId, textHalf } from "../../log/format/ids.ts";
import { chainIds } from "../../log/state/chains.ts";
import { type Entry, isListed } from "../../log/state/entry.ts";
import type { State } from "../../log/state/state.ts";
import { timelineOf } from "../../log/state/timeline.ts";
import { isPrivate } from "../../notes/audience.ts";
import { headingsOf } from "../../notes/condition.ts";
import { comparedWords, likeness, shareIn, sharersAmong } from "../likeness.ts";
import { fromOf, GONE, isGone } from "./sources.ts";
import type { FilePlan, Step } from "./step.ts";
import { holds, isAboutAnother, wordingOf } from "./successors.ts";

/** The versions that stand in a note's place now: itself, or what replaced it. */
export function latestOf(state: State, entry: Entry): Entry[] {
  if (!entry.replaced) return [entry];
  return chainIds(state, entry.id)
    .flatMap((id) => state.get(id) ?? [])
    .filter((each) => isListed(each) && !each.replaced);
}

/** An erased text is known only by its hash, so the ways in which it is commonly retyped are tried. */
export function wasErased({ erasures }: State, text: string): boolean {
  if (erasures.size === 0) return false;
  const plain = text
    .replace(/[‘’]/g, "'")
    .replace(/[“”]/g, '"')
    .replace(/ [–—] /g, " - ");
  // As an earlier release joined a list to the line above it.
  const inOneLine = text.replace(/([.:!?])?\n\s*(?:- )?/g, (_, end = ";") => `${end} `);
  const bare = [text, plain, text.replaceAll("'", "’"), text.replaceAll("\n", " "), inOneLine].map((each) =>
    each.replace(/[.!。]$/, ""),
  );
  const spellings = new Set([text, ...bare, ...bare.map((each) => `${each}.`)]);
  return [...spellings].some((each) =>
    erasures.hasTextOf(importedId({ text: each, project: null, repeat: 0 })),
  );
}

/** The erased notes of a source whose lines it held at its last import, if it no longer holds them all. */
export function erasedAndLeft(state: State, { source, steps, reading }: FilePlan): string[] {
  const own = [fromOf(source), ...source.same];
  const stubs = state.erasures.stubs.filter(
    ({ id }) => own.includes(state.marks.value(id, "from")) && !state.marks.value(id, GONE),
  );
  const still = steps.filter(({ change }) => change === "erased");
  if (reading.incomplete || stubs.length <= still.length) return [];
  const texts = new Set(still.map(({ note }) => textHalf(note.id)));
  return stubs.flatMap(({ id }) => (texts.has(textHalf(id)) ? [] : id));
}

/** Gives a test of whether a text is much like one of the notebook's private notes. */
export function privateLikeness(state: State): ((words: Set<string>) => boolean) | undefined {
  const hidden = timelineOf(
    state,
    ["private"],
    (entry) => isListed(entry) && isPrivate(entry),
  ).entries.slice();
  if (hidden.length === 0) return undefined;
  const sharers = sharersAmong(hidden.map(({ text, attributes }) => wordingOf(text, attributes.lead)));
  return (words) =>
    sharers(words).some(
      (note) =>
        likeness(words, note.words) >= 0.6 || (note.words.size > 2 && shareIn(words, note.words) >= 0.8),
    );
}

interface Past {
  state: State;
  anew: boolean;
  /** The file's source and those that it may be, and their notes. */
  sources: readonly string[];
  related: readonly Entry[];
  /** Those whose lines are still in the file. */
  held: ReadonlySet<string>;
  /** Missing where the notebook has no private note. */
  isLikePrivate?(words: Set<string>): boolean;
}

export function addCautions(
  steps: readonly Step[],
  { state, anew, sources, related, held, isLikePrivate }: Past,
): void {
  const coming = steps.filter(
    ({ change, note: { draft } }) =>
      !draft.private && (change === "changed" || (change === "new" && !draft.carried)),
  );
  if (coming.length === 0 && !steps.some(({ patch }) => patch?.section || patch?.title)) return;
  const takenBack = related.filter(
    (entry) => (entry.standing.retracted || entry.replaced) && !isGone(state, entry) && !held.has(entry.id),
  );
  if (!isLikePrivate && state.erasures.size + takenBack.length === 0) return;
  const hidden = related.filter((entry) => latestOf(state, entry).some(isPrivate));
  const hiddenWords = new Set(hidden.flatMap(({ text }) => [...comparedWords(text)]));
  // A stub from before the `from` mark shows only by its time that it came in with the others.
  const times = new Set(
    [
      ...related,
      ...steps.flatMap(({ change, note }) => (change === "erased" && state.get(note.id)) || []),
    ].map(({ written }) => written),
  );
  const carried = new Set(steps.map(({ note }) => note.draft.carried?.id));
  const erased = (anew ? [] : state.erasures.stubs).filter(({ id, written }) => {
    const from = state.marks.value(id, "from");
    return carried.has(id) || (from ? sources.includes(from) : times.has(written));
  });
  /** A hidden line has left, and may have turned into any other. */
  const isAstray =
    hidden.some((entry) => !held.has(entry.id) && !(entry.replaced && isGone(state, entry))) ||
    erased.length > steps.filter(({ change }) => change === "erased").length;
  const ended = sharersAmong(
    takenBack.map((entry) => ({ entry, ...wordingOf(entry.text, entry.attributes.lead) })),
  );
  const addedBy = (now: string, before: string): string[] => {
    const [words, old] = [[...comparedWords(now)], comparedWords(before)];
    return words.filter((word) => !old.has(word));
  };
  const addsHidden = (now: string, before: string): boolean => {
    const added = addedBy(now, before);
    const pieces = now.split(/ › | /).filter((word) => !before.includes(word));
    return (
      added.filter(tellingAmong(added)).some((word) => hiddenWords.has(word)) ||
      (erased.length > 0 &&
        [...now.split(" › "), ...pieces.slice(0, 20)].some((each) => wasErased(state, each)))
    );
  };
  const addsNothingHidden = (now: string, before: string): boolean => {
    const [{ length }, { size }] = [addedBy(now, before), comparedWords(before)];
    const isSlight = length === 0 || (comparedWords(now).size <= size && length <= Math.max(1, size / 4));
    return !addsHidden(now, before) && (isSlight || !isAstray);
  };
  const hadErased = erasedSections(state);
  const cautionOf = (step: Step): Step["caution"] => {
    const { text, section = "", draft } = step.note;
    const own = wordingOf(text, draft.lead);
    const isEnded = ended(own.words).some(
      (old) => !isAboutAnother(step, old.entry) && (holds(text, old) || shareIn(old.words, own.words) >= 0.9),
    );
    if (isEnded || (!anew && mayHoldErased(state, own.text, draft.lead))) return "retracted";
    const older = step.replaces;
    // Its pieces stood under the same heading, with or without the title, or under those that it now holds.
    const headings = [section, section.replace(/^.*? › /, ""), ...(text.match(/^.{1,80}(?=:$)/gm) ?? [])];
    const isRecut = text.includes("\n") && !older.some((entry) => entry.text.includes("\n"));
    if (isRecut && !anew && headings.some((heading) => hadErased(step.note.project, heading)))
      return "retracted";
    if (older.some((entry) => latestOf(state, entry).some(isPrivate))) return undefined;
    const before = older.map((entry) => `${entry.text} ${headingsOf(entry.attributes)}`).join(" ");
    const isPlain = older.length > 0 && addsNothingHidden(`${text} ${headingsOf(draft)}`, before);
    if (hidden.length + erased.length > 0) return isPlain ? undefined : "source";
    return older.length === 0 && (step.note.isNearPrivate || isLikePrivate?.(own.words))
      ? "alike"
      : undefined;
  };
  for (const step of coming) step.caution = cautionOf(step);
  // A line that is known may stand under a heading that was made of a hidden one.
  for (const step of hidden.length + erased.length > 0 ? steps : []) {
    const entry = step.patch?.section || step.patch?.title ? state.get(step.id) : undefined;
    if (entry && !isPrivate(entry) && addsHidden(headingsOf(step.note.draft), headingsOf(entry.attributes)))
      step.caution = "heading";
  }
}

/** Each of its lines may have been a note of its own, with or without its number and its lead-in. */
function mayHoldErased(state: State, text: string, lead?: string): boolean {
  if (state.erasures.size === 0 || (!lead && !text.includes("\n"))) return false;
  const lines = text.split("\n").map((line) => line.trim().replace(/^- /, ""));
  const fronts = ["", `${lead ?? lines[0]} `];
  return lines.some((line) =>
    fronts.some((front) =>
      [line, line.replace(/^\d+\. /, "")].some((own) => own && wasErased(state, front + own)),
    ),
  );
}

/** For stubs from before the `from` mark. An imported id holds its text's hash, so a section can be tried against the rest of it. */
function erasedSections(state: State): (project: string | null, section: string) => boolean {
  const stubs = state.erasures.stubs.filter(({ id }) => !state.marks.value(id, "from"));
  return (project, section) =>
    stubs.some(
      ({ id, attributes: { at = "", project: own } }) =>
        own === project && id.startsWith(hashOf(["import", at, own, section, 0, "", textHalf(id)], 8)),
    );
}
