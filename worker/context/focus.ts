import type { Entry } from "../log/state/entry.ts";
import type { View } from "../log/state/view.ts";
import { mayBeTold, maySee, type Reach } from "../notes/audience.ts";

/** A match is strong if it scores this share of the best one. */
const STRONG_MATCH = 0.3;
const TOKENS_PER_MATCH = 10;

/** The notes that match what a chat is about, best first. */
export interface Focus {
  strong: Entry[];
  weak: Entry[];
}

/** By words alone, so that a context is the same with and without a model. A replaced note finds what replaced it. */
export async function focusOf(view: View, reach: Reach, query: string, tokens: number): Promise<Focus> {
  if (query.trim() === "") return { strong: [], weak: [] };
  const { search } = await import("../search/search.ts");
  const { hits } = await search(view, query, {
    project: reach.project,
    alsoWithoutProject: true,
    includePrivate: false,
    accepts: (entry) => maySee(reach, entry),
    limit: Math.ceil(tokens / TOKENS_PER_MATCH),
  });
  // The log may have changed while the search ran.
  const found = hits.filter(
    ({ entry }) => view.state.get(entry.id) === entry && mayBeTold(reach, entry, view.now),
  );
  const least = STRONG_MATCH * (found[0]?.score ?? 0);
  // The agent may well believe the replaced note, so its replacement goes before any other match.
  const corrects = found.filter(({ earlier, score }) => earlier.length > 0 && score >= least * STRONG_MATCH);
  const strong = new Set([...found.slice(0, 1), ...corrects, ...found.filter(({ score }) => score >= least)]);
  return {
    strong: [...strong].map(({ entry }) => entry),
    weak: found.filter((hit) => !strong.has(hit)).map(({ entry }) => entry),
  };
}
