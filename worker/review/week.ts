/** What happened to the notebook in the last seven days. */

import { DAY } from "../language/time.ts";
import { stillHeld } from "../log/state/entries.ts";
import { compareEntries, type Entry, expiryOf, isCurrent, lastMet } from "../log/state/entry.ts";
import type { View } from "../log/state/view.ts";
import { isCandidate, lessonProgress } from "../notes/lessons.ts";
import type { Note } from "../notes/note.ts";
import { presenter } from "../notes/present.ts";
import { eachNote, struckAt, type TierCounts, tiersOverTime } from "../salience/history.ts";
import { policyFinder } from "../salience/policy.ts";
import { forgottenAt, strength } from "../salience/score.ts";

const WEEK = 7 * DAY;
const WEEKS_CHARTED = 12;
const HIGHLIGHTS = 3;
const CANDIDATES_LISTED = 20;

export interface Week {
  counts: Record<"added" | "struck" | "metAgain" | "faded" | "expired", number>;
  /** The strongest of the week's notes that still hold, oldest first. */
  highlights: Note[];
  /** The candidates closest to the gate, and how many there are. */
  candidates: Note[];
  candidateCount: number;
  /** A point a week; the last is now. */
  tiers: { time: number; counts: TierCounts }[];
}

export async function weekOf(view: View, project: string | null | undefined): Promise<Week> {
  const { state, now } = view;
  const policyOf = policyFinder(state);
  const isRecent = (time: number): boolean => time > now - WEEK && time <= now;
  const weight = (entry: Entry): number => strength(entry, policyOf(entry.attributes.project));
  const stronger = (a: Entry, b: Entry): number => weight(b) - weight(a) || compareEntries(b, a);
  const counts = { added: 0, struck: 0, metAgain: 0, faded: 0, expired: 0 };
  let candidates: Entry[] = [];
  let highlights: Entry[] = [];

  await eachNote(state, project, (entry) => {
    // Commits in one millisecond are dated a little ahead of the clock.
    const past = (time: number): boolean => isRecent(Math.min(time, now));
    if (past(entry.written)) counts.added++;
    if (entry.replaced || entry.standing.retracted) {
      if (past(struckAt(state, entry))) counts.struck++;
      return;
    }
    if (isRecent(expiryOf(entry))) counts.expired++;
    if (!isCurrent(entry, now)) return;
    if (lastMet(entry) > entry.time && past(lastMet(entry))) counts.metAgain++;
    if (isRecent(forgottenAt(entry, policyOf(entry.attributes.project)))) counts.faded++;
    if (isCandidate(entry)) candidates.push(entry);
    else if (
      past(entry.time) &&
      (highlights.length < HIGHLIGHTS || stronger(entry, highlights[HIGHLIGHTS - 1]) < 0)
    )
      highlights = [...highlights, entry].sort(stronger).slice(0, HIGHLIGHTS);
  });

  const times = Array.from({ length: WEEKS_CHARTED }, (_, week) => now - (WEEKS_CHARTED - 1 - week) * WEEK);
  const tiers = await tiersOverTime(view, project, times);
  highlights = stillHeld(state.entries, highlights);
  candidates = stillHeld(state.entries, candidates);
  const signals = new Map(candidates.map((entry) => [entry, lessonProgress(entry, now).signals]));
  candidates.sort((a, b) => (signals.get(b) ?? 0) - (signals.get(a) ?? 0) || compareEntries(b, a));
  return {
    counts,
    highlights: highlights.sort(compareEntries).map(presenter(view)),
    candidates: candidates.slice(0, CANDIDATES_LISTED).map(presenter(view)),
    candidateCount: candidates.length,
    tiers: times.map((time, week) => ({ time, counts: tiers[week] })),
  };
}
