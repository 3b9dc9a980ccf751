import { earlierThan } from "../log/state/chains.ts";
import type { Entry } from "../log/state/entry.ts";
import type { HostedView } from "./host.ts";
import { indexOf, type TextIndex } from "./index/text-index.ts";
import { hasModel } from "./meaning/chosen-model.ts";
import type { Patience } from "./meaning/sense.ts";
import { type Clause, clausesOf } from "./query/clauses.ts";
import { HitFilter } from "./query/filter.ts";
import { type Bounds, Matches } from "./query/matches.ts";
import { hasFilters, parseQuery, type Query } from "./query/query.ts";
import { Best, LOOKED_AT } from "./rank/best.ts";
import type { Joined } from "./rank/joined.ts";
import { rank } from "./rank/ranking.ts";

export interface Found extends Joined {
  earlier: Entry[];
}

export interface Findings {
  total: number;
  /** A pattern or filters alone give a list by time, and nothing is `ranked`. */
  hits: Found[];
  held: HitFilter["held"];
  clauses: Clause[];
  index: TextIndex;
}

export interface SearchOptions extends Bounds, Patience {
  limit: number;
  /** Also by meaning, if this device has a model. Without it, the answer is the same on every device. */
  meaning?: boolean;
  /** Only the person may ask for struck notes. */
  forPerson?: boolean;
}

/** The current notes that answer a query, best first. Nothing in the query can widen the reach. */
export async function search(view: HostedView, query: string, options: SearchOptions): Promise<Findings> {
  const parsed = parseQuery(query, view.day);
  const include = parsed.include.filter((what) => what !== "struck" || options.forPerson);
  return find(view, { ...parsed, include }, options);
}

/** As `search`, for the person, who may ask for struck notes. */
export async function find(view: HostedView, query: Query, options: SearchOptions): Promise<Findings> {
  const { state, host } = view;
  const { pattern } = query;
  const { limit } = options;
  const isMeant = options.meaning && !pattern && (await hasModel(view));
  const [index, scanned, join] = await Promise.all([
    indexOf(state),
    pattern && host?.platform.patterns().then(({ find }) => find(pattern, state.entries.table.textBlocks())),
    isMeant ? (await import("./rank/joined.ts")).joinerForQuery(view, query, options) : undefined,
  ]);
  const matches = new Matches(view, index, options, "tips");
  const listed = scanned ?? (asksOnlyForFilters(query) ? everyNote(matches) : undefined);
  const clauses = listed ? [listClause(listed, matches)] : clausesOf(query, matches);
  const filter = new HitFilter(matches, clauses, query);
  const worded = { matches, clauses, query, filter };
  const byWords: Joined[] = listed
    ? newest(filter.notes, matches, limit)
    : rank(worded, join ? Math.max(limit, LOOKED_AT) : limit).map((ranked) => ({ ...ranked, ranked }));
  const { hits, total } = join?.(byWords, worded) ?? { hits: byWords, total: filter.notes.length };
  const withEarlier = (hit: Joined): Found => ({
    ...hit,
    earlier: earlierThan(state, hit.entry).filter(({ seq }) => matches.admits(seq)),
  });
  return { total, hits: hits.slice(0, limit).map(withEarlier), held: filter.held, clauses, index };
}

function asksOnlyForFilters({ text, phrases, filters, include }: Query): boolean {
  return (hasFilters(filters) || include.length > 0) && text === "" && phrases.length === 0;
}

function everyNote({ columns }: Matches): Int32Array {
  return new Int32Array(columns.filled).map((_, seq) => seq);
}

function listClause(notes: Int32Array, matches: Matches): Clause {
  const bit = matches.close(matches.meet({ weight: 1, notes }));
  return { said: "", bit, rarity: 1, role: "word", ways: [] };
}

function newest(notes: Int32Array, matches: Matches, limit: number): Joined[] {
  const { entries } = matches.view.state;
  const best = new Best(entries, limit);
  const { times } = entries.table;
  for (let i = notes.length - 1; i >= 0; i--)
    if (times[notes[i]] >= best.floor) best.offer(notes[i], times[notes[i]]);
  return best.sorted().map(({ entry }) => ({ entry, score: 1 }));
}
