/** Writes a planned import. Whatever the notebook already says is not written again. */

import { endOfDay } from "../../language/day.ts";
import { isBareDate, parseTime } from "../../language/time.ts";
import { parseLine } from "../../log/format/parse.ts";
import { compareText, type NoteRecord, type Shelf } from "../../log/format/records.ts";
import { formatLine, notePairs } from "../../log/format/spell.ts";
import { type Entry, isListed } from "../../log/state/entry.ts";
import type { State } from "../../log/state/state.ts";
import type { Writer } from "../../log/writer.ts";
import { isPrivate } from "../../notes/audience.ts";
import { editNote, retractNote, succeed } from "../../notes/edit.ts";
import type { Draft as NoteDraft } from "../../notes/inheritance.ts";
import { markAttributes } from "../../notes/marking.ts";
import { PASTED } from "../../notes/pasted.ts";
import { writeNote } from "../../notes/write.ts";
import type { Report } from "../../report.ts";
import { type FileNote, wellFormed } from "../reading.ts";
import { goneFrom } from "./plan.ts";
import { problemsOf } from "./problems.ts";
import { endedByLeaving, GONE, latestOf } from "./sources.ts";
import type { FilePlan, Step } from "./step.ts";
import { holds, wordingOf } from "./successors.ts";
import { addSummaries, type Written } from "./summaries.ts";
import { isPersons, isSetByPerson, REFRESHED, SETTABLE } from "./updates.ts";

/** Leave the line out; or add a changed line beside the old note; or retract a note that is gone. */
type Action = "omit" | "beside" | "retract";

export interface Choice {
  action?: Action;
  replaces?: string | string[];
  shelf?: Shelf;
  /** False lets agents have a line that would start private. */
  private?: boolean;
  /** What looks like a secret is none. */
  share?: boolean;
}

/** Where the person departs from "Accept all". Keys are the ids of the preview's lines. */
export type Choices = Record<string, Action | Choice>;

export function applyImport(
  writer: Writer,
  plans: readonly FilePlan[],
  choices: Choices,
  retractGone = false,
): Report {
  const report: Report = { added: 0, known: 0, problems: plans.flatMap((plan) => problemsOf(plan, choices)) };
  const choiceOf = (id: string): Choice => {
    const choice = choices[id];
    return typeof choice === "string" ? { action: choice } : (choice ?? {});
  };
  // Notes of one day stand in the order of writing, and the names of a day's files often hold the hour.
  for (const plan of plans.toSorted((a, b) => compareText(a.reading.name, b.reading.name))) {
    const { reading, union } = plan;
    if (union) {
      writer.restores = true;
      for (const record of reading.records ?? []) writer.add(record);
      for (const mark of union.lifts) writer.mark(mark);
      report.added += union.added;
      report.known += union.known;
    } else addSummaries(writer, plan, addNotes(writer, plan, choiceOf, report), report);
    markLeft(writer, plan, (id) => choiceOf(id).action ?? (retractGone ? "retract" : undefined));
  }
  return report;
}

/** For a backup that is restored as private. */
export function hideRestored(writer: Writer): void {
  const ids = writer.arrived.flatMap(({ type, id }) => (type === "note" ? id : []));
  // Later than all that the backup says, whose clock may have been ahead.
  const at = writer.arrived.reduce((latest, { written }) => Math.max(latest, written + 1), writer.now);
  for (const target of new Set(ids)) writer.mark({ target, key: "private", value: "yes", at });
}

/** The note as it is to be written, but for what it inherits. */
export function noteOf(
  state: State,
  { reading: { name, title }, source }: FilePlan,
  step: Step,
  older: Entry[],
): NoteDraft {
  const { draft, project, text } = step.note;
  const { at, section = null, lead, part, governs, line, remark } = draft;
  const shown = source.file.startsWith("./") ? source.file.slice(2) : name;
  const isHidden =
    draft.private ||
    step.caution ||
    step.replaces.some((entry) => [entry, ...latestOf(state, entry)].some(isPrivate));
  const said: NoteDraft = {
    id: step.id,
    text,
    project,
    at,
    section,
    title: draft.title,
    lead,
    part,
    governs,
    file: source.file,
    line: String(line),
    place: source.place,
    private: isHidden ? true : undefined,
    source: remark ? `${shown}:${line} (${wellFormed(remark.slice(0, 1000))})` : `${shown}:${line}`,
    origin: title ? `${name} (${wellFormed(title.slice(0, 500))})` : name,
    via: name === PASTED ? "paste" : "file",
    imported: !at,
  };
  for (const key of SETTABLE) {
    const set = older.find((entry) => isSetByPerson(state, entry, key));
    const isFiles = key === "about" || (key === "when" && older.some(isOnRequest));
    Object.assign(said, {
      [key]: set ? (set.attributes[key] ?? null) : (draft[key] ?? (isFiles ? null : undefined)),
    });
  }
  return said;
}

