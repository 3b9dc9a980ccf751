import "./review.css";
import type { ComponentChildren, JSX } from "preact";
import type { Note } from "../../worker/notes/note.ts";
import { NoteText } from "../note/NoteText.tsx";
import { hrefOf } from "../shell/router.ts";
import { project } from "../shell/scope.ts";
import { formatDay } from "../ui/format.ts";

interface Props {
  note: Note;
  label?: string;
  children?: ComponentChildren;
}

/** A note that a question is about, with what it takes to judge it: when, from whom, and where to check. */
export function Quote({ note, label, children }: Props): JSX.Element {
  const about = [
    project.value === undefined && note.project,
    note.section,
    note.basis !== "stated" && note.basis,
    note.private && "private",
    note.origin,
  ].filter(Boolean);
  return (
    <div class="review-quote stack">
      {label && <p class="eyebrow">{label}</p>}
      <p class="review-text" dir="auto">
        <NoteText text={note.text} />
      </p>
      <p class="muted small">
        <a href={hrefOf(`/note/${note.id}`)} title="Open this note">
          {note.imported && "imported on "}
          {formatDay(note.day)}
        </a>
        {about.map((word) => (
          <>
            {" · "}
            <bdi>{word}</bdi>
          </>
        ))}
      </p>
      {note.source && (
        <p class="muted small" dir="auto">
          Source: <NoteText text={note.source} />
        </p>
      )}
      {children}
    </div>
  );
}
