/** Writes a planned import. Whatever the notebook already says is not written again. */

import { parseTime } from "../../language/time.ts";
import { hashOf } from "../../log/format/ids.ts";
import { parseLine } from "../../log/format/parse.ts";
import { comparePositions, MAX_TEXT, type NoteRecord } from "../../log/format/records.ts";
import { formatLine, notePairs } from "../../log/format/spell.ts";
import { type Entry, isListed } from "../../log/state/entry.ts";
import type { Writer } from "../../log/writer.ts";
import type { Problem, Report } from "../../report.ts";
import { digestOf } from "../../tree/digest.ts";
import type { Draft } from "../reading.ts";
import { baseName, GONE, placeOf, sourceFor } from "./earlier.ts";
import type { FilePlan, Step } from "./plan.ts";

/** Where the person departs from "Accept all". Keys are the ids of the preview's lines. */
export type Choices = Record<
  string,
  /** Leave the line out; or add a changed line beside the old note; or retract a note that is gone. */
  "omit" | "beside" | "retract" | { repeats: string } | { replaces: string }
>;

type Written = Pick<NoteRecord, "id" | "text" | "time" | "n"> & { project: string | null };

export function applyImport(writer: Writer, plans: readonly FilePlan[], choices: Choices): Report {
  const report: Report = { added: 0, known: 0, problems: [] };
  for (const plan of plans) {
    const { reading, union } = plan;
    for (const problem of problemsOf(plan)) report.problems.push(problem);
    if (union) {
      for (const record of reading.records ?? []) writer.add(record);
      for (const mark of union.lifts) writer.mark(mark);
      report.added += union.added;
      report.known += union.known;
    } else addSummaries(writer, plan, addNotes(writer, plan, choices, report), report);
  }
  return report;
}

export function problemsOf({ reading: { name: file, refused, skipped }, problems }: FilePlan): Problem[] {
  if (refused)
    return [refused.line === undefined ? { file, message: refused.message } : { file, ...refused }];
  return skipped.concat(problems).map((problem) => ({ file, ...problem }));
}

function addNotes(writer: Writer, plan: FilePlan, choices: Choices, report: Report): Map<Draft, Written> {
  const { state } = writer;
  const { name } = plan.reading;
  const written = new Map<Draft, Written>();
  const listed = (id: string): Entry[] => [state.get(id) ?? []].flat().filter(isListed);
  const steps = plan.steps.filter(({ id, change, note }) => {
    const choice = choices[id];
    const [twin] = typeof choice === "object" && "repeats" in choice ? listed(choice.repeats) : [];
    if (twin) {
      writer.signal(twin, { origin: name, once: note.id });
      report.known++;
    }
    return change !== "erased" && choice !== "omit" && !twin;
  });
  const history = historyOf(steps);
  const bringsNews = steps.some(({ change }) => change === "new");

  for (const step of steps) {
    const { id, change, note } = step;
    const choice = choices[id];
    const entry = state.get(id);
    const chosen = typeof choice === "object" && "replaces" in choice ? listed(choice.replaces) : [];
    const replaces = [...(choice === "beside" ? [] : step.replaces), ...chosen].map((older) => older.id);
    const earlier = (history.earlier.get(note.draft) ?? []).filter((older) => older !== id);
    const isAdded = change !== "known" && !(entry && isListed(entry));
    report[isAdded ? "added" : "known"]++;
    if (!entry && isAdded) {
      const record = writeNote(writer, plan, step, [...new Set([...replaces, ...earlier])]);
      if (plan.reading.summaries) written.set(note.draft, { ...record, project: note.project });
    } else if (entry) {
      written.set(note.draft, { ...entry, project: entry.attributes.project });
      if (isAdded) lift(writer, entry, step, replaces);
      if (change === "back") welcomeBack(writer, entry);
      // A link that the person has cut stays cut.
      for (const older of earlier)
        if (!entry.standing.replaces.includes(older) && state.marks.value(id, "link", older) === "")
          writer.link(id, older);
      const from = placeOf(entry)?.file;
      if (
        bringsNews &&
        change === "known" &&
        from &&
        baseName(from) !== baseName(name) &&
        !note.draft.carried
      )
        writer.signal(entry, { origin: name, once: hashOf([baseName(name)], 8) });
    }
    if (history.ended.has(step) && (entry ? !entry.replaced : isAdded)) end(writer, step, entry);
  }
  const waiting = new Set(
    plan.steps.filter(({ id }) => choices[id] === "omit").flatMap(({ replaces }) => replaces),
  );
  for (const entry of plan.left) {
    if (waiting.has(entry)) continue;
    writer.mark({ target: entry.lineId, key: GONE, value: "yes" });
    if (choices[entry.id] === "retract")
      writer.mark({ target: entry.lineId, key: "retracted", value: "yes" });
  }
  return written;
}

