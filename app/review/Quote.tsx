import type { ComponentChildren, JSX } from "preact";
import type { ReviewCard } from "../../worker/review/shown.ts";
import { NoteText } from "../note/NoteText.tsx";
import { project } from "../shell/scope.ts";
import { formatDay } from "../ui/format.ts";
import { agentTitle } from "./agent-title.ts";
import { LessonProgress } from "./LessonProgress.tsx";
import { times } from "./words.ts";

interface Props {
  card: ReviewCard;
  at: number;
  label?: string;
  children?: ComponentChildren;
}

/** One of a card's notes, with what it takes to judge it: when, from whom, and where to check. */
export function Quote({ card, at, label, children }: Props): JSX.Element {
  const { notes, inherits, request, given, missing = [] } = card;
  const note = notes[at];
  // The new text of a request has no screen before the answer, and would hold wherever the old one does.
  const waits = at > 0 && request;
  const about = [
    !waits &&
      note.project !== project.value &&
      (note.project ?? (project.value !== undefined && "every project")),
    note.section,
    note.shelf === "rule" && !note.lesson && "rule",
    note.private && "private",
    (note.basis === "inferred" || note.basis === "suggested") && "a guess",
    note.by && `by ${agentTitle(note.by)}`,
    at === 0 && given && `given ${times(given)} lately`,
  ].filter(Boolean);
  const day = `${note.imported ? "imported on " : ""}${formatDay(note.day)}`;
  const gone = missing
    .map(({ name }) => [note.text.indexOf(name), note.text.indexOf(name) + name.length] as const)
    .filter(([start]) => start >= 0)
    .sort(([a], [b]) => a - b);
  return (
    <div class="review-quote stack">
      {label && <p class="eyebrow">{label}</p>}
      <NoteText as="div" class="review-text" text={note.text} ranges={gone} />
      <p class="muted small">
        {waits ? day : <a href={`#/note/${note.id}`}>{day}</a>}
        {[...about, ...(note.source ? [<NoteText text={note.source} />] : [])].map((word) => (
          <>
            {" · "}
            <bdi>{word}</bdi>
          </>
        ))}
      </p>
      {inherits[at].length > 0 && (
        <p class="small">
          In the other's place, it becomes: <bdi>{inherits[at].join(", ")}</bdi>.
        </p>
      )}
      {!request && <LessonProgress note={note} />}
      {children}
    </div>
  );
}
