import type { LogRecord, MarkRecord } from "./format/records.ts";
import { signalKey } from "./state/marks.ts";
import type { State } from "./state/state.ts";
import type { MarkToWrite } from "./writer.ts";

/** Why a note was undone. Importing a log again lifts only the undo of an import. */
export type UndoCause = "yes" | "import";

/** What takes a change back. Plain data that its holder keeps, so it outlasts the notebook that gave it. */
export interface Undo {
  cause: UndoCause;
  /** Ids alone: an import may add a million. One may be here twice. */
  notes: string[];
  /** `from` is the value that the change left, by which a later change shows. */
  marks: (MarkToWrite & { from?: Pick<MarkRecord, "value" | "text"> })[];
}

/** For records that are about to join the state. Erasing cannot be taken back. */
export function undoOf(state: State, records: readonly LogRecord[], cause: UndoCause): Undo {
  const notes: string[] = [];
  const others: LogRecord[] = [];
  for (const record of records) {
    if (record.type !== "note") others.push(record);
    else if (!state.get(record.id)) notes.push(record.id);
  }
  const before = ({ id, key, of }: MarkRecord): MarkRecord | undefined => state.marks.get(id, key, of);
  return { cause, notes, marks: marksTakingBack(others, notes, before) };
}

export function marksTakingBack(
  records: readonly LogRecord[],
  newNotes: readonly string[],
  markBefore: (mark: MarkRecord) => MarkRecord | undefined,
): Undo["marks"] {
  const isNew = new Set(records.length > 0 ? newNotes : []);
  const marks = new Map<string, Undo["marks"][number]>();
  const add = (mark: Undo["marks"][number]): unknown =>
    marks.set(`${mark.target} ${mark.key} ${mark.of}`, mark);
  for (const record of records) {
    const target = record.id;
    if (record.type === "summary") add({ target, key: "discarded", value: "yes" });
    // What came with an undone note stays as it is, ready for the undo to be lifted.
    if (isNew.has(target)) continue;
    if (record.type === "signal") add({ target, key: "ignored", of: signalKey(record), value: "yes" });
    if (record.type === "mark") {
      const { value = "", text, why } = markBefore(record) ?? {};
      const from = { value: record.value, text: record.text };
      add({ target, key: record.key, of: record.of, value, text, why, from });
    }
  }
  return [...marks.values()];
}

export function marksOfUndo({ cause, notes, marks }: Undo): Undo["marks"] {
  return [...[...new Set(notes)].map((target) => ({ target, key: "undone", value: cause })), ...marks];
}
