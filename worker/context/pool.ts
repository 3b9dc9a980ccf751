/** What a context can draw on. Each list is kept ranked as the log changes, so asking costs what is taken from it. */

import { DAY, parseTime } from "../language/time.ts";
import { compareEntries, type Entry, isListed, lastMet } from "../log/state/entry.ts";
import { timelineOf } from "../log/state/timeline.ts";
import type { View } from "../log/state/view.ts";
import { policyOf } from "../salience/policy.ts";
import { ages, salience, strength } from "../salience/score.ts";
import { type Ranking, rankingOf } from "../tree/ranking.ts";
import { summarisedOf } from "../tree/summarised.ts";
import { sectionOf } from "./lines.ts";

const HAIR = 1e-9;

const LISTS = {
  rules: (entry: Entry) => entry.attributes.shelf === "rule",
  facts: (entry: Entry) => entry.attributes.shelf === "fact",
  state: (entry: Entry) => entry.attributes.shelf === "state",
  decisions: (entry: Entry) => entry.attributes.shelf === "journal" && sectionOf(entry) === "facts",
  pinned: (entry: Entry) => entry.standing.pinned,
};

export type ListName = keyof typeof LISTS;

/** The shareable notes of a project, and with a named one those without a project. */
export class Pool {
  /** The project's own first. */
  readonly projects: (string | null)[];

  constructor(
    readonly view: View,
    readonly project: string | null,
  ) {
    this.projects = project === null ? [null] : [project, null];
  }

  get size(): number {
    return this.projects.flatMap((key) => this.shelvesOf(key)).reduce((sum, shelf) => sum + shelf.count(), 0);
  }

  count(name: ListName): number {
    return this.projects.reduce((sum, key) => sum + this.list(name, key).count(), 0);
  }

  *all(): Generator<Entry> {
    for (const key of this.projects) for (const shelf of this.shelvesOf(key)) yield* shelf.best();
  }

  newest(project: string | null): Entry | undefined {
    return this.shelvesOf(project)
      .filter((shelf) => shelf.count() > 0)
      .map((shelf) => shelf.notes[shelf.trimmed(shelf.whole).end - 1])
      .sort(compareEntries)
      .at(-1);
  }

  /** Most salient first, as of the day's start: a context then stays the same all day. */
  *bySalience(names: ListName[], projects = this.projects): Generator<Entry> {
    const dayStart = parseTime(this.view.day);
    const streams = projects.flatMap((key) => {
      const policy = policyOf(this.view.state, key);
      return names.map((name) => {
        const rest = this.list(name, key).best();
        const next = (): { entry: Entry; score: number } | undefined => {
          const { value: entry } = rest.next();
          return entry && { entry, score: salience(entry, policy, dayStart) };
        };
        return { head: next(), next };
      });
    });
    for (;;) {
      const lead = streams.reduce((a, b) => ((b.head?.score ?? -1) > (a.head?.score ?? -1) ? b : a));
      if (!lead.head) return;
      yield lead.head.entry;
      lead.head = lead.next();
    }
  }

  /** Every shareable note is on exactly one of these. */
  private shelvesOf(project: string | null): Ranking[] {
    const names = ["rules", "state", "facts"] as const;
    return [...names.map((name) => this.list(name, project)), summarisedOf(this.view, project)];
  }

  private list(name: ListName, project: string | null): Ranking {
    const { state } = this.view;
    const policy = policyOf(state, project);
    const timeline = timelineOf(
      state,
      ["context", name, project],
      (entry) => entry.attributes.project === project && isListed(entry) && LISTS[name](entry),
    );
    const rankOf = (entry: Entry): number => {
      // All notes fade at one rate, so the logarithm of the score at any fixed time gives their order for ever.
      const freshness = ages(entry) ? lastMet(entry) / (policy.halfLifeDays * DAY) : 0;
      // Among equals the later note wins, but a file says first what matters most.
      const placeInFile = entry.attributes.imported ? entry.n * HAIR : 0;
      return Math.log2(strength(entry, policy)) + freshness - placeInFile;
    };
    return rankingOf(this.view, timeline, { name: `${policy.name} ${policy.halfLifeDays}`, rankOf });
  }
}
