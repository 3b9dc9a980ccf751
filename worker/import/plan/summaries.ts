/** The summaries that an OptMem store brings along. */

import { comparePositions, MAX_TEXT, type NoteRecord } from "../../log/format/records.ts";
import type { Writer } from "../../log/writer.ts";
import type { Report } from "../../report.ts";
import { digestOf } from "../../tree/digest.ts";
import type { FileNote } from "../reading.ts";
import type { FilePlan } from "./step.ts";

export type Written = Pick<NoteRecord, "id" | "text" | "time" | "n"> & { project: string | null };

export function addSummaries(
  writer: Writer,
  { reading }: FilePlan,
  written: Map<FileNote, Written>,
  report: Report,
): void {
  if (!reading.summaries) return;
  const { state } = writer;
  const stored = new Map(state.summaries.map((summary) => [`${summary.digest} ${summary.text}`, summary]));
  const ids = new Map<string, string>();
  const nameOf = (drafts: FileNote[], from: number, size: number): string =>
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
