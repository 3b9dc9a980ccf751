import { hashOf } from "../log/format/ids.ts";
import type { Entry } from "../log/state/entry.ts";
import { isShareable } from "../notes/audience.ts";

const DIGEST_LENGTH = 12;

/** Whether a summary of its block may speak of this note. */
export function isSummarised(entry: Entry, now: number): boolean {
  return entry.attributes.shelf === "journal" && isShareable(entry, now);
}

/** Names the notes that a written summary stands for, in the tree's order. It is stored, so it can never change. */
export function digestOf(notes: readonly { id: string; text: string }[]): string {
  return hashOf(
    notes.flatMap(({ id, text }) => [id, text]),
    DIGEST_LENGTH,
  );
}
