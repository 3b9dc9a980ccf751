/** What importing a file would do to the notebook: which lines are new, known, changed, gone and back. It writes nothing. */

import { groupedBy } from "../../grouped.ts";
import { parseTime } from "../../language/time.ts";
import { importedId } from "../../log/format/ids.ts";
import { chainOf } from "../../log/state/chains.ts";
import { type Entry, isCurrent, isListed } from "../../log/state/entry.ts";
import type { State } from "../../log/state/state.ts";
import { isPrivate } from "../../notes/audience.ts";
import { bareWords } from "../../notes/gate/hidden-words.ts";
import { PASTED } from "../../notes/pasted.ts";
import { unionOf } from "../readers/own-log.ts";
import { addCautions, erasedAndLeft, latestOf, privateLikeness, wasErased } from "./cautions.ts";
import { earlierFiles, fromOf, isGone, isLine } from "./sources.ts";
import type { FilePlan, Identified, IdentifiedFile, Step } from "./step.ts";
import { findSuccessors, isAboutAnother, wordingOf } from "./successors.ts";
import { renumber, update } from "./updates.ts";

const MOST_TWINS = 50;
const ERASED =
  "Skipped: this text was erased from the notebook, and stays erased unless you ask for it anew.";

export interface Wishes {
  /** Text that was erased comes in again. */
  anew?: boolean;
  /** Notes whose lines have left their file, now or earlier, are retracted. */
  retractGone?: boolean;
}

interface Notebook extends Wishes {
  state: State;
  now: number;
  /** The ids that the batch's earlier files bring. */
  brought: Set<string>;
  /** The notes that the person once chose in place of lines which repeated them, by those lines' ids. */
  repeated: Map<string, string>;
}

export function planImport(
  state: State,
  now: number,
  files: readonly IdentifiedFile[],
  wishes: Wishes,
): FilePlan[] {
  const earlier = earlierFiles(
    state,
    files.map(({ reading }) => reading),
  );
  const notebook: Notebook = { ...wishes, state, now, brought: new Set(), repeated: new Map() };
  const all = files.flatMap(({ notes }) => notes);
  for (const record of all.length > 0 ? state.otherRecords() : [])
    if (
      record.type === "signal" &&
      !state.marks.value(record.id, "ignored", record.once) &&
      !state.get(record.id)?.standing.undone
    )
      notebook.repeated.set(record.once, record.id);
  // Where two files hold one line, either may hide it.
  const hidden = new Set(all.flatMap(({ id, draft }) => (draft.private ? id : [])));
  for (const { id, draft } of hidden.size > 0 ? all : []) if (hidden.has(id)) draft.private = true;
  const isLikePrivate = all.length > 0 ? privateLikeness(state) : undefined;

  const plans = files.map(({ reading, source, notes }): FilePlan => {
    const plan: FilePlan = { reading, source, steps: [], left: [], erasedLeft: [], problems: [] };
    if (reading.records) return { ...plan, union: unionOf(state, reading.records, notebook.brought) };
    const entriesOf = (keys: string[]): Entry[] =>
      [...new Set(keys)].flatMap((key) => earlier.get(key) ?? []);
    const projects = new Set(notes.map(({ project }) => project));
    const isForAny = notes.length === 0 || notes.some(({ draft }) => draft.project !== undefined);
    const lines = entriesOf(source.same).filter(
      (entry) => (isForAny || projects.has(entry.attributes.project)) && isLine(state, entry),
    );
    plan.steps = notes.map((note) => ({ note, id: note.id, change: "new", replaces: [] }));
    const held = compare(plan, lines, notebook);
    const ours = new Set(lines);
    for (const step of plan.steps) {
      notebook.brought.add(step.id);
      const entry = step.change === "known" || step.change === "back" ? state.get(step.id) : undefined;
      if (entry && isListed(entry)) update(step, entry, ours.has(entry), plan, notebook);
      if (step.change === "erased") plan.problems.push({ line: step.note.draft.line, message: ERASED });
    }
    plan.erasedLeft = erasedAndLeft(state, plan);
    renumber(plan.steps, ours, state);
    // An export and a renamed file show by their ids which notes they hold.
    const known = plan.steps
      .flatMap(({ id, note }) => (reading.name !== PASTED && state.get(note.draft.carried?.id ?? id)) || [])
      .filter(isListed);
    const sources = [...source.related, ...copiedFrom(known, earlier)];
    const related = entriesOf(sources).concat(known);
    addCautions(plan.steps, { state, anew: wishes.anew === true, sources, related, held, isLikePrivate });
    return plan;
  });
  // A line that moved to another file of the batch is still true.
  for (const plan of plans) {
    const gone = new Set(goneFrom(plan, now));
    plan.left = plan.left.filter((entry) => !(gone.has(entry) && notebook.brought.has(entry.id)));
  }
  // A hidden line that has just left one file may have turned into any new line of another.
  const hasLost = plans.some(
    (plan) => plan.erasedLeft.length > 0 || goneFrom(plan, now).some((entry) => isPrivate(entry)),
  );
  for (const step of hasLost && !wishes.anew ? plans.flatMap(({ steps }) => steps) : [])
    if (step.change === "new" && !step.note.draft.private && !step.note.draft.carried)
      step.caution ??= "moved";
  return plans;
}

