/** Scripts rely on these shapes: add, never change. */
import type { Note } from "../notes/note.ts";

export interface Hit {
  note: Note;
  /** What it replaced, in chain order. */
  earlier: Note[];
}
