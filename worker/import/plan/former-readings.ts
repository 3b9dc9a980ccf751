/**
 * Ids derive from what a reader makes of a line, so a line that release 1 read otherwise is in the notebook, or erased
 * from it, under another id. Reading the file once more as release 1 did gives those texts.
 */

import { parseTime } from "../../language/time.ts";
import { importedId } from "../../log/format/ids.ts";
import { type Entry, isCurrent } from "../../log/state/entry.ts";
import type { View } from "../../log/state/view.ts";
import { comparedWords, likeness } from "../likeness.ts";
import type { Draft } from "../reading.ts";
import { isGone } from "./earlier.ts";
import type { Former, Identified } from "./identify.ts";
import type { Step } from "./step.ts";

/** How many notes away a text may have been joined to another, or parted from it. */
const REACH = 4;
/** A line of JSON may hold the whole file. */
const MOST_COMPARED = 50;

export function addFormers(notes: readonly Identified[], drafts: readonly Draft[]): void {
  const add = (note: Identified, { text, at, section }: Draft, isHeir: boolean): void => {
    if (text === note.text && at === note.at && section === note.section) return;
    const former = { text: text.normalize("NFC"), at, section };
    note.formers = [...(note.formers ?? []), { ...former, id: importedId({ ...note, ...former }), isHeir }];
  };
  const lineOf = (index: number): number => notes[index]?.draft.line ?? Number.POSITIVE_INFINITY;
  const paired = new Set<Identified>();
  let next = 0;
  const unpaired: [Draft, near: number][] = [];
  const places: [Draft, near: number][] = [];
  for (const draft of drafts) {
    while (lineOf(next) < draft.line || paired.has(notes[next])) next++;
    const onLine = notes
      .slice(next, next + MOST_COMPARED)
      .filter((note) => note.draft.line === draft.line && !paired.has(note));
    const words = comparedWords(draft.text);
    const score = ({ text }: Identified): number => likeness(words, comparedWords(text));
    const heir =
      onLine.find(({ text }) => text.endsWith(draft.text)) ??
      onLine.sort((a, b) => score(b) - score(a)).find((note) => onLine.length === 1 || score(note) > 0.3);
    if (heir) add(heir, draft, true);
    if (heir) paired.add(heir);
    (heir ? places : unpaired).push([draft, next]);
  }
  const around = (index: number): Identified[] => notes.slice(Math.max(0, index - REACH), index + REACH);
  // A reason that has joined its decision, or words that a stray tag had swallowed.
  for (const [draft, near] of unpaired) {
    const heir = around(near).find(
      (note) => holds(note.text, draft.text) || (!paired.has(note) && holds(draft.text, ownText(note))),
    );
    if (heir) add(heir, draft, true);
  }
  // A lead-in that was repeated in front of other notes, and is now one of its own.
  for (const [draft, near] of places)
    for (const note of around(near))
      if (!paired.has(note) && holds(draft.text, ownText(note))) add(note, draft, false);
}

function ownText({ text, draft: { label } }: Identified): string {
  return label ? text.slice(label.length) : text;
}

/** By words, since signs and numbers come and go between the readings. */
function holds(whole: string, part: string): boolean {
  const [all, words] = [comparedWords(whole), [...comparedWords(part)]];
  return words.length > 0 && words.filter((word) => all.has(word)).length >= 0.75 * words.length;
}

/** A line that release 1 read otherwise replaces that note, unless the person has ended or changed it. Gives the notes that stay. */
export function findFormers(
  steps: Step[],
  earlier: Entry[],
  { state, now }: Pick<View, "state" | "now">,
): Set<string> {
  const kept = new Set(steps.map(({ id }) => id));
  const reread = steps.filter(({ change }) => change === "new" || change === "erased");
  const find = formerFinder(reread.length > 0 ? earlier.filter(({ id }) => !kept.has(id)) : []);
  const taken = new Set<Entry>();
  for (const step of reread) {
    const { draft, project, formers = redated(step.note) } = step.note;
    const found = formers.flatMap((former) => {
      const entry = find(former);
      const isOurs = entry && entry.attributes.project === project && !isGone(state, entry);
      return isOurs && !(former.isHeir && taken.has(entry)) ? { entry, isHeir: former.isHeir } : [];
    });
    const heirs = found.filter(({ isHeir }) => isHeir).map(({ entry }) => entry);
    for (const entry of heirs) taken.add(entry);
    const ended =
      found.find(({ entry }) => !isCurrent(entry, now))?.entry ?? (draft.struck ? heirs[0] : undefined);
    if (step.change === "new" && ended) Object.assign(step, { id: ended.id, change: "known" });
    if (step.change !== "new") for (const entry of heirs) kept.add(entry.id);
    else if (heirs.length > 0) Object.assign(step, { change: "changed", replaces: heirs, isReread: true });
    else if (found.some(({ entry }) => entry.attributes.private)) draft.private = true;
  }
  return kept;
}

/** Release 1 overlooked many a date, and gave an open task that of its heading. */
function redated({ id, text, at, draft }: Identified): Former[] {
  if (at) return [{ id, text, at: "", isHeir: true }];
  return draft.shelf === "state" ? [{ id, text, isHeir: true }] : [];
}

/** Finds a former reading among a file's earlier notes. An equal text of another day is another note. */
function formerFinder(earlier: readonly Entry[]): (former: Former) => Entry | undefined {
  const byText = new Map<string, Entry[]>();
  for (const entry of earlier) if (!byText.get(entry.text)?.push(entry)) byText.set(entry.text, [entry]);
  return ({ id, text, at }) => {
    const twins = byText.get(text)?.slice(0, MOST_COMPARED) ?? [];
    const isThen = ({ attributes }: Entry): boolean =>
      attributes.imported || at === undefined || parseTime(attributes.at ?? "") === parseTime(at);
    return twins.find((entry) => entry.id === id) ?? twins.find(isThen);
  };
}
