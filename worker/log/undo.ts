import type { LogRecord } from "./format/records.ts";
import { signalKey } from "./state/marks.ts";
import type { State } from "./state/state.ts";
import type { MarkToWrite } from "./writer.ts";

/** Why a note was undone. Importing a log again lifts only the undo of an import. */
export type UndoCause = "yes" | "import";

/** Plain data, so that it can be stored. */
export interface Reversal {
  cause: UndoCause;
  /** Ids alone: an import may add a million. One may be here twice. */
  notes: string[];
  marks: MarkToWrite[];
}

/** What takes back the records that are about to join the state. Erasing cannot be taken back. */
export function reversalOf(state: State, records: readonly LogRecord[], cause: UndoCause): Reversal {
  const notes: string[] = [];
  const others: LogRecord[] = [];
  for (const record of records) {
    if (record.type !== "note") others.push(record);
    else if (!state.get(record.id)) notes.push(record.id);
  }
  const isNew = new Set(others.length > 0 ? notes : []);
  const marks: MarkToWrite[] = [];
  for (const record of others) {
    const target = record.id;
    if (record.type === "summary") marks.push({ target, key: "discarded", value: "yes" });
    // What came with an undone note stays as it is, ready for the undo to be lifted.
    if (isNew.has(target)) continue;
    if (record.type === "signal") marks.push({ target, key: "ignored", of: signalKey(record), value: "yes" });
    if (record.type === "mark") {
      const before = state.marks.get(target, record.key, record.of);
      marks.push({ target, key: record.key, of: record.of, value: before?.value ?? "", text: before?.text });
    }
  }
  return { cause, notes, marks };
}

export function marksOfReversal({ cause, notes, marks }: Reversal): MarkToWrite[] {
  return [...[...new Set(notes)].map((target) => ({ target, key: "undone", value: cause })), ...marks];
}