/** The files that gave these notes as a third of theirs, or more. */
function copiedFrom(known: readonly Entry[], earlier: ReadonlyMap<string, Entry[]>): string[] {
  const files = groupedBy(known, ({ attributes }) => `${attributes.place} ${attributes.file}`);
  return [...files.values()].flatMap((entries) => {
    const from = fromOf(entries[0].attributes);
    return 3 * entries.length >= (earlier.get(from)?.length ?? Infinity) ? from : [];
  });
}

export function goneFrom({ steps, left }: FilePlan, now: number): Entry[] {
  const replaced = new Set(steps.flatMap(({ replaces }) => replaces));
  return left.filter((entry) => !replaced.has(entry) && isCurrent(entry, now));
}

/** Sets the steps against the source's earlier lines. Gives the ids of those that are still there. */
function compare(plan: FilePlan, lines: readonly Entry[], notebook: Notebook): Set<string> {
  const { state, now } = notebook;
  const held = new Set<string>();
  const present = lines.filter((entry) => !isGone(state, entry));
  const take = (step: Step, entry: Entry, change: Step["change"] = "known"): void => {
    Object.assign(step, { id: entry.id, change });
    held.add(entry.id);
  };
  const open = (): Step[] => plan.steps.filter(({ change, note }) => change === "new" && !note.draft.carried);
  const match = (
    entries: readonly Entry[],
    keyOf: (text: string, lead?: string) => string,
    act = take,
  ): void => {
    const byKey = groupedBy(
      entries.filter(({ id }) => !held.has(id)),
      ({ text, attributes }) => keyOf(text, attributes.lead),
    );
    for (const step of byKey.size > 0 ? open() : []) {
      const twins = byKey.get(keyOf(step.note.text, step.note.draft.lead)) ?? [];
      const index = twins.slice(0, MOST_TWINS).findIndex((entry) => isSameLine(step, entry));
      if (index >= 0) act(step, twins.splice(index, 1)[0]);
    }
  };

  const byId = new Map(present.map((entry) => [entry.id, entry]));
  for (const step of plan.steps) {
    const entry = byId.get(step.id);
    if (step.note.draft.carried) Object.assign(step, carriedStep(step, plan, notebook));
    else if (entry) take(step, entry);
    if (step.note.draft.carried && step.change === "known") held.add(step.note.id);
  }
  match(present, (text) => text);
  // Other signs, or another lead-in, are no reason to revive a note.
  const bare = (text: string, lead?: string): string => bareWords(wordingOf(text, lead).text);
  match(
    present.filter((entry) => !isCurrent(entry, now)),
    bare,
  );
  match(
    lines.filter((entry) => isGone(state, entry) && !entry.replaced),
    (text) => text,
    (step, entry) => take(step, entry, step.note.draft.struck ? "known" : "back"),
  );
  const corrected = new Map(
    present.flatMap((entry) =>
      entry.replaced && !held.has(entry.id)
        ? latestOf(state, entry).map((head) => [head, entry] as const)
        : [],
    ),
  );
  match([...corrected.keys()], bare, (step, head) => {
    take(step, head);
    step.replaces = [corrected.get(head) as Entry];
  });
  const ours = new Set(lines.map(({ id }) => id));
  for (const step of open()) settleNew(step, ours, notebook);
  for (const { id, change } of plan.steps) if (change === "known") held.add(id);

  const missing = present.filter(({ id }) => !held.has(id));
  const above = new Map<Entry | Step, string>();
  const inOrder = present.toSorted((a, b) => Number(a.attributes.line) - Number(b.attributes.line));
  for (const list of missing.length > 0 ? [inOrder, plan.steps] : []) {
    let last = "";
    for (const line of list) {
      if (held.has(line.id)) last = line.id;
      above.set(line, last);
    }
  }
  const fresh = open().filter(({ note }) => !note.draft.struck);
  const adopted = new Set(plan.steps.flatMap(({ replaces }) => replaces));
  findSuccessors(
    fresh,
    missing.filter((entry) => !adopted.has(entry) && (isCurrent(entry, now) || entry.replaced)),
    above,
  );
  for (const step of fresh) if (step.replaces.length > 0) step.change = "changed";
  // A line that is damaged, or waits for an answer, has not left.
  const replaced = new Set(plan.steps.flatMap(({ replaces }) => replaces));
  const earlier = notebook.retractGone
    ? lines.filter((entry) => isGone(state, entry) && !held.has(entry.id) && isCurrent(entry, now))
    : [];
  // What the person took back is not marked, so that it goes on guarding its words.
  plan.left = [...missing, ...earlier].filter(
    (entry) => replaced.has(entry) || (!plan.reading.incomplete && isCurrent(entry, now)),
  );
  return held;
}

