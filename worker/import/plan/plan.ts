/** What importing some files would do to the notebook. It writes nothing. */
import { groupedBy } from "../../grouped.ts";
import { type Entry, isCurrent, isListed } from "../../log/state/entry.ts";
import type { State } from "../../log/state/state.ts";
import { PASTED } from "../../notes/pasted.ts";
import { comparedWords, sharersAmong } from "../likeness.ts";
import { unionOf } from "../readers/own-log.ts";
import { addCautions, type Past } from "./cautions.ts";
import { compare, type Notebook, type Wishes } from "./compare.ts";
import { earlierFiles, fromOf, isLine } from "./sources.ts";
import type { FilePlan, IdentifiedFile, Step } from "./step.ts";
import { holds, wordingOf } from "./successors.ts";
import { renumber, update } from "./updates.ts";

const ERASED =
  "Skipped: this text was erased from the notebook, and stays erased unless you ask for it anew.";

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
  const pasts: Past[] = [];

  const plans = files.map(({ reading, source, notes }): FilePlan => {
    const plan: FilePlan = { reading, source, steps: [], left: [], erasedLeft: [], problems: [] };
    if (reading.records) return { ...plan, union: unionOf(state, reading.records, notebook.brought) };
    const entriesOf = (keys: string[]): Entry[] =>
      [...new Set(keys)].flatMap((key) => earlier.get(key) ?? []);
    const projects = new Set(notes.map(({ project }) => project));
    const isForAny = notes.length === 0 || notes.some(({ draft }) => draft.project !== undefined);
    const isPaste = reading.name === PASTED;
    const lines = (isPaste ? pastedNotes(state) : entriesOf(source.same)).filter(
      (entry) => (isForAny || projects.has(entry.attributes.project)) && isLine(state, entry),
    );
    plan.steps = notes.map((note) => ({ note, id: note.id, change: "new", replaces: [] }));
    const held = compare(plan, lines, notebook);
    const ours = new Set(isPaste ? [] : lines);
    for (const step of plan.steps) {
      notebook.brought.add(step.id);
      const entry = step.change === "known" || step.change === "back" ? state.get(step.id) : undefined;
      if (entry && isListed(entry)) update(step, entry, ours.has(entry), plan, notebook);
      if (step.change === "erased") plan.problems.push({ line: step.note.draft.line, message: ERASED });
    }
    renumber(plan.steps, ours, state);
    // An export and a renamed file show by their ids which notes they hold.
    const known = plan.steps
      .flatMap(({ id, note }) => (!isPaste && state.get(note.draft.carried?.id ?? id)) || [])
      .filter(isListed);
    const sources = [...source.related, ...copiedFrom(known, earlier)];
    pasts.push({ plan, sources, related: entriesOf(sources).concat(known), held });
    return plan;
  });
  followMoves(plans, notebook);
  addCautions(pasts, state, wishes.anew);
  return plans;
}

/** A line that moved to another file of the batch is still true. If it reads otherwise there, that replaces its note. */
function followMoves(plans: readonly FilePlan[], { now, brought }: Notebook): void {
  const gone = plans.flatMap((plan) => goneFrom(plan, now).map((entry) => ({ plan, entry })));
  if (gone.length === 0) return;
  const mayHold = ({ change, note: { draft } }: Step): boolean =>
    (change === "new" || change === "changed") &&
    !draft.carried &&
    !draft.struck &&
    draft.shelf !== "journal";
  const sharers = sharersAmong(
    plans.flatMap((plan) =>
      plan.steps.filter(mayHold).map((step) => ({ plan, step, words: comparedWords(step.note.text) })),
    ),
  );
  const leaving = new Map(plans.map((plan) => [plan, new Set(plan.left)]));
  for (const { plan, entry } of gone) {
    const old = wordingOf(entry.text, entry.attributes.lead);
    const isIn = ({ note }: Step): boolean =>
      note.project === entry.attributes.project &&
      (old.words.size > 2 ? holds(note.text, old) : note.text === entry.text);
    const to = brought.has(entry.id)
      ? undefined
      : sharers(old.words).find((each) => each.plan !== plan && isIn(each.step));
    if (to || brought.has(entry.id)) leaving.get(plan)?.delete(entry);
    if (!to) continue;
    to.step.change = "changed";
    to.step.replaces.push(entry);
    leaving.get(to.plan)?.add(entry);
  }
  for (const [plan, left] of leaving) plan.left = [...left];
}

function pastedNotes({ entries }: State): Entry[] {
  return [...entries].filter((entry) => entry?.attributes.via === "paste" && isListed(entry));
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
