import { earlierThan } from "../log/state/chains.ts";
import type { Entry } from "../log/state/entry.ts";
import type { View } from "../log/state/view.ts";
import { hostOf } from "./host.ts";
import { indexOf, type TextIndex } from "./index/text-index.ts";
import { type Clause, clausesOf } from "./query/clauses.ts";
import { HitFilter } from "./query/filter.ts";
import { Matches, type Reach } from "./query/matches.ts";
import { parseQuery, type Query } from "./query/query.ts";
import { Best } from "./rank/best.ts";
import { type Ranked, rank } from "./rank/ranking.ts";

export interface Found {
  entry: Entry;
  earlier: Entry[];
  score: number;
  /** How the score came about. A pattern or filters alone give a list by time, and none. */
  ranked?: Ranked;
}

export interface Findings {
  total: number;
  hits: Found[];
  held: HitFilter["held"];
  clauses: Clause[];
  index: TextIndex;
}

/** The current notes that answer a query, best first. Nothing in the query can widen the reach. */
export async function search(
  view: View,
  query: string,
  options: Reach & { limit: number },
): Promise<Findings> {
  const parsed = parseQuery(query, view.day);
  return find(view, { ...parsed, include: parsed.include.filter((what) => what !== "struck") }, options);
}

/** As `search`, for the person, who may ask for struck notes. */
export async function find(view: View, query: Query, options: Reach & { limit: number }): Promise<Findings> {
  const { state } = view;
  const { pattern } = query;
  const [index, scanned] = await Promise.all([
    indexOf(state),
    pattern &&
      hostOf(state)
        .platform.patterns()
        .then(({ find }) => find(pattern, (state.present ?? state).entries)),
  ]);
  const matches = new Matches(view, index, options, "tips");
  const listed = scanned ?? (asksOnlyForFilters(query) ? everyNote(matches) : undefined);
  const clauses = listed ? [listClause(listed, matches)] : clausesOf(query, matches);
  const filter = new HitFilter(matches, clauses, query);
  const best: Omit<Found, "earlier">[] = listed
    ? newest(filter.notes, matches, options.limit)
    : rank(matches, clauses, query, filter, options.limit).map((ranked) => ({ ...ranked, ranked }));
  const hits = best.map(({ entry, score, ranked }) => ({
    entry,
    score,
    ranked,
    earlier: earlierThan(state, entry).filter(({ seq }) => matches.admits(seq)),
  }));
  return { total: filter.notes.length, hits, held: filter.held, clauses, index };
}

function asksOnlyForFilters({ text, phrases, filters, include }: Query): boolean {
  const { projects, shelves, kinds, days } = filters;
  const isFiltered =
    projects.length + shelves.length + kinds.length + include.length > 0 || days !== undefined;
  return isFiltered && text === "" && phrases.length === 0;
}

function everyNote({ columns }: Matches): Int32Array {
  return new Int32Array(columns.filled).map((_, seq) => seq);
}

function listClause(notes: Int32Array, matches: Matches): Clause {
  return {
    said: "",
    bit: matches.close(matches.meet({ weight: 1, notes })),
    rarity: 1,
    role: "word",
    ways: [],
  };
}

function newest(notes: Int32Array, matches: Matches, limit: number): Omit<Found, "earlier">[] {
  const best = new Best(Math.max(1, limit));
  for (let i = notes.length - 1; i >= 0; i--) {
    if (matches.columns.lastMet[notes[i]] < best.floor) continue;
    const entry = matches.entry(notes[i]);
    best.offer(entry, entry.time);
  }
  return best
    .sorted()
    .slice(0, limit)
    .map(({ entry }) => ({ entry, score: 1 }));
}