function isOnRequest({ attributes: { lead, when } }: Entry): boolean {
  return Boolean(when && lead?.includes(when.slice(0, -1)));
}

function addNotes(
  writer: Writer,
  plan: FilePlan,
  choiceOf: (id: string) => Choice,
  report: Report,
): Map<FileNote, Written> {
  const { state } = writer;
  const written = new Map<FileNote, Written>();
  const steps = plan.steps.filter(({ id, change }) => change !== "erased" && choiceOf(id).action !== "omit");
  const history = historyOf(steps);

  for (const step of steps) {
    const { id, change, note, updates, patch } = step;
    const choice = choiceOf(id);
    const entry = state.get(id);
    const earlier = (history.earlier.get(note.draft) ?? []).filter((older) => older !== id);
    const isAdded = change !== "known" && !(entry && isListed(entry));
    report[isAdded ? "added" : "known"]++;
    if (entry) {
      const { text, time, n, attributes } = entry;
      written.set(note.draft, { id, text, time, n, project: attributes.project });
    }
    if (isAdded) {
      const record = addNote(writer, plan, step, choice, [
        ...state.listed([choice.replaces ?? []].flat()).map((older) => older.id),
        ...earlier,
      ]);
      if (record && plan.reading.summaries) written.set(note.draft, { ...record, project: note.project });
      if (choice.share) writer.mark({ target: id, key: "excluded", value: "no" });
    } else if (entry) {
      if (change === "back") welcomeBack(writer, entry);
      if (updates?.includes("private") || step.caution)
        for (const version of new Set([entry, ...latestOf(state, entry)]))
          editNote(writer, version, { private: true });
      if (updates?.includes("until")) markAttributes(writer, entry, { until: note.draft.until });
      if (patch) markAttributes(writer, entry, patch);
      for (const of of Object.keys(patch ?? {}).filter(isPersons))
        writer.mark({ target: entry.lineId, key: REFRESHED, of, value: "yes" });
      // The file has made the person's correction, which stands for its line from now on.
      if (step.replaces.length > 0) {
        writer.mark({ target: entry.lineId, key: GONE, value: "no" });
        markAttributes(writer, entry, { file: plan.source.file });
      }
      for (const older of earlier) {
        // A link that the person has cut stays cut.
        if (entry.standing.replaces.includes(older) || state.marks.value(id, "link", older) !== "") continue;
        const [stored] = state.listed([older]);
        if (stored) succeed(writer, stored, entry);
        else writer.link(id, older);
      }
    }
    if (history.ended.has(step) && (isAdded || updates?.includes("struck"))) end(writer, step, entry);
  }
  return written;
}

function markLeft(writer: Writer, plan: FilePlan, actionOn: (id: string) => Action | undefined): void {
  const waiting = new Set(
    plan.steps.filter(({ id }) => actionOn(id) === "omit").flatMap(({ replaces }) => replaces),
  );
  const gone = new Set(goneFrom(plan, writer.now));
  const isWhole = !plan.steps.some(({ id }) => actionOn(id) === "omit");
  for (const target of isWhole ? plan.erasedLeft : []) writer.mark({ target, key: GONE, value: "yes" });
  for (const entry of plan.left.filter((each) => !waiting.has(each))) {
    const { written: at } = writer.mark({ target: entry.lineId, key: GONE, value: "yes" });
    if (gone.has(entry) && actionOn(entry.id) === "retract")
      writer.mark({ target: entry.lineId, key: "retracted", value: "yes", at });
  }
}

