import type { JSX } from "preact";
import type { Week } from "../../worker/review/week.ts";
import { plural } from "../ui/format.ts";
import { NoteLink } from "./NoteLink.tsx";

const WORDS = {
  added: "added",
  struck: "replaced or retracted",
  metAgain: "came up again or were checked",
  faded: "faded",
  expired: "expired",
};

export function WeekLines({ week: { counts, highlights } }: { week: Week }): JSX.Element {
  const parts = (Object.keys(WORDS) as (keyof typeof WORDS)[])
    .filter((what) => counts[what] > 0)
    .map(
      (what, at) =>
        `${at === 0 ? plural(counts[what], "note") : counts[what].toLocaleString("en")} ${WORDS[what]}`,
    );
  return (
    <section class="stack tight" aria-labelledby="review-week">
      <h2 id="review-week">The week</h2>
      <p class="muted small">
        {parts.length > 0 ? `${parts.join(", ")}.` : "Nothing changed in seven days."}
      </p>
      {highlights.length > 0 && (
        <ul class="small">
          {highlights.map((note) => (
            <li key={note.id}>
              <NoteLink note={note} />
            </li>
          ))}
        </ul>
      )}
    </section>
  );
}
