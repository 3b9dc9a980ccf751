import { hashOf } from "../log/format/ids.ts";

const DIGEST_LENGTH = 12;

/** Names the notes that a written summary stands for, in the tree's order. It is stored, so it can never change. */
export function digestOf(notes: readonly { id: string; text: string }[]): string {
  return hashOf(
    notes.flatMap(({ id, text }) => [id, text]),
    DIGEST_LENGTH,
  );
}
