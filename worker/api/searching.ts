/** The calls of recall.ts, which loads this on demand. */

import { chainOf } from "../log/state/chains.ts";
import type { Scope } from "../notes/note.ts";
import { presenter } from "../notes/present.ts";
import type { Hit } from "../search/hit.ts";
import { expectSnapshot } from "../search/index/snapshot.ts";
import { rangesOfPattern } from "../search/query/patterns.ts";
import { parseQuery } from "../search/query/query.ts";
import { Explainer } from "../search/rank/explain.ts";
import { find } from "../search/search.ts";
import { checkedCount, checkedOptions, checkedString } from "./checks.ts";
import type { Core, Scoped } from "./core.ts";
import type { Results } from "./recall.ts";

const DEFAULT_LIMIT = 50;

export async function recall(
  core: Core,
  typed: string,
  options?: Scope & { limit?: number },
): Promise<{ total: number; hits: Hit[] }> {
  const limit = checkedCount("limit", checkedOptions(options).limit ?? DEFAULT_LIMIT, 0);
  const { view, project, includePrivate } = await scopedForSearch(core, options);
  const query = parseQuery(checkedString("query", typed), view.day);
  const { total, hits } = await find(view, query, { project, includePrivate, limit });
  const present = presenter(view);
  return {
    total,
    hits: hits.map(({ entry, earlier }) => ({ note: present(entry), earlier: earlier.map(present) })),
  };
}

export async function explainedSearch(
  core: Core,
  typed: string,
  { limit, ...scope }: Scope & { limit: number },
): Promise<Results> {
  const { view, project, includePrivate } = await scopedForSearch(core, scope);
  const query = parseQuery(typed, view.day);
  const reach = { project: query.filters.projects.length > 0 ? undefined : project, includePrivate };
  const findings = await find(view, query, { ...reach, limit });
  const { hits } = findings;
  const shown = hits.flatMap(({ entry, earlier }) => [entry, ...earlier]);
  const explainer = new Explainer(findings);
  const texts = shown.map(({ text }) => text);
  const marked = query.pattern
    ? await rangesOfPattern(query.pattern, texts, view.state)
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
      ranges: Object.fromEntries(
        [hit.entry, ...hit.earlier].map((entry) => [entry.id, ranges.get(entry) ?? []]),
      ),
      reasons: explainer.reasonsFor(
        hit,
        chainOf(view.state, hit.entry).filter(({ attributes }) => includePrivate || !attributes.private),
      ),
    })),
  };
}

function scopedForSearch(core: Core, scope?: Scope): Promise<Scoped> {
  if (!core.isOpen) expectSnapshot(core.ledger.store.cache);
  return core.scoped(scope, { eager: true });
}