/** Which lines each line replaces by the file's own account, and which are struck with nothing in their place. */
function historyOf(steps: readonly Step[]): { earlier: Map<Draft, string[]>; ended: Set<Step> } {
  const [earlier, ended] = [new Map<Draft, string[]>(), new Set<Step>()];
  const struck = steps.filter(({ note: { draft } }) => draft.struck || draft.carried?.replaced);
  if (struck.length === 0) return { earlier, ended };
  const coming = new Set(steps.map(({ note }) => note.draft));
  const replaced = new Set(steps.flatMap(({ note }) => note.draft.carried?.replaces ?? []));
  for (const step of struck) {
    const { successor, carried } = step.note.draft;
    if (successor && coming.has(successor))
      earlier.set(successor, [...(earlier.get(successor) ?? []), step.id]);
    else if (!carried || (step.change === "new" && !replaced.has(step.id))) ended.add(step);
  }
  return { earlier, ended };
}

function writeNote(
  writer: Writer,
  { reading }: FilePlan,
  { id, note }: Step,
  replaces: string[],
): NoteRecord {
  const { draft, project, n, text } = note;
  const { carried } = draft;
  if (!carried) {
    const source = sourceFor(reading.name, draft.line, draft.remark);
    const origin = reading.title ? `${reading.name} (${reading.title.slice(0, 500)})` : reading.name;
    return writer.note({ ...draft, id, n, text, project, replaces, source, origin, imported: !draft.at });
  }
  const isEdited = id !== carried.id;
  const pairs = notePairs(n, {
    ...draft,
    project,
    replaces: isEdited ? replaces : [...carried.replaces, ...replaces],
  });
  const stamp = (!isEdited && carried.written) || writer.stamp;
  for (const mark of carried.marks) writer.mark({ target: id, ...mark });
  return writer.add(parseLine(formatLine(stamp, "note", id, pairs, text)) as NoteRecord);
}

/** Takes back the undo of an earlier import of this line, with the links that are chosen now. */
function lift(writer: Writer, entry: Entry, step: Step, replaces: string[]): void {
  writer.mark({ target: entry.lineId, key: "undone", value: "" });
  for (const { id } of step.replaces)
    if (!replaces.includes(id) && entry.standing.replaces.includes(id))
      writer.mark({ target: entry.id, key: "link", of: id, value: "no" });
  for (const id of replaces) if (!entry.standing.replaces.includes(id)) writer.link(entry.id, id);
}

/** A retraction that came with the line's leaving ends with its return. */
function welcomeBack(writer: Writer, { lineId: target, standing }: Entry): void {
  const { marks } = writer.state;
  if (marks.value(target, GONE) === "") return;
  if (standing.retracted && marks.get(target, "retracted")?.written === marks.get(target, GONE)?.written)
    writer.mark({ target, key: "retracted", value: "no" });
  writer.mark({ target, key: GONE, value: "" });
}

/** A struck line without a successor. If the person has since said otherwise, that stands. */
function end(writer: Writer, { id, note }: Step, entry?: Entry): void {
  const { ended } = note.draft;
  const [key, value] = ended && parseTime(ended) <= writer.now ? ["until", ended] : ["retracted", "yes"];
  const target = entry?.lineId ?? id;
  if (["until", "retracted"].every((said) => writer.state.marks.value(target, said) === ""))
    writer.mark({ target, key, value });
}

function addSummaries(
  writer: Writer,
  { reading }: FilePlan,
  written: Map<Draft, Written>,
  report: Report,
): void {
  if (!reading.summaries) return;
  const { state } = writer;
  const stored = new Map(state.summaries.map((summary) => [`${summary.digest} ${summary.text}`, summary]));
  const ids = new Map<string, string>();
  const nameOf = (drafts: Draft[], from: number, size: number): string =>
    `${written.get(drafts[from])?.id} ${size}`;
  for (const { drafts, text: whole, file, line } of reading.summaries) {
    const notes = drafts.flatMap((draft) => written.get(draft) ?? []).sort(comparePositions);
    const text = whole.normalize("NFC");
    const range = { project: notes[0]?.project, first: notes[0], last: notes[notes.length - 1] };
    if (notes.length < drafts.length || text.length > MAX_TEXT) {
      const why =
        text.length > MAX_TEXT
          ? `a summary of more than ${MAX_TEXT} characters`
          : "a summary of notes that were erased or left out";
      report.problems.push({ file, line, message: `Skipped: ${why}.` });
      continue;
    }
    const digest = digestOf(notes);
    const half = drafts.length / 2;
    const from = [0, half].flatMap((start) => ids.get(nameOf(drafts, start, half)) ?? []);
    const known = stored.get(`${digest} ${text}`);
    const { id } = known ?? writer.summary({ ...range, digest, text, from });
    ids.set(nameOf(drafts, 0, drafts.length), id);
    const undoneAt = state.marks.get(id, "discarded")?.written;
    const byUndo = notes.some(
      (note) =>
        state.marks.get(note.id, "undone")?.written === undoneAt && state.get(note.id)?.standing.undone,
    );
    if (undoneAt !== undefined && byUndo) writer.mark({ target: id, key: "discarded", value: "" });
  }
}
