/** Carryover's own log. Importing it is a set union. */

import type { Job } from "../../jobs/slices.ts";
import { isDocumentStart, parseDocument } from "../../log/format/document.ts";
import type { LogRecord, MarkRecord } from "../../log/format/records.ts";
import { Marks, signalKey } from "../../log/state/marks.ts";
import type { State } from "../../log/state/state.ts";
import type { MarkToWrite } from "../../log/writer.ts";
import { LIMITS } from "../limits.ts";
import { linesOfLog } from "../lines.ts";
import { type Content, Unreadable } from "../reading.ts";

const RECORD = /^\d{4}-\d\d-\d\dT\S+ (?:note|mark|signal|summary|erased) (?:[0-9a-z]{16}|-) \w+=/m;

/** A log that lost its first line counts too: read as dated lines, it would lay its private notes open. */
export function isLog(start: string): boolean {
  return isDocumentStart(start) || RECORD.test(start);
}

/** A truncated log may lack the marks that hide or strike its notes, so it comes in only when asked for. */
export async function readLog(file: Blob, acceptTruncated: boolean, job: Job): Promise<Content> {
  const { records, problems, fault } = await parseDocument(await linesOfLog(file, LIMITS.logLines, job), job);
  if (fault && !(fault === "truncated" && acceptTruncated)) {
    const { message, line } = problems[problems.length - 1];
    const wholeLines = records.length;
    throw new Unreadable(message, line, wholeLines > 0 ? { about: "truncated", wholeLines } : undefined);
  }
  return { format: "Carryover log", drafts: [], skipped: problems, records };
}

export interface Union {
  added: number;
  known: number;
  /** Notes of this notebook that the log erases. */
  erases: number;
  /** What takes back the undo of an earlier import of these lines. */
  lifts: MarkToWrite[];
}

/** What joining these lines would do. `counted` holds the notes that the batch has already brought. */
export function unionOf(state: State, records: readonly LogRecord[], counted: Set<string>): Union {
  const union: Union = { added: 0, known: 0, erases: 0, lifts: [] };
  const own = new Marks();
  for (const record of records) if (record.type === "mark") own.add(record);
  const undoTimes = new Set<number>();
  for (const { type, id, text } of records) {
    const entry = state.get(id);
    if (type === "erased" && entry && !entry.erased) union.erases++;
    if (type !== "note" || entry?.erased) continue;
    if (own.has(id) && !["", "no"].includes(own.value(id, "undone"))) continue;
    const undo = entry?.standing.undone ? state.marks.get(id, "undone") : undefined;
    if (counted.has(id)) union.known++;
    else if (undo?.value === "import") {
      undoTimes.add(undo.written);
      union.lifts.push({ target: id, key: "undone", value: "" });
      union.added++;
    } else if (entry && (entry.text === text || state.versionsOf(id).some((other) => other.text === text))) {
      union.known++;
      continue;
    } else union.added++;
    counted.add(id);
  }
  if (undoTimes.size > 0) union.lifts = union.lifts.concat(restored(state, records, own, undoTimes));
  return union;
}

/** That undo also took back the log's marks, signals and summaries. Its own marks show by their time. */
function restored(
  state: State,
  records: readonly LogRecord[],
  own: Marks,
  undoTimes: Set<number>,
): MarkToWrite[] {
  const byUndo = (mark?: MarkRecord): boolean => mark !== undefined && undoTimes.has(mark.written);
  const restore = (target: string, key: string, of = ""): MarkToWrite[] => {
    if (key === "undone" || !byUndo(state.marks.get(target, key, of))) return [];
    const { value = "", text } = own.get(target, key, of) ?? {};
    return [{ target, key, of, value, text }];
  };
  return records.flatMap((record) => {
    if (record.type === "summary") return restore(record.id, "discarded");
    if (record.type === "signal") return restore(record.id, "ignored", signalKey(record));
    const wins = record.type === "mark" && own.get(record.id, record.key, record.of) === record;
    return wins ? restore(record.id, record.key, record.of) : [];
  });
}
