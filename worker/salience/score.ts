import { DAY } from "../language/time.ts";
import type { Importance } from "../log/format/records.ts";
import { type Entry, lastMet } from "../log/state/entry.ts";
import type { Policy } from "./policy.ts";

export const TIERS = ["hot", "warm", "cold", "forgotten"] as const;
export type Tier = (typeof TIERS)[number];

export const IMPORTANCE_WEIGHTS: Record<Importance, number> = { low: 0.5, normal: 1, high: 2, critical: 4 };

export function ages({ attributes }: Entry): boolean {
  return attributes.shelf === "journal" || attributes.shelf === "state";
}

/** Its writing is the first. */
export function occurrences(entry: Entry): number {
  return 1 + entry.standing.signals.length;
}

/** The score at age zero. */
export function strength(entry: Entry, policy: Policy): number {
  const { importance, kind } = entry.attributes;
  return Math.log(occurrences(entry) + 2) * IMPORTANCE_WEIGHTS[importance] * policy.kinds[kind];
}

export function salience(entry: Entry, policy: Policy, now: number): number {
  const age = ages(entry) ? Math.max(0, now - lastMet(entry)) : 0;
  return 0.5 ** (age / (policy.halfLifeDays * DAY)) * strength(entry, policy);
}

export function tierOf(score: number, policy: Policy): Tier {
  if (score >= policy.hot) return "hot";
  if (score >= policy.warm) return "warm";
  return score >= policy.cold ? "cold" : "forgotten";
}

/** When it falls below the cold line unless it is met again; Infinity for a note that does not age. */
export function forgottenAt(entry: Entry, policy: Policy): number {
  if (!ages(entry)) return Number.POSITIVE_INFINITY;
  return lastMet(entry) + Math.log2(strength(entry, policy) / policy.cold) * policy.halfLifeDays * DAY;
}

/** Forgotten, in a project whose switch "leave forgotten notes out" is on. A pin outranks the switch. */
export function isLeftOut(entry: Entry, policy: Policy, now: number): boolean {
  return policy.leaveForgottenOut && !entry.standing.pinned && forgottenAt(entry, policy) < now;
}
