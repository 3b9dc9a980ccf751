/** The notes that a context would have drawn on, had the person or the lesson gate not held them back. */
import { type Entry, isCurrent, isListed } from "../log/state/entry.ts";
import { projectKeys, tallyOf } from "../log/state/projects.ts";
import { timelineOf } from "../log/state/timeline.ts";
import type { View } from "../log/state/view.ts";
import { audienceOf, isInReach, maySee, type Reach } from "../notes/audience.ts";

export interface KeptBack {
  private: number;
  lessons: number;
  /** They wait for the person: a likely secret, or a correction to a private note. */
  held: number;
  /** Notes without a project that are no rules, where a project gets only the rules. */
  personal: number;
  /** Those of other projects. */
  elsewhere: number;
  /** They need a newer release. */
  withheld: number;
  /** Newest first. */
  excluded: Entry[];
}

const COUNTED_AS: Record<string, "private" | "lessons" | "withheld"> = {
  private: "private",
  proposed: "lessons",
  newer: "withheld",
};

export function keptBack({ state, now }: View, reach: Reach): KeptBack {
  const belongs = (entry: Entry): boolean =>
    [reach.project, null].includes(entry.attributes.project) && isListed(entry) && !maySee(reach, entry);
  const others = projectKeys(state).filter((key) => key !== reach.project);
  const elsewhere = others.reduce((sum, key) => sum + tallyOf(state, key).standing, 0);
  const kept = { elsewhere, private: 0, lessons: 0, held: 0, personal: 0, withheld: 0 };
  const excluded: Entry[] = [];
  const { entries } = timelineOf(state, ["kept back", reach.project, String(reach.onlyRules)], belongs);
  for (const entry of entries.slice().reverse()) {
    if (!isCurrent(entry, now)) continue;
    const audience = audienceOf(entry);
    if (!isInReach(reach, entry)) kept.personal++;
    else if (audience === "excluded") excluded.push(entry);
    else kept[COUNTED_AS[audience] ?? "held"]++;
  }
  return { ...kept, excluded };
}
