/** What importing a file would do to the notebook: which lines are new, known, changed, gone and back. It writes nothing. */

import { importedId } from "../../log/format/ids.ts";
import { type Entry, isCurrent, isListed } from "../../log/state/entry.ts";
import type { State } from "../../log/state/state.ts";
import { isPrivate } from "../../notes/audience.ts";
import { withPlainSigns } from "../likeness.ts";
import { unionOf } from "../readers/own-log.ts";
import { compare } from "./compare.ts";
import { baseName, type EarlierFile, earlierFiles, isGone } from "./earlier.ts";
import { asStruck, endedBy, findFormers } from "./former-readings.ts";
import type { Identified, IdentifiedFile } from "./identify.ts";
import { earlierVersions } from "./same-source.ts";
import { type FilePlan, PASTED, type Step, type Update } from "./step.ts";

interface Notebook {
  state: State;
  now: number;
  /** The person wants erased text to come in again. */
  anew: boolean;
  /** The ids that the batch's earlier files bring. */
  brought: Set<string>;
  /** The notes that took the place of lines which repeated them, by those lines' ids. */
  repeated: Map<string, string>;
}

export function planImport(
  state: State,
  now: number,
  files: readonly IdentifiedFile[],
  anew = false,
): FilePlan[] {
  const named = files.filter(({ notes }) => notes.length > 0).map(({ reading }) => reading.name);
  const earlier = earlierFiles(state, new Set(named.map(baseName)));
  const inBatch = new Set(named);
  const notebook: Notebook = { state, now, anew, brought: new Set(), repeated: new Map() };
  for (const record of named.length > 0 ? state.otherRecords() : []) {
    if (
      record.type === "signal" &&
      !state.marks.value(record.id, "ignored", record.once) &&
      !state.get(record.id)?.standing.undone
    )
      notebook.repeated.set(record.once, record.id);
  }
  // Where two files hold one line, either may hide it.
  const all = files.length > 1 ? files.flatMap(({ notes }) => notes) : [];
  const hidden = new Set(all.flatMap(({ id, draft }) => (draft.private ? id : [])));
  for (const { id, draft } of all) if (hidden.has(id)) draft.private = true;
  const copies = new Map<string, number>();
  for (const { path, copy } of [...earlier.values()].flat())
    copies.set(path, Math.max(copy, copies.get(path) ?? 0));

  return files.map((file) => {
    const { reading, notes } = file;
    const plan: FilePlan = { reading, copy: 1, steps: [], left: [], problems: [] };
    if (reading.records) return { ...plan, union: unionOf(state, reading.records, notebook.brought) };
    if (notes.length === 0) return plan;
    plan.steps = notes.map((note) =>
      note.draft.carried ? carriedStep(note, notebook, plan) : stepOf(note, notebook),
    );
    const namesakes = earlier.get(baseName(reading.name)) ?? [];
    const isPasted = reading.name === PASTED;
    const versions = isPasted ? namesakes : earlierVersions(state, file, namesakes, inBatch);
    if (!isPasted) plan.copy = copyOf(file, versions, namesakes, copies);
    const entries = versions.flatMap((version) => version.entries);
    for (const note of asStruck(file, entries, state)) plan.steps.push(stepOf(note, notebook));
    const kept = findFormers(plan.steps, entries, notebook);
    compare(plan, entries, kept, notebook);
    for (const step of plan.steps) {
      notebook.brought.add(step.id);
      if (step.change === "known" || step.change === "back") step.updates = updatesOf(step, notebook);
      if (step.change === "erased")
        plan.problems.push({
          line: step.note.draft.line,
          message:
            "Skipped: this text was erased from the notebook, and stays erased unless you ask for it anew.",
        });
    }
    return plan;
  });
}

/** `copies` has the highest number that each path has so far. */
function copyOf(
  { reading: { name }, notes }: IdentifiedFile,
  versions: EarlierFile[],
  namesakes: EarlierFile[],
  copies: Map<string, number>,
): number {
  const own = versions.find(({ path }) => path === name);
  if (own) return own.copy;
  const projects = new Set(notes.map(({ project }) => project));
  const [stored, highest] = [namesakes.filter(({ path }) => path === name), copies.get(name) ?? 0];
  const isAlone =
    stored.some(({ copy }) => copy === highest) &&
    !stored.some(({ entries }) => entries.some(({ attributes }) => projects.has(attributes.project)));
  // Files of one path in different projects never meet, and need no number.
  if (isAlone) return 1;
  copies.set(name, highest + 1);
  return highest + 1;
}

