/** Scores and tiers at earlier times, without folding the log again. */

import { inSlices } from "../jobs/slices.ts";
import { parseTime } from "../language/time.ts";
import { type Entry, isListed, PLAIN } from "../log/state/entry.ts";
import type { State } from "../log/state/state.ts";
import type { Policy } from "./policy.ts";
import { salience, type Tier, tierOf } from "./score.ts";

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

export function tierAt(entry: Entry, policy: Policy, time: number): Tier {
  return tierOf(salience(asMetBy(entry, time), policy, time), policy);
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
