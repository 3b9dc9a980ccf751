import type { JSX } from "preact";
import type { Note } from "../../worker/notes/note.ts";
import { plural } from "../ui/format.ts";
import { times } from "./words.ts";

const [SIGNALS, ORIGINS] = [3, 2];

/** How far a guessed rule is from reaching agents. Nothing for any other note. */
export function LessonProgress({ note: { lesson, occurrences } }: { note: Note }): JSX.Element | null {
  if (!lesson) return null;
  const lacking = plural(Math.max(1, Math.ceil(SIGNALS - lesson.signals)), "more time");
  return (
    <p class="muted small">
      {lesson.earned
        ? "Agents get this rule."
        : `Came up ${times(occurrences)}. Agents get it if you confirm it, or if it comes up ${lacking}${lesson.origins < ORIGINS ? ", also in another chat" : ""}.`}
    </p>
  );
}
