import type { Entry } from "../log/state/entry.ts";
import { journalOf } from "../log/state/timeline.ts";
import type { View } from "../log/state/view.ts";
import { namedPolicy } from "../salience/policy.ts";
import { strength } from "../salience/score.ts";
import { idHash, type Order, type Ranking, rankingOf } from "./ranking.ts";

const BALANCED = namedPolicy("balanced");
const PLAIN_STRENGTH = Math.log(3) * BALANCED.kinds.observation;

/** Weighty notes first. Among equals the id decides, which spreads the choice over the whole block. */
const BY_WEIGHT: Order = {
  name: "weight",
  rankOf: (entry) =>
    entry.attributes.shelf === "journal" ? Math.log(weightOf(entry)) + idHash(entry) / 2 ** 33 : undefined,
};

/** The shareable journal notes, of which alone summaries may speak, at their positions in the project's tree. */
export function summarisedOf(view: Omit<View, "day">, project: string | null): Ranking {
  return rankingOf(view, journalOf(view.state, project), BY_WEIGHT);
}

/** How much its kind, importance and repeats make a note count, against a plain observation. */
export function weightOf(entry: Entry): number {
  return strength(entry, BALANCED) / PLAIN_STRENGTH;
}
