/** Why a note scores what it does, and where its score is going. */

import { DAY, parseTime } from "../language/time.ts";
import { type Entry, lastMet } from "../log/state/entry.ts";
import { salienceAt } from "./history.ts";
import type { Policy } from "./policy.ts";
import { ages, forgottenAt, IMPORTANCE_WEIGHTS, occurrences, salience } from "./score.ts";

const CURVE_STEPS = 60;
/** The latest meetings are drawn as steps; earlier ones only show between samples. */
const STEPS_DRAWN = 50;

export interface Explanation {
  policy: Policy;
  now: number;
  score: number;
  /** Their product is the score. */
  factors: { kind: number; importance: number; occurrences: number; age: number };
  /** For a note that ages. */
  decay?: {
    /** Since its latest occurrence. */
    ageDays: number;
    /** When it is, or was, forgotten unless met again. */
    fadesAt: number;
    /** From its time to a little past the present and the fading. */
    curve: { time: number; score: number }[];
  };
}

export function explain(entry: Entry, policy: Policy, now: number): Explanation {
  const ageDays = ages(entry) ? Math.max(0, now - lastMet(entry)) / DAY : 0;
  const fadesAt = forgottenAt(entry, policy);
  return {
    policy,
    now,
    score: salience(entry, policy, now),
    factors: {
      kind: policy.kinds[entry.attributes.kind],
      importance: IMPORTANCE_WEIGHTS[entry.attributes.importance],
      occurrences: Math.log(occurrences(entry) + 2),
      age: 0.5 ** (ageDays / policy.halfLifeDays),
    },
    decay: ages(entry) ? { ageDays, fadesAt, curve: curveOf(entry, policy, now, fadesAt) } : undefined,
  };
}

function curveOf(
  entry: Entry,
  policy: Policy,
  now: number,
  fadesAt: number,
): { time: number; score: number }[] {
  const start = Math.min(entry.time, now);
  const span = 1.08 * (Math.max(now, fadesAt) - start);
  const { signals, checked } = entry.standing;
  const meetings = signals.slice(-STEPS_DRAWN).map(({ written }) => written);
  if (checked) meetings.push(parseTime(checked));
  const samples = (from: number, length: number): number[] =>
    Array.from({ length: CURVE_STEPS + 1 }, (_, step) => from + (length * step) / CURVE_STEPS);
  // In a note that is years old, all of the fall lies between two even samples.
  const fall = samples(lastMet(entry), fadesAt - lastMet(entry));
  return [...samples(start, span), ...fall, ...meetings.flatMap((time) => [time - 1, time])]
    .filter((time) => time >= start)
    .sort((a, b) => a - b)
    .map((time) => ({ time, score: salienceAt(entry, policy, time) }));
}
