/** What importing a file would do to the notebook: which lines are new, known, changed, gone and back. It writes nothing. */

import { parseTime } from "../../language/time.ts";
import type { LineProblem } from "../../log/format/document.ts";
import { importedId } from "../../log/format/ids.ts";
import { type Entry, isCurrent, isListed } from "../../log/state/entry.ts";
import type { State } from "../../log/state/state.ts";
import { type Union, unionOf } from "../readers/own-log.ts";
import type { Reading } from "../reading.ts";
import { baseName, isAsImported, isGone, notesByFile, placeOf } from "./earlier.ts";
import type { Identified, IdentifiedFile } from "./identify.ts";
import { type Line, pairUp } from "./pairing.ts";

/** The name that the page gives to pasted text. */
const PASTED = "pasted.md";

export interface Step {
  note: Identified;
  /** The id that stands for the line in the notebook. */
  id: string;
  change: "new" | "known" | "changed" | "back" | "erased";
  /** What a changed line, or one that is back, would replace. */
  replaces: Entry[];
}

export interface FilePlan {
  reading: Reading;
  steps: Step[];
  /** The notes whose lines have left the file since its last import, reworded ones too. */
  left: Entry[];
  union?: Union;
  problems: LineProblem[];
}

interface Notebook {
  state: State;
  now: number;
  /** The ids that the batch's earlier files bring. */
  brought: Set<string>;
  /** The notes that took the place of lines which repeated them, by those lines' ids. */
  repeated: Map<string, string>;
}

export function planImport(state: State, now: number, files: readonly IdentifiedFile[]): FilePlan[] {
  const named = files.filter(({ notes }) => notes.length > 0).map(({ reading }) => reading.name);
  const earlier = notesByFile(state, new Set(named.map(baseName)));
  const inBatch = new Set(named);
  const notebook: Notebook = { state, now, brought: new Set(), repeated: new Map() };
  for (const record of named.length > 0 ? state.otherRecords() : []) {
    if (
      record.type === "signal" &&
      !state.marks.value(record.id, "ignored", record.once) &&
      !state.get(record.id)?.standing.undone
    )
      notebook.repeated.set(record.once, record.id);
  }
  return files.map(({ reading, notes }) => {
    const plan: FilePlan = { reading, steps: [], left: [], problems: [] };
    if (reading.records) return { ...plan, union: unionOf(state, reading.records, notebook.brought) };
    plan.steps = notes.map((note) =>
      note.draft.carried ? carriedStep(note, notebook, plan) : stepOf(note, notebook),
    );
    const held = new Set(plan.steps.map(({ id }) => id));
    // The same file may come under another path, which shows by a line that they share.
    const versions = [...(earlier.get(baseName(reading.name)) ?? [])].filter(
      ([path, entries]) =>
        path === reading.name || (!inBatch.has(path) && entries.some(({ id }) => held.has(id))),
    );

    compare(
      plan,
      versions.flatMap(([, entries]) => entries),
      notebook,
    );
    for (const { id, change, note } of plan.steps) {
      notebook.brought.add(id);
      if (change === "erased")
        plan.problems.push({
          line: note.draft.line,
          message: "Skipped: this text was erased from the notebook, and stays erased.",
        });
    }
    return plan;
  });
}

function stepOf(note: Identified, { state, brought, repeated }: Notebook): Step {
  const step: Step = { note, id: note.id, change: "known", replaces: [] };
  const entry = state.get(note.id);
  if (entry && isListed(entry)) {
    const latest = latestReturn(state, note, entry);
    return { ...step, id: latest.id, change: isGone(state, latest) && !note.draft.struck ? "back" : "known" };
  }
  if (state.erasures.hasTextOf(note.id)) return { ...step, change: "erased" };
  if (repeated.has(note.id)) return { ...step, id: repeated.get(note.id) as string };
  return brought.has(note.id) ? step : { ...step, change: "new" };
}

