import "./review.css";
import type { ComponentChildren, JSX } from "preact";
import type { Note } from "../../worker/notes/note.ts";
import { agentTitle } from "../activity/agent-title.ts";
import { NoteText } from "../note/NoteText.tsx";
import { hrefOf } from "../shell/router.ts";
import { project } from "../shell/scope.ts";
import { formatDay } from "../ui/format.ts";
import { BASIS_WORDS } from "../ui/plain-words.ts";

interface Props {
  note: Note;
  label?: string;
  /** What it would take over from the note that it replaces. */
  inherits?: string[];
  /** It is the new text of a request, and has no screen before the answer. */
  waits?: boolean;
  children?: ComponentChildren;
}

/** A note that a question is about, with what it takes to judge it: when, from whom, and where to check. */
export function Quote({ note, label, inherits = [], waits, children }: Props): JSX.Element {
  const about = [
    note.project !== project.value && (note.project ?? (project.value !== undefined && "every project")),
    note.section,
    note.basis && note.basis !== "stated" && BASIS_WORDS[note.basis].toLowerCase(),
    note.private && "private",
    note.by && `by ${agentTitle(note.by)}`,
  ].filter(Boolean);
  const day = `${note.imported ? "imported on " : ""}${formatDay(note.day)}`;
  return (
    <div class="review-quote stack">
      {label && <p class="eyebrow">{label}</p>}
      <div class="review-text" dir="auto">
        <NoteText text={note.text} />
      </div>
      <p class="muted small">
        {waits ? day : <a href={hrefOf(`/note/${note.id}`)}>{day}</a>}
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
      {inherits.length > 0 && (
        <p class="small">
          In the other's place, it becomes: <bdi>{inherits.join(", ")}</bdi>.
        </p>
      )}
      {children}
    </div>
  );
}
