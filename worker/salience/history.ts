/** Scores and tiers at earlier times, without folding the log again. */

import { inSlices } from "../jobs/slices.ts";
import { parseTime } from "../language/time.ts";
import { type Entry, expiryOf, isListed, PLAIN } from "../log/state/entry.ts";
import type { State } from "../log/state/state.ts";
import type { View } from "../log/state/view.ts";
import { type Policy, policyFinder } from "./policy.ts";
import { ages, salience, type Tier, tierOf } from "./score.ts";

export type TierCounts = Record<Tier, number>;

export function noTiers(): TierCounts {
  return { hot: 0, warm: 0, cold: 0, forgotten: 0 };
}

/** The note without the signals and the check that came after a time. Its kind and importance are today's. */
function asMetBy(entry: Entry, time: number): Entry {
  if (entry.standing === PLAIN) return entry;
  const { signals, checked } = entry.standing;
  const standing = {
    ...entry.standing,
    signals: signals.filter(({ written }) => written <= time),
    checked: checked && parseTime(checked) <= time ? checked : undefined,
  };
  return Object.create(entry, { standing: { value: standing } });
}

export function salienceAt(entry: Entry, policy: Policy, time: number): number {
  return salience(asMetBy(entry, time), policy, time);
}

export function tierAt(entry: Entry, policy: Policy, time: number): Tier {
  return tierOf(salienceAt(entry, policy, time), policy);
}

/** When it was replaced or retracted; Infinity if it was not. */
export function struckAt(state: State, entry: Entry): number {
  let time = Number.POSITIVE_INFINITY;
  if (entry.standing.retracted) time = state.marks.get(entry.lineId, "retracted")?.written ?? entry.time;
  if (!entry.replaced) return time;
  const newer = state.links.newerThan(entry.id).flatMap((id) => state.get(id) ?? []);
  const counting = newer.filter(({ standing }) => !standing.undone);
  for (const note of counting.length > 0 ? counting : newer) time = Math.min(time, note.time);
  return Math.max(entry.time, time);
}

/**
 * Visits the listed notes of a project, or with `undefined` of all, in slices and in no particular order.
 * They are as `peek` gives them, so those that are kept for later must go through `stillHeld`.
 */
export function eachNote(
  { entries }: State,
  project: string | null | undefined,
  visit: (entry: Entry) => void,
  pacing: Parameters<typeof inSlices>[2] = {},
): Promise<void> {
  const slice = (from: number, to: number): void => {
    for (let seq = from; seq < to; seq++) {
      const entry = entries.peek(seq);
      if (entry && isListed(entry) && (project === undefined || entry.attributes.project === project))
        visit(entry);
    }
  };
  return inSlices(entries.length, slice, pacing);
}

/** For each of these rising times, the notes that were then current, by tier, under today's policies. */
export async function tiersOverTime(
  { state, now }: View,
  project: string | null | undefined,
  times: readonly number[],
): Promise<TierCounts[]> {
  const counts = times.map(noTiers);
  const policyOf = policyFinder(state);
  await eachNote(state, project, (entry) => {
    const policy = policyOf(entry.attributes.project);
    const end = Math.min(struckAt(state, entry), expiryOf(entry));
    const start = Math.min(entry.time, now);
    let tier: Tier | undefined;
    for (let i = 0; i < times.length && times[i] < end; i++) {
      if (times[i] < start) continue;
      const isFinal = entry.standing === PLAIN && (tier === "forgotten" || !ages(entry));
      if (!tier || !isFinal) tier = tierAt(entry, policy, times[i]);
      counts[i][tier]++;
    }
  });
  return counts;
}