/** A line of our own export revives nothing. One that was edited by hand replaces the note whose id it has. */
function carriedStep(note: Identified, { state, now, brought }: Notebook, plan: FilePlan): Step {
  const step: Step = { note, id: note.id, change: "known", replaces: [] };
  const entry = state.get(note.id);
  if (entry?.erased || (!entry && state.erasures.hasTextOf(note.id))) return { ...step, change: "erased" };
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

/** Sets the file against its earlier notes. */
function compare(plan: FilePlan, earlier: Entry[], { state, now }: Notebook): void {
  const steps = plan.steps.filter(({ note }) => !note.draft.carried);
  if (steps.length < plan.steps.length) return;
  const projects = new Set(steps.map(({ note }) => note.project));
  const present = earlier.filter((entry) => projects.has(entry.attributes.project) && !isGone(state, entry));
  const held = new Set(steps.map(({ id }) => id));

  const missing = new Set(present.filter((entry) => !held.has(entry.id) && isAsImported(entry)));
  findMoved(steps, missing, held);

  for (const step of steps) {
    const entry = state.get(step.id);
    if (step.change !== "back" || !entry?.replaced) continue;
    const heads = state.links
      .chainOf(entry.id)
      .flatMap((id) => state.get(id) ?? [])
      .filter((other) => isListed(other) && !other.replaced);
    const ofFile = heads.filter((head) => !held.has(head.id) && isAsImported(head));
    const returnsAfter = (ofFile[0] ?? heads[0] ?? entry).id;
    step.replaces = ofFile.length > 0 ? ofFile : [entry];
    step.id = importedId({ ...step.note, returnsAfter });
  }
  if (missing.size === 0) return;

  const returnedTo = new Set(steps.flatMap(({ replaces }) => replaces));
  const kept = new Set(present.filter(({ id }) => held.has(id)).map(({ id }) => id));
  const inOrder = present
    .map((entry) => ({ entry, line: placeOf(entry)?.line ?? 0 }))
    .sort((a, b) => a.line - b.line);
  const old = placed(inOrder, kept, ({ entry }) => entry.id)
    .filter(
      ({ entry }) =>
        missing.has(entry) && !returnedTo.has(entry) && (isCurrent(entry, now) || entry.replaced),
    )
    .map(({ entry, after }) => ({
      ...entry.attributes,
      text: entry.text,
      isEvent: entry.inJournal,
      after,
      entry,
    }));
  const fresh = placed(
    steps.map((step) => ({ step })),
    kept,
    ({ step }) => step.id,
  )
    .filter(({ step }) => step.change === "new" && !step.note.draft.struck)
    .map(({ step, after }): Line & { step: Step } => ({
      ...step.note,
      isEvent: step.note.draft.shelf === "journal",
      after,
      step,
    }));
  const pairs = pairUp(old, fresh);
  // Nothing in common and little alike: this is another file of the same name.
  const isKnown = kept.size > 0 || steps.some(({ change }) => change === "back");
  if (!isKnown && pairs.size < Math.min(missing.size, steps.length) / 2) return;
  for (const [{ step }, { entry }] of pairs) Object.assign(step, { change: "changed", replaces: [entry] });
  // A line that is damaged, or waits for an answer, has not left.
  const replaced = new Set(steps.flatMap(({ replaces }) => replaces));
  plan.left = [...missing].filter((entry) => !plan.reading.incomplete || replaced.has(entry));
  if (plan.reading.name !== PASTED) return;
  // All pastes have one name, so only those that share a line with this one are its earlier versions.
  const related = [...present.filter(({ id }) => kept.has(id)), ...replaced];
  const times = new Set(related.map(({ written }) => written));
  plan.left = plan.left.filter(({ written }) => times.has(written));
}

/** A line under another heading is the same line. So is one that is now struck, though that changes its date. */
function findMoved(steps: Step[], missing: Set<Entry>, held: Set<string>): void {
  const byText = new Map<string, Entry[]>();
  for (const entry of missing) {
    const twins = byText.get(entry.text);
    if (twins) twins.push(entry);
    else byText.set(entry.text, [entry]);
  }
  for (const step of missing.size > 0 ? steps : []) {
    const { text, at, project, draft } = step.note;
    const twins = step.change === "new" ? (byText.get(text) ?? []) : [];
    const index = twins
      .slice(0, 50)
      .findIndex(
        ({ attributes }) =>
          attributes.project === project &&
          (draft.struck || Object.is(parseTime(attributes.at ?? ""), parseTime(at ?? ""))),
      );
    if (index < 0) continue;
    const [entry] = twins.splice(index, 1);
    Object.assign(step, { id: entry.id, change: "known" });
    missing.delete(entry);
    held.add(entry.id);
  }
}

function placed<T>(
  lines: T[],
  kept: ReadonlySet<string>,
  idOf: (line: T) => string,
): (T & { after: string })[] {
  let after = "";
  return lines.map((line) => {
    if (kept.has(idOf(line))) after = idOf(line);
    return { ...line, after };
  });
}