function stepOf(note: Identified, { state, anew, brought, repeated }: Notebook): Step {
  const id = pastErased(state, note, note.id);
  const step: Step = { note, id, change: "known", replaces: [] };
  const entry = state.get(id);
  if (entry && isListed(entry)) {
    const latest = latestReturn(state, note, entry);
    return { ...step, id: latest.id, change: isGone(state, latest) && !note.draft.struck ? "back" : "known" };
  }
  const ids = [note.id, ...(note.formers ?? []).map((former) => former.id)];
  if (!anew && state.erasures.size > 0 && wasErased(state, note)) return { ...step, change: "erased" };
  const twin = ids.map((any) => repeated.get(any)).find(Boolean);
  if (twin && !(anew && state.get(twin)?.erased)) return { ...step, id: twin };
  return brought.has(id) ? step : { ...step, change: "new" };
}

function wasErased({ erasures }: State, note: Identified): boolean {
  const retyped = [withPlainSigns(note.text), note.text.replaceAll("'", "’")].filter(
    (text) => text !== note.text,
  );
  const ids = [note.id, ...retyped.map((text) => importedId({ ...note, text }))];
  return (
    ids.some((id) => erasures.hasTextOf(id)) ||
    endedBy(note.formers ?? [], ({ id }) => erasures.hasTextOf(id)) !== undefined
  );
}

/** An erased id can never hold text again, so a line that comes anew takes the next. */
function pastErased(state: State, note: Identified, id: string): string {
  return state.get(id)?.erased ? pastErased(state, note, importedId({ ...note, returnsAfter: id })) : id;
}

/** What the person has since decided against the file stands. */
function updatesOf({ id, note: { draft } }: Step, { state, now }: Notebook): Update[] | undefined {
  const entry = draft.private || draft.struck || draft.until ? state.get(id) : undefined;
  if (!entry || !isListed(entry)) return undefined;
  const { attributes, lineId } = entry;
  const isOpen = (): boolean => !isPrivate(entry) && state.marks.value(lineId, "private") !== "no";
  const isLive = isCurrent(entry, now) && !draft.carried;
  const isRevived =
    state.marks.value(lineId, "retracted") !== "" || state.marks.value(lineId, "until") === "none";
  const updates = [
    draft.private && isOpen() && "private",
    draft.struck && isLive && !isRevived && "struck",
    draft.until &&
      isLive &&
      draft.until !== attributes.until &&
      !state.marks.value(lineId, "until") &&
      "until",
  ].filter(Boolean) as Update[];
  return updates.length > 0 ? updates : undefined;
}

/** A line of our own export revives nothing. One that was edited by hand replaces the note whose id it has. */
function carriedStep(note: Identified, { state, now, anew, brought }: Notebook, plan: FilePlan): Step {
  const step: Step = { note, id: note.id, change: "known", replaces: [] };
  const entry = state.get(note.id);
  if (entry?.erased) {
    const id = pastErased(state, note, note.id);
    const again = state.get(id);
    return { ...step, id, change: again && isListed(again) ? "known" : anew ? "new" : "erased" };
  }
  if (!entry && !anew && state.erasures.hasTextOf(note.id)) return { ...step, change: "erased" };
  if (brought.has(note.id)) return step;
  if (!entry || state.marks.value(entry.lineId, "undone") === "import") return { ...step, change: "new" };
  const id = importedId({ ...note, returnsAfter: note.id });
  if (entry.text === note.text || (state.get(id) && !state.get(id)?.standing.undone)) return step;
  const inAscii = (text: string): string => text.replace(/[^ -~]|\?/g, "");
  const isDamaged = inAscii(entry.text) === inAscii(note.text) && note.text.includes("?");
  if (state.erasures.hasTextOf(id)) return { ...step, change: "erased" };
  if (!isDamaged && isCurrent(entry, now)) return { note, id, change: "changed", replaces: [entry] };
  const why = isDamaged
    ? "characters here were lost when the file was saved. The notebook's own text stays."
    : "this note was edited in the file, but is no longer current in the notebook. Add its text as a new note.";
  plan.problems.push({ line: note.draft.line, message: `Skipped: ${why}` });
  return step;
}

/** A line that came back is a new note each time. This finds the last of them. */
function latestReturn(state: State, note: Identified, first: Entry): Entry {
  if (!first.replaced || !isGone(state, first)) return first;
  const returns = state.links
    .chainOf(first.id)
    .flatMap((returnsAfter) => state.get(importedId({ ...note, returnsAfter })) ?? [])
    .filter(isListed);
  return returns.find((entry) => !isGone(state, entry)) ?? returns.find((entry) => !entry.replaced) ?? first;
}
