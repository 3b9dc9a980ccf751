import type { JSX } from "preact";
import type { Note } from "../../worker/notes/note.ts";
import { useRead } from "../notebook/useRead.ts";
import { asOf } from "../shell/scope.ts";
import { Busy } from "../ui/Busy.tsx";
import { plural } from "../ui/format.ts";
import { formatInstant, TIER_WORDS, times } from "./words.ts";

/** A note's score in words, and the day on which it fades. */
export function ScoreDetails({ note }: { note: Note }): JSX.Element {
  const { data, busy, failure } = useRead("explainScore", note.id, { asOf: asOf.value });
  if (busy) return <Busy />;
  if (!data) return failure;
  const { policy, importance, left, fadesAt } = data;
  const ages = Number.isFinite(fadesAt);
  const fate = (): string => {
    if (note.status !== "current") return `It is ${note.status}, so its strength no longer counts.`;
    if (!ages) return `A ${note.shelf} does not fade.`;
    if (note.tier !== "forgotten")
      return `It will fade on ${formatInstant(fadesAt)}, unless it comes up again.`;
    const isLeftOut = policy.leaveForgottenOut && !note.pinned;
    return `It faded on ${formatInstant(fadesAt)}, and ${isLeftOut ? "is left out of searches" : "can still be found"}.`;
  };
  return (
    <section class="stack tight" aria-label="Strength">
      <p>
        <strong>
          Strength {note.salience.toFixed(2)}, {TIER_WORDS[note.tier]}.
        </strong>{" "}
        {fate()}
      </p>
      <p class="muted small">
        At the {policy.name} pace {/^[aeo]/.test(note.kind) ? "an" : "a"} {note.kind} weighs{" "}
        {policy.kinds[note.kind]}, {note.importance} importance {importance}, and it came up{" "}
        {times(note.occurrences)}.{" "}
        {ages &&
          `Its strength halves every ${plural(policy.halfLifeDays, "day")}, and ${Math.round(left * 100)}% is left.`}
      </p>
    </section>
  );
}
