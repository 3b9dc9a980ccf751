/** Searching, for scripts and for the screen. */

import { chainOf } from "../log/state/chains.ts";
import { isConfidential } from "../notes/audience.ts";
import { presenter } from "../notes/present.ts";
import type { Range } from "../platform/ports.ts";
import type { Hit } from "../search/hit.ts";
import { nearest } from "../search/nearest.ts";
import { parseQuery } from "../search/query/query.ts";
import { Explainer, type Reason } from "../search/rank/explain.ts";
import { find } from "../search/search.ts";
import { read } from "./call.ts";
import { count, flag, maybe, options, SCOPE, text } from "./schemas.ts";

const DEFAULT_LIMIT = 50;
const EARLIER_SHOWN = 20;
const ASKING = { ...SCOPE, limit: maybe(count("limit", 0)) };

export interface ExplainedHit extends Hit {
  /** Itself and all that it replaced, of which `earlier` has the latest. */
  versions: number;
  /** What matched, by the id of the note or of an earlier version. */
  ranges: Record<string, Range[]>;
  /** Empty in a list by time. */
  reasons: Reason[];
}

export interface Results {
  total: number;
  hits: ExplainedHit[];
  /** Matches that `include:struck` and `include:forgotten` would add. */
  held: { struck: number; forgotten: number };
  /** The words of the query that were taken for typos. */
  misspelt: string[];
}

export const calls = {
  recall: read([text("query"), options(ASKING)], async (core, typed, { limit = DEFAULT_LIMIT, ...scope }) => {
    const { view, project, includePrivate } = await core.forReading(scope, { eager: true });
    const query = parseQuery(typed, view.day);
    const { total, hits } = await find(view, query, { project, includePrivate, limit, meaning: true });
    const present = presenter(view);
    return {
      total,
      hits: hits.map(({ entry, earlier }) => ({ note: present(entry), earlier: earlier.map(present) })),
    };
  }),

  /** As recall for someone who is typing, with what matched and why. project: in the query outranks the scope. */
  search: read([text("query"), options(ASKING)], async (core, typed, { limit = DEFAULT_LIMIT, ...scope }) => {
    const { view, project, includePrivate } = await core.scoped(scope, { eager: true });
    const query = parseQuery(typed, view.day);
    const reach = { project: query.filters.projects.length > 0 ? undefined : project, includePrivate };
    const findings = await find(view, query, { ...reach, limit, meaning: true, typing: true });
    const hits = findings.hits.map((hit) => ({
      ...hit,
      versions: hit.earlier.length + 1,
      earlier: hit.earlier.slice(-EARLIER_SHOWN),
    }));
    const shown = hits.flatMap(({ entry, earlier }) => [entry, ...earlier]);
    const explainer = new Explainer(findings);
    const texts = shown.map(({ text }) => text);
    const marked = query.pattern
      ? await (await core.platform.patterns()).ranges(query.pattern, texts)
      : shown.map((entry) => explainer.rangesIn(entry));
    const ranges = new Map(shown.map((entry, i) => [entry, marked[i]]));
    const present = presenter(view);
    return {
      total: findings.total,
      held: findings.held,
      misspelt: findings.clauses.filter((clause) => clause.isGuess).map(({ said }) => said),
      hits: hits.map((hit) => ({
        note: present(hit.entry),
        earlier: hit.earlier.map(present),
        versions: hit.versions,
        ranges: Object.fromEntries(
          [hit.entry, ...hit.earlier].map((entry) => [entry.id, ranges.get(entry) ?? []]),
        ),
        reasons: explainer.reasonsFor(
          hit,
          chainOf(view.state, hit.entry).filter((entry) => includePrivate || !isConfidential(entry)),
        ),
      })),
    } satisfies Results;
  }),

  nearest: read(
    [
      text("text"),
      options({ ...ASKING, alsoWithoutProject: flag("alsoWithoutProject"), typing: flag("typing") }),
    ],
    async (core, said, o) => {
      const { view, ...reach } = await core.forReading(o, { eager: true });
      const present = presenter(view);
      return (await nearest(view, said, { ...o, ...reach })).map((entry) => ({ note: present(entry) }));
    },
  ),
};
