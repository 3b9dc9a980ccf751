/** What a context can draw on. Each list is kept ranked as the log changes, so asking costs what is taken from it. */

import { DAY, parseTime } from "../language/time.ts";
import { isImport } from "../log/format/attributes.ts";
import { compareEntries, type Entry, isListed, lastMet, STATE_EXPIRES_AFTER } from "../log/state/entry.ts";
import { timelineOf } from "../log/state/timeline.ts";
import type { View } from "../log/state/view.ts";
import { isInReach, type Reach } from "../notes/audience.ts";
import { isGuess } from "../notes/lessons.ts";
import { policyOf } from "../salience/policy.ts";
import { ages, salience, strength } from "../salience/score.ts";
import { type Ranking, rankingOf } from "../tree/ranking.ts";
import { summarisedOf } from "../tree/summarised.ts";
import { sectionOf } from "./lines.ts";

const HAIR = 1e-9;

const LISTS = {
  rules: isPersonsRule,
  agentsRules: (entry: Entry) =>
    entry.attributes.shelf === "rule" && !isPersonsRule(entry) && !isImported(entry),
  importedRules: (entry: Entry) =>
    entry.attributes.shelf === "rule" && !isPersonsRule(entry) && isImported(entry),
  facts: (entry: Entry) => entry.attributes.shelf === "fact" && !isImported(entry),
  importedFacts: (entry: Entry) => entry.attributes.shelf === "fact" && isImported(entry),
  state: (entry: Entry) => entry.attributes.shelf === "state",
  decisions: (entry: Entry) => entry.attributes.shelf === "journal" && sectionOf(entry) === "facts",
  pinned: (entry: Entry) => entry.standing.pinned,
  pinnedRules: (entry: Entry) => entry.standing.pinned && entry.attributes.shelf === "rule",
};

export type ListName = keyof typeof LISTS;

export const RULES: ListName[] = ["rules", "agentsRules", "importedRules"];
/** Every note off the journal is on exactly one of these. */
export const SHELVED: ListName[] = [...RULES, "state", "facts", "importedFacts"];

/** The projects whose every shelf is in reach, the reach's own first. */
export function journalsIn({ project, onlyRules }: Reach): (string | null)[] {
  return [...new Set([project, null])].filter((key) => key !== null || !onlyRules);
}

/** The shareable notes in a reach. */
export class Pool {
  /** The reach's own first. */
  readonly projects: (string | null)[];
  readonly journals: (string | null)[];

  constructor(
    readonly view: View,
    readonly reach: Reach,
  ) {
    this.projects = [...new Set([reach.project, reach.around ?? null, null])];
    this.journals = journalsIn(reach);
  }

  get size(): number {
    return total(this.projects.flatMap((key) => this.shelvesOf(key)));
  }

  count(names: ListName[]): number {
    return total(this.projects.flatMap((key) => this.lists(names, key)));
  }

  *all(): Generator<Entry> {
    for (const key of this.projects) for (const shelf of this.shelvesOf(key)) yield* shelf.best();
  }

  newest(project: string | null): Entry | undefined {
    return this.shelvesOf(project)
      .filter((shelf) => shelf.count() > 0)
      .map((shelf) => shelf.notes.at(shelf.trimmed(shelf.whole).end - 1))
      .sort(compareEntries)
      .at(-1);
  }

  /** Most salient first, as of the day's start: a context then stays the same all day. */
  *bySalience(names: ListName[], projects = this.projects): Generator<Entry> {
    const dayStart = parseTime(this.view.day);
    const streams = projects.flatMap((key) => {
      const policy = policyOf(this.view.state, key);
      return this.lists(names, key).map((list) => {
        const rest = list.best();
        const next = (): { entry: Entry; score: number } | undefined => {
          const { value: entry } = rest.next();
          return entry && { entry, score: salience(entry, policy, dayStart) };
        };
        return { head: next(), next };
      });
    });
    while (streams.length > 0) {
      const lead = streams.reduce((a, b) => ((b.head?.score ?? -1) > (a.head?.score ?? -1) ? b : a));
      if (!lead.head) return;
      yield lead.head.entry;
      lead.head = lead.next();
    }
  }

  /** Nobody has touched it for so long that it is only counted. */
  isOldTask = (entry: Entry): boolean =>
    entry.attributes.shelf === "state" &&
    !entry.standing.pinned &&
    this.view.now - lastMet(entry) > STATE_EXPIRES_AFTER;

  /** Every shareable note is on exactly one of these. */
  private shelvesOf(project: string | null): Ranking[] {
    const journal = this.journals.includes(project) ? [summarisedOf(this.view, project)] : [];
    return [...this.lists(SHELVED, project), ...journal];
  }

  private lists(names: ListName[], project: string | null): Ranking[] {
    const inReach = this.journals.includes(project)
      ? names
      : names.flatMap((name): ListName[] =>
          name === "pinned" ? ["pinnedRules"] : RULES.includes(name) ? [name] : [],
        );
    return inReach.map((name) => this.list(name, project));
  }

  private list(name: ListName, project: string | null): Ranking {
    const { state } = this.view;
    const policy = policyOf(state, project);
    // Only the rules without a project differ between the agents that get them.
    const reach = {
      project: RULES.includes(name) || name.startsWith("pinned") ? this.reach.project : project,
      onlyRules: false,
      around: this.reach.around,
    };
    const timeline = timelineOf(
      state,
      ["context", name, project, reach.project === project],
      (entry) =>
        entry.attributes.project === project &&
        isListed(entry) &&
        LISTS[name](entry) &&
        isInReach(reach, entry),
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

/** The person typed, stated or confirmed it. */
function isPersonsRule(entry: Entry): boolean {
  const { shelf, basis, by, via } = entry.attributes;
  if (shelf !== "rule") return false;
  return (
    entry.standing.confirmed ||
    (!isImported(entry) && (basis === "stated" || !(by || via === "chat" || isGuess(entry))))
  );
}

function isImported({ attributes: { imported, via } }: Entry): boolean {
  return imported || isImport(via);
}

function total(lists: Ranking[]): number {
  return lists.reduce((sum, list) => sum + list.count(), 0);
}