/** A line under another heading is the same line. So is one under another date, unless that makes it another event. */
function isSameLine(step: Step, entry: Entry): boolean {
  const { at, project, draft } = step.note;
  const isEvent = draft.shelf === "journal" && !draft.struck && entry.attributes.at !== undefined;
  const isThen = !isEvent || Object.is(parseTime(entry.attributes.at ?? ""), parseTime(at ?? ""));
  return (
    isThen &&
    (entry.attributes.project === project || entry.replaced || entry.standing.retracted) &&
    !isAboutAnother(step, entry)
  );
}

/** A line that its source does not have may be known from another, or erased. `ours` left the source, and were replaced. */
function settleNew(
  step: Step,
  ours: ReadonlySet<string>,
  { state, anew, brought, repeated }: Notebook,
): void {
  const { note } = step;
  step.id = freeId(note, (id) => ours.has(id) || state.get(id)?.erased);
  const entry = state.get(step.id);
  const twin = repeated.get(note.id);
  if ((entry && isListed(entry)) || brought.has(step.id)) step.change = "known";
  else if (!anew && wasErased(state, note.text)) step.change = "erased";
  else if (twin && !(anew && state.get(twin)?.erased)) Object.assign(step, { id: twin, change: "known" });
}

/** An id never holds a second note, so a line that returns takes the next. */
function freeId(note: Identified, isTaken: (id: string) => unknown): string {
  let { id } = note;
  while (isTaken(id)) id = importedId({ ...note, returnsAfter: id });
  return id;
}

/** In our own export, the id says which note a line is. It revives nothing, and new words replace the note as it is now. */
function carriedStep({ note }: Step, plan: FilePlan, { state, now, anew, brought }: Notebook): Partial<Step> {
  const id = freeId(note, (any) => state.get(any)?.erased);
  const entry = state.get(id);
  if (!entry && !anew && (id !== note.id || state.erasures.hasTextOf(id))) return { change: "erased" };
  if (brought.has(id)) return { id, change: "known" };
  if (!entry || state.marks.value(entry.lineId, "undone") === "import") return { id };
  const same = [entry, ...chainOf(state, entry)].find(({ text }) => text === note.text);
  if (same) return { id: same.id, change: "known" };
  if (!anew && wasErased(state, note.text)) return { change: "erased" };
  const inAscii = (text: string): string => text.replace(/[^ -~]|\?/g, "");
  const isDamaged = inAscii(entry.text) === inAscii(note.text) && note.text.includes("?");
  const replaces = latestOf(state, entry).filter((head) => isCurrent(head, now));
  if (!isDamaged && replaces.length > 0)
    return { id: importedId({ ...note, returnsAfter: replaces[0].id }), change: "changed", replaces };
  const why = isDamaged
    ? "characters here were lost when the file was saved. The notebook's own text stays."
    : "this note was edited in the file, but is no longer current in the notebook. Add its text as a new note.";
  plan.problems.push({ line: note.draft.line, message: `Skipped: ${why}` });
  return { id, change: "known" };
}
