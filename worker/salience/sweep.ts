/** A sweep recomputes every tier and says what moved since the last one. It writes nothing to the log. */

import type { Job } from "../jobs/slices.ts";
import { DAY } from "../language/time.ts";
import { stillHeld } from "../log/state/entries.ts";
import { compareEntries, type Entry, isCurrent } from "../log/state/entry.ts";
import { projectKeys } from "../log/state/projects.ts";
import type { View } from "../log/state/view.ts";
import { eachNote, tierAt } from "./history.ts";
import { type Policy, policyFinder } from "./policy.ts";
import { forgottenAt, salience, strength, TIERS, type Tier, tierOf } from "./score.ts";

const EXAMPLES = 5;
const SOON = 14 * DAY;

export interface Move {
  from: Tier;
  to: Tier;
  count: number;
  /** The ids of the strongest few. */
  examples: string[];
}

/** Plain data without any note's text, so that it can be kept on the device. */
export interface Sweep {
  at: number;
  /** When the sweep before it ran. */
  since?: number;
  tiers: Record<Tier, number>;
  moves: Move[];
  /** By project key. Kept so that the next sweep sees what a change of policy moved. */
  policies: [string | null, Policy][];
}

export async function sweep({ state, now }: View, last: Sweep | undefined, job?: Job): Promise<Sweep> {
  const policyOf = policyFinder(state);
  const policiesBefore = new Map(last?.policies);
  const tiers = { hot: 0, warm: 0, cold: 0, forgotten: 0 };
  const moved = TIERS.flatMap((from) =>
    TIERS.map((to) => ({ from, to, count: 0, strongest: [] as Entry[] })),
  );
  const weight = (entry: Entry): number => strength(entry, policyOf(entry.attributes.project));
  const stronger = (a: Entry, b: Entry): number => weight(b) - weight(a) || compareEntries(b, a);

  const visit = (entry: Entry): void => {
    if (!isCurrent(entry, now)) return;
    const { project } = entry.attributes;
    const policy = policyOf(project);
    const to = tierOf(salience(entry, policy, now), policy);
    tiers[to]++;
    // A note that the last sweep did not see starts from the tier that it had when new.
    const from =
      last && entry.written <= last.at
        ? tierAt(entry, policiesBefore.get(project) ?? policy, last.at)
        : tierAt(entry, policy, entry.time);
    if (from === to) return;
    const move = moved[TIERS.indexOf(from) * TIERS.length + TIERS.indexOf(to)];
    const { strongest } = move;
    move.count++;
    if (strongest.length === EXAMPLES && stronger(entry, strongest[EXAMPLES - 1]) > 0) return;
    move.strongest = [...strongest, entry].sort(stronger).slice(0, EXAMPLES);
  };
  await eachNote(state, undefined, visit, { job, step: "Sweeping" });

  return {
    at: now,
    since: last?.at,
    tiers,
    moves: moved
      .filter(({ count }) => count > 0)
      .map(({ strongest, ...move }) => ({
        ...move,
        examples: stillHeld(state.entries, strongest).map(({ id }) => id),
      })),
    policies: [null, ...projectKeys(state)].map((project) => [project, policyOf(project)]),
  };
}

/** The current notes that fade within two weeks unless they come up again, the strongest first. */
export async function aboutToFade(
  { state, now }: View,
  project: string | null | undefined,
): Promise<Entry[]> {
  const policyOf = policyFinder(state);
  const soon: Entry[] = [];
  await eachNote(state, project, (entry) => {
    const left = forgottenAt(entry, policyOf(entry.attributes.project)) - now;
    if (left > 0 && left <= SOON && isCurrent(entry, now) && !entry.standing.pinned) soon.push(entry);
  });
  const weight = (entry: Entry): number => strength(entry, policyOf(entry.attributes.project));
  return stillHeld(state.entries, soon).sort((a, b) => weight(b) - weight(a) || compareEntries(a, b));
}
