import type { JSX } from "preact";
import type { Note } from "../../worker/notes/note.ts";
import { NoteText } from "../note/NoteText.tsx";

/** A note's first lines, leading to its screen. */
export function NoteLink({ note }: { note: Note }): JSX.Element {
  const text = <NoteText text={note.text} inline />;
  return (
    <a class="review-link" href={`#/note/${note.id}`} dir="auto">
      {note.status === "current" ? text : <s>{text}</s>}
    </a>
  );
}
