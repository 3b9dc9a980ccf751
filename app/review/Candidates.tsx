import type { JSX } from "preact";
import type { Week } from "../../worker/review/week.ts";
import { hrefOf } from "../shell/router.ts";
import { plural } from "../ui/format.ts";
import { LessonProgress } from "./LessonProgress.tsx";
import { NoteLink } from "./NoteLink.tsx";

export function Candidates({ week: { candidates, candidateCount } }: { week: Week }): JSX.Element | null {
  if (candidates.length === 0) return null;
  const unlisted = candidateCount - candidates.length;
  return (
    <section class="stack tight" aria-labelledby="review-candidates">
      <h2 id="review-candidates">Proposed rules</h2>
      <p class="muted small">
        A rule that an agent guessed stays out of every context until it has come up three times, in two chats
        or on two days, or you confirm it.
      </p>
      <ul class="list">
        {candidates.map((note) => (
          <li key={note.id}>
            <NoteLink note={note} />
            <LessonProgress note={note} />
          </li>
        ))}
      </ul>
      {unlisted > 0 && (
        <a class="small" href={hrefOf("/search", { q: "shelf:rule" })}>
          {plural(unlisted, "more proposed rule")} among the rules
        </a>
      )}
    </section>
  );
}
