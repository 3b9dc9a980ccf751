/**
 * Ids derive from what a reader makes of a line, so a line that release 1 read otherwise is in the notebook, or erased
 * from it, under another id. Reading the file once more as release 1 did gives those texts.
 */

import type { Job } from "../../jobs/slices.ts";
import { parseTime } from "../../language/time.ts";
import { importedId } from "../../log/format/ids.ts";
import { type Entry, isCurrent } from "../../log/state/entry.ts";
import type { State } from "../../log/state/state.ts";
import type { View } from "../../log/state/view.ts";
import { KEPT } from "../kept-lines.ts";
import { comparedWords, likeness } from "../likeness.ts";
import type { Draft } from "../reading.ts";
import { type EarlierFile, isAsImported, isGone } from "./earlier.ts";
import { frontOf } from "./fronts.ts";
import type { Former, Identified, IdentifiedFile } from "./identify.ts";
import type { Step } from "./step.ts";

/** How many notes away a text may have been joined to another, or parted from it. */
const REACH = 4;
/** A line of JSON may hold the whole file. */
const MOST_COMPARED = 50;

/** A text of release 1, and where it stands among today's notes. */
interface Placed {
  draft: Draft;
  /** The index of the first note that is not above it. */
  near: number;
  /** The note on its line. */
  heir?: Identified;
}

/** `namesakes` are the files of its name that were imported before. */
export async function compareWithRelease1(
  file: IdentifiedFile,
  state: State,
  namesakes: readonly EarlierFile[],
  job: Job,
): Promise<void> {
  const { notes, reading } = file;
  if (namesakes.length === 0 && state.erasures.size === 0) return;
  const ids = new Set(notes.map(({ id }) => id));
  const projects = new Set(notes.map(({ project }) => project));
  const strangers = namesakes
    .flatMap(({ entries }) => entries)
    .filter(
      (entry) =>
        !ids.has(entry.id) &&
        projects.has(entry.attributes.project) &&
        isAsImported(entry) &&
        !entry.replaced &&
        !isGone(state, entry) &&
        !entry.attributes.source?.endsWith(`(${KEPT})`),
    );
  const hasNews = notes.some(({ id }) => state.get(id)?.standing.undone !== false);
  if (!hasNews && strangers.length === 0) return;
  const drafts = await reading.draftsOfRelease1?.().catch((error) => {
    // Release 1 refused some files that read now.
    if (job.signal.aborted) throw error;
  });
  const dropped = addFormers(file, drafts ?? []);
  if (!reading.incomplete) file.notes = notes.concat(asStruck(dropped, strangers));
}

/** Gives the texts of which every word is skipped now. */
function addFormers({ notes, reading }: IdentifiedFile, drafts: readonly Draft[]): Draft[] {
  const dropped: Draft[] = [];
  const placed = placeAmong(notes, drafts);
  const before = new Map(placed.flatMap(({ heir, draft }) => (heir ? [[heir, draft.text]] : [])));
  const skipped = new Map<number, string>();
  for (const { line, text = "" } of reading.skipped) skipped.set(line, `${skipped.get(line) ?? ""} ${text}`);

  for (const [index, { draft, near, heir: onLine }] of placed.entries()) {
    const next: Placed | undefined = placed[index + 1];
    const around = notes.slice(
      Math.max(0, near - REACH),
      Math.min(Math.max(near + REACH, next?.near ?? Infinity), near + MOST_COMPARED),
    );
    // Parts that are notes of their own now, such as a lead-in that was repeated in front of others.
    const parts = around.filter((note) => !before.has(note) && holds(draft.text, ownText(note)));
    let heirs = onLine ? [onLine] : [];
    if (!onLine) {
      const words = comparedWords(
        draft.text.slice(frontOf({ text: draft.text, draft }).length).replace(/<\/?\w+>/g, ""),
      );
      const end = Math.min(next?.draft.line ?? Infinity, draft.line + MOST_COMPARED);
      for (let line = draft.line; line === draft.line || line < end; line++)
        for (const word of comparedWords(skipped.get(line) ?? "")) words.delete(word);
      if (words.size === 0 && parts.length === 0) dropped.push(draft);
      heirs = takersOf([...words], around, notes.slice(near, near + MOST_COMPARED), before);
    }
    for (const [rank, note] of [...new Set([...heirs, ...parts])].entries())
      addFormer(note, draft, { isHeir: rank === 0, isWhole: parts.includes(note) });
  }
  return dropped;
}