/** Which lines each line replaces by the file's own account, and which are struck with nothing in their place. */
function historyOf(steps: readonly Step[]): { earlier: Map<FileNote, string[]>; ended: Set<Step> } {
  const [earlier, ended] = [new Map<FileNote, string[]>(), new Set<Step>()];
  const struck = steps.filter(({ note: { draft } }) => draft.struck || draft.carried?.replaced);
  if (struck.length === 0) return { earlier, ended };
  const coming = new Set(steps.map(({ note }) => note.draft));
  const replaced = new Set(steps.flatMap(({ note }) => note.draft.carried?.replaces ?? []));
  for (const step of struck) {
    const { successor } = step.note.draft;
    if (successor && coming.has(successor))
      earlier.set(successor, [...(earlier.get(successor) ?? []), step.id]);
    else if (step.note.draft.struck || (step.change === "new" && !replaced.has(step.id))) ended.add(step);
  }
  return { earlier, ended };
}

function addNote(
  writer: Writer,
  plan: FilePlan,
  step: Step,
  choice: Choice,
  others: string[],
): NoteRecord | undefined {
  const { state } = writer;
  const { id, note } = step;
  const older = choice.action === "beside" ? [] : step.replaces;
  const replaces = [...new Set([...older.map((entry) => entry.id), ...others])];
  if (note.draft.carried) return addCarried(writer, step, replaces, choice);
  const said = noteOf(state, plan, step, older);
  if (choice.private || (step.caution && choice.private === false)) said.private = choice.private;
  const { record } = writeNote(writer, { ...said, shelf: choice.shelf ?? said.shelf ?? null, replaces });
  if (choice.shelf) writer.mark({ target: id, key: "shelf", value: choice.shelf });
  for (const entry of older) {
    const source = state.marks.get(entry.lineId, "source");
    if (source?.value) writer.mark({ target: id, key: "source", value: "yes", text: source.text });
    // Agents are told what a note replaced, and a piece that stood alone may say the opposite of the whole.
    const isPiece =
      note.text === `${note.draft.lead} ${entry.text}` ||
      (note.text.includes("\n") && !entry.text.includes("\n") && holds(note.text, wordingOf(entry.text)));
    // An earlier release took comments for text.
    const holdsAside = /%%|<!--/.test(entry.text) && !/%%|<!--/.test(note.text);
    if (isPiece || holdsAside) retractNote(writer, entry);
  }
  return record;
}

/** A note of our own export keeps its line, unless its text was edited in the file. */
function addCarried(
  writer: Writer,
  { id, note, caution }: Step,
  others: string[],
  choice: Choice,
): NoteRecord | undefined {
  const { draft, project, text } = note;
  const carried = draft.carried as NonNullable<FileNote["carried"]>;
  const isEdited = id !== carried.id;
  const replaces = isEdited ? others : [...carried.replaces, ...others];
  const said = {
    ...draft,
    id,
    text,
    project,
    replaces,
    line: undefined,
    // Its new words are not those of the file that it once came from.
    ...(isEdited && { via: undefined, file: undefined, lead: undefined }),
    private: draft.private || (caution ? (choice.private ?? true) : choice.private || undefined),
  };
  const isNew = !writer.state.get(id);
  for (const mark of isNew ? carried.marks : []) writer.mark({ target: id, ...mark });
  if (isEdited || !isNew) return writeNote(writer, said).record;
  const line = formatLine(carried.written ?? writer.stamp, "note", id, notePairs(carried.n ?? 0, said), text);
  return writer.write(parseLine(line) as NoteRecord);
}

/** A retraction that came with the line's leaving ends with its return. */
function welcomeBack(writer: Writer, entry: Entry): void {
  const target = entry.lineId;
  if (endedByLeaving(writer.state, entry)) writer.mark({ target, key: "retracted", value: "no" });
  writer.mark({ target, key: GONE, value: "" });
}

/** A struck line without a successor. */
function end(writer: Writer, { id, note }: Step, entry?: Entry): void {
  const { ended } = note.draft;
  const isOver =
    ended && (isBareDate(ended) ? endOfDay(ended, writer.state.zone) : parseTime(ended)) <= writer.now;
  const [key, value] = isOver ? ["until", ended] : ["retracted", "yes"];
  const target = entry?.lineId ?? id;
  if (writer.state.marks.value(target, key) !== value) writer.mark({ target, key, value });
}
