import "./review.css";
import type { JSX } from "preact";
import type { Note } from "../../worker/notes/note.ts";

const [SIGNALS, ORIGINS] = [3, 2];

/** How far a guessed rule is from the gate. Nothing for any other note. */
export function LessonProgress({ note: { lesson } }: { note: Note }): JSX.Element | null {
  if (!lesson) return null;
  const { earned, signals, origins } = lesson;
  const fill = (pip: number): string => (earned || signals >= pip + 1 ? "full" : signals > pip ? "half" : "");
  return (
    <span class="muted small">
      <span class="lesson-pips" aria-hidden="true">
        {Array.from({ length: SIGNALS }, (_, pip) => (
          <span key={pip} class={fill(pip)} />
        ))}
      </span>{" "}
      {earned
        ? "Agents get this rule"
        : `Came up ${Math.min(signals, SIGNALS)} of ${SIGNALS} times, in ${Math.min(origins, ORIGINS)} of ${ORIGINS} chats`}
    </span>
  );
}