/** Release 1's notes of what is skipped now, such as a comment, as lines that the file shows struck. */
function asStruck(dropped: readonly Draft[], earlier: readonly Entry[]): Identified[] {
  const find = formerFinder(dropped.length > 0 ? earlier : []);
  return dropped.flatMap((draft) => {
    const entry = find({ id: "", text: draft.text.normalize("NFC") });
    return entry
      ? {
          id: entry.id,
          text: entry.text,
          project: entry.attributes.project,
          repeat: 0,
          draft: { text: entry.text, line: draft.line, struck: true },
        }
      : [];
  });
}

/** The former reading whose end keeps a note out. A piece of several, such as their lead-in, lasts while one of them does. */
export function endedBy<T extends Pick<Former, "isWhole">>(
  formers: readonly T[],
  hasEnded: (former: T) => boolean,
): T | undefined {
  const wholes = formers.filter(({ isWhole }) => isWhole);
  return formers.find((former) => hasEnded(former) && (!former.isWhole || wholes.every(hasEnded)));
}

function placeAmong(notes: readonly Identified[], drafts: readonly Draft[]): Placed[] {
  const paired = new Set<Identified | undefined>();
  let near = 0;
  return drafts.map((draft) => {
    while (near < notes.length && (notes[near].draft.line < draft.line || paired.has(notes[near]))) near++;
    const onLine = notes
      .slice(near, near + MOST_COMPARED)
      .filter((note) => note.draft.line === draft.line && !paired.has(note));
    const words = comparedWords(draft.text);
    const score = ({ text }: Identified): number => likeness(words, comparedWords(text));
    const heir =
      onLine.find(({ text }) => text.endsWith(draft.text)) ??
      onLine.sort((a, b) => score(b) - score(a)).find((note) => onLine.length === 1 || score(note) > 0.3);
    paired.add(heir);
    return { draft, near, heir };
  });
}

/**
 * Words that are neither skipped nor a note of their own have joined a neighbour, as a reason does its decision,
 * or lead into each of the notes below. `before` has the notes' own former texts.
 */
function takersOf(
  words: string[],
  around: Identified[],
  below: Identified[],
  before: Map<Identified, string>,
): Identified[] {
  const gain = (note: Identified): number => {
    const [has, had] = [comparedWords(note.text), comparedWords(before.get(note) ?? "")];
    return words.filter((word) => has.has(word) && !had.has(word)).length;
  };
  const most = Math.max(0, ...around.map(gain));
  const heir = around.find((note) =>
    most > 0 ? gain(note) === most : note.text !== before.get(note) && holds(note.text, words.join(" ")),
  );
  if (!heir || heir !== below[0] || most === 0) return heir ? [heir] : [];
  const end = below.findIndex((note) => gain(note) === 0);
  return end < 0 ? below : below.slice(0, end);
}

function addFormer(
  note: Identified,
  { text, at, section }: Draft,
  role: Pick<Former, "isHeir" | "isWhole">,
): void {
  if (text === note.text && at === note.at && section === note.section) return;
  const former = { text: text.normalize("NFC"), at, section };
  note.formers = [...(note.formers ?? []), { ...former, id: importedId({ ...note, ...former }), ...role }];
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
    const { draft, project, formers = [] } = step.note;
    const found = [...formers, ...redated(step.note)].flatMap((former) => {
      const entry = find(former);
      const isOurs = entry && entry.attributes.project === project && !isGone(state, entry);
      return isOurs && !(former.isHeir && taken.has(entry)) ? { ...former, entry } : [];
    });
    const heirs = [...new Set(found.filter(({ isHeir }) => isHeir).map(({ entry }) => entry))];
    for (const entry of heirs) taken.add(entry);
    const ended =
      endedBy(found, ({ entry }) => !isCurrent(entry, now))?.entry ?? (draft.struck ? heirs[0] : undefined);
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
function formerFinder(earlier: readonly Entry[]): (former: Omit<Former, "isHeir">) => Entry | undefined {
  const byText = new Map<string, Entry[]>();
  for (const entry of earlier) if (!byText.get(entry.text)?.push(entry)) byText.set(entry.text, [entry]);
  return ({ id, text, at }) => {
    const twins = byText.get(text)?.slice(0, MOST_COMPARED) ?? [];
    const isThen = ({ attributes }: Entry): boolean =>
      attributes.imported || at === undefined || parseTime(attributes.at ?? "") === parseTime(at);
    return twins.find((entry) => entry.id === id) ?? twins.find(isThen);
  };
}
