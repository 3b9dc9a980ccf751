/** The notes that a context would have drawn on, had the person or the lesson gate not held them back. */
import { type Entry, isCurrent, isListed } from "../log/state/entry.ts";
import { timelineOf } from "../log/state/timeline.ts";
import type { View } from "../log/state/view.ts";
import { isCandidate, mayReachAgents } from "../notes/visibility.ts";

export interface KeptBack {
  private: number;
  lessons: number;
  /** They need a newer release. */
  withheld: number;
  /** Newest first. */
  excluded: Entry[];
}

export function keptBack({ state, now }: View, project: string | null): KeptBack {
  const belongs = (entry: Entry): boolean =>
    [project, null].includes(entry.attributes.project) && isListed(entry) && !mayReachAgents(entry);
  const kept: KeptBack = { private: 0, lessons: 0, withheld: 0, excluded: [] };
  for (const entry of timelineOf(state, ["kept back", project], belongs).entries.toReversed()) {
    if (!isCurrent(entry, now)) continue;
    if (entry.attributes.private) kept.private++;
    else if (entry.standing.excluded) kept.excluded.push(entry);
    else if (isCandidate(entry)) kept.lessons++;
    else kept.withheld++;
  }
  return kept;
}
