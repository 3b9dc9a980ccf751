/**
 * Ids derive from what a reader makes of a line, so a line that release 1 read otherwise is in the notebook, or erased
 * from it, under another id. Reading the file once more as release 1 did gives those texts.
 */

import type { Job } from "../../jobs/slices.ts";
import { parseTime } from "../../language/time.ts";
import { type Entry, isCurrent } from "../../log/state/entry.ts";
import type { State } from "../../log/state/state.ts";
import type { View } from "../../log/state/view.ts";
import { isPrivate } from "../../notes/audience.ts";
import { KEPT } from "../kept-lines.ts";
import { type EarlierFile, isAsImported, isGone } from "./earlier.ts";
import { addFormers } from "./former-texts.ts";
import type { Former, Identified, IdentifiedFile } from "./identify.ts";
import type { Step } from "./step.ts";

const MOST_TWINS = 50;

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
  const isUnmatched = (entry: Entry): boolean =>
    !ids.has(entry.id) && projects.has(entry.attributes.project) && isStillRead(state, entry);
  const hasNews = notes.some(({ id }) => state.get(id)?.standing.undone !== false);
  if (!hasNews && !namesakes.some(({ entries }) => entries.some(isUnmatched))) return;
  const drafts = await reading.draftsOfRelease1?.().catch((error) => {
    // Release 1 refused some files that read now.
    if (job.signal.aborted) throw error;
  });
  const dropped = addFormers(file, drafts ?? []);
  if (!reading.incomplete) file.dropped = dropped;
}

/** Release 1's notes of what is skipped now, such as a comment, as lines that the file shows struck. */
export function asStruck(
  { notes, dropped = [] }: IdentifiedFile,
  earlier: readonly Entry[],
  state: State,
): Identified[] {
  if (dropped.length === 0) return [];
  const ids = new Set(notes.map(({ id }) => id));
  const find = formerFinder(earlier.filter((entry) => !ids.has(entry.id) && isStillRead(state, entry)));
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

/** It is a reader's work, and its line was in the file at the last import. */
function isStillRead(state: State, entry: Entry): boolean {
  const wasAskedFor = entry.attributes.source?.endsWith(`(${KEPT})`);
  return isAsImported(entry) && !entry.replaced && !isGone(state, entry) && !wasAskedFor;
}

/** The former reading whose end keeps a note out. A piece of several, such as their lead-in, lasts while one of them does. */
export function endedBy<T extends Pick<Former, "isWhole">>(
  formers: readonly T[],
  hasEnded: (former: T) => boolean,
): T | undefined {
  const wholes = formers.filter(({ isWhole }) => isWhole);
  return formers.find((former) => hasEnded(former) && (!former.isWhole || wholes.every(hasEnded)));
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
    else if (found.some(({ entry }) => isPrivate(entry))) draft.private = true;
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
    const twins = byText.get(text)?.slice(0, MOST_TWINS) ?? [];
    const isThen = ({ attributes }: Entry): boolean =>
      attributes.imported || at === undefined || parseTime(attributes.at ?? "") === parseTime(at);
    return twins.find((entry) => entry.id === id) ?? twins.find(isThen);
  };
}
