import type { JSX } from "preact";
import type { Note } from "../../worker/notes/note.ts";
import type { Explanation } from "../../worker/salience/explanation.ts";
import { notebook } from "../notebook/bridge.ts";
import { useQuery } from "../notebook/useQuery.ts";
import { asOf } from "../shell/scope.ts";
import { Busy } from "../ui/Busy.tsx";
import { Failure } from "../ui/Failure.tsx";
import { plural } from "../ui/format.ts";
import { formatInstant } from "./dates.ts";
import { ScoreCurve } from "./ScoreCurve.tsx";
import { TIER_WORDS } from "./tier-words.ts";

/** A note's score in words, and its curve up to the day it fades. */
export function ScoreDetails({ note }: { note: Note }): JSX.Element {
  const ask = (): Promise<Explanation> => notebook.explainScore(note.id, { asOf: asOf.value });
  const { data, busy, error, retry } = useQuery(ask, [note.id, asOf.value]);
  if (error) return <Failure error={error} retry={retry} />;
  if (!data || busy) return <Busy />;
  const { score, factors, policy, decay } = data;
  const met = note.occurrences === 1 ? "once" : plural(note.occurrences, "time");
  const fate = fateOf(note, data);
  return (
    <section class="stack tight" aria-label="Strength">
      <p>
        <strong>
          Strength {score.toFixed(2)}, {TIER_WORDS[note.tier]}.
        </strong>{" "}
        {fate}
      </p>
      <p class="muted small">
        At the {policy.name} pace {/^[aeo]/.test(note.kind) ? "an" : "a"} {note.kind} weighs {factors.kind},{" "}
        {note.importance} importance {factors.importance}, and coming up {met}{" "}
        {factors.occurrences.toFixed(2)}.{" "}
        {decay &&
          `${ageOf(decay.ageDays)} and its strength halves every ${plural(policy.halfLifeDays, "day")}, so ${shareOf(factors.age)} is left. `}
        Its strength is their product: hot from {policy.hot}, warm from {policy.warm}, cold from {policy.cold}
        .
      </p>
      {decay && <ScoreCurve explanation={data} decay={decay} label={`Its strength over time. ${fate}`} />}
    </section>
  );
}

function fateOf(note: Note, { decay, now, policy }: Explanation): string {
  if (note.status !== "current") return `It is ${note.status}, so its strength no longer counts.`;
  if (!decay) return `A ${note.shelf} does not fade.`;
  const day = formatInstant(decay.fadesAt);
  if (decay.fadesAt > now) return `It will fade on ${day}, unless it comes up again.`;
  const isLeftOut = policy.leaveForgottenOut && !note.pinned;
  return `It faded on ${day}, and ${isLeftOut ? "is left out of searches" : "can still be found"}.`;
}

function ageOf(days: number): string {
  return days < 1
    ? "It last came up less than a day ago,"
    : `It last came up ${plural(Math.floor(days), "day")} ago,`;
}

function shareOf(share: number): string {
  return share < 0.01 ? "less than 1%" : `${Math.round(share * 100)}%`;
}
