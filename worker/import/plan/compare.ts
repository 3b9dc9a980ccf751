/** Which of a file's lines are new, known, changed, gone and back. */
import { groupedBy } from "../../grouped.ts";
import { parseTime } from "../../language/time.ts";
import { importedId } from "../../log/format/ids.ts";
import { chainOf } from "../../log/state/chains.ts";
import { type Entry, isCurrent, isListed } from "../../log/state/entry.ts";
import type { State } from "../../log/state/state.ts";
import { bareWords } from "../../notes/gate/hidden-words.ts";
import { PASTED } from "../../notes/pasted.ts";
import { wasErased } from "./erased.ts";
import { endedByLeaving, isGone, isLine, latestOf } from "./sources.ts";
import type { FilePlan, Identified, Step } from "./step.ts";
import { findSuccessors, isAboutAnother, wordingOf } from "./successors.ts";

const MOST_TWINS = 50;

export interface Wishes {
  /** Text that was erased comes in again. */
  anew?: boolean;
  /** Notes whose lines have left their file, now or earlier, are retracted. */
  retractGone?: boolean;
}

export interface Notebook extends Wishes {
  state: State;
  now: number;
  /** The ids that the batch's earlier files bring. */
  brought: Set<string>;
  /** The notes that the person once chose in place of lines which repeated them, by those lines' ids. */
  repeated: Map<string, string>;
}

/** Sets the steps against the source's earlier lines. Gives the ids of those that are still there. */
export function compare(plan: FilePlan, lines: readonly Entry[], notebook: Notebook): Set<string> {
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
  // A paste is never the whole of anything, so no line has left it.
  if (plan.reading.name === PASTED) return held;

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
  // What an import struck, when the line left another file, says nothing against it here.
  const hasLeft = (entry: Entry): boolean =>
    isGone(state, entry) &&
    (endedByLeaving(state, entry) ||
      (entry.replaced && latestOf(state, entry).every((head) => isLine(state, head))));
  step.id = freeId(
    note,
    (id) => ours.has(id) || state.all([id]).some((entry) => entry.erased || hasLeft(entry)),
  );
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
