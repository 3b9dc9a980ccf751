import { earlierThan } from "../log/state/chains.ts";
import type { Entry } from "../log/state/entry.ts";
import type { HostedView } from "./host.ts";
import { indexOf, type TextIndex } from "./index/text-index.ts";
import { chosenModel } from "./meaning/chosen-model.ts";
import type { Patience } from "./meaning/sense.ts";
import { type Clause, clausesOf } from "./query/clauses.ts";
import { HitFilter } from "./query/filter.ts";
import { type Bounds, Matches } from "./query/matches.ts";
import { parseQuery, type Query } from "./query/query.ts";
import { Best, LOOKED_AT } from "./rank/best.ts";
import type { Joined, joinMeaning, WordSearch } from "./rank/joined.ts";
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
}

/** The current notes that answer a query, best first. Nothing in the query can widen the reach. */
export async function search(view: HostedView, query: string, options: SearchOptions): Promise<Findings> {
  const parsed = parseQuery(query, view.day);
  return find(view, { ...parsed, include: parsed.include.filter((what) => what !== "struck") }, options);
}

/** As `search`, for the person, who may ask for struck notes. */
export async function find(view: HostedView, query: Query, options: SearchOptions): Promise<Findings> {
  const { state, host } = view;
  const { pattern } = query;
  const { limit } = options;
  const [index, scanned, join] = await Promise.all([
    indexOf(state),
    pattern && host?.platform.patterns().then(({ find }) => find(pattern, state.entries.table.textBlocks())),
    options.meaning ? joinerFor(view, query, options) : undefined,
  ]);
  const matches = new Matches(view, index, options, "tips");
  const listed = scanned ?? (asksOnlyForFilters(query) ? everyNote(matches) : undefined);
  const clauses = listed ? [listClause(listed, matches)] : clausesOf(query, matches);
  const filter = new HitFilter(matches, clauses, query);
  const byWords: Joined[] = listed
    ? newest(filter.notes, matches, limit)
    : rank(matches, clauses, query, filter, join ? Math.max(limit, LOOKED_AT) : limit).map((ranked) => ({
        ...ranked,
        ranked,
      }));
  const { hits, total } = join?.(byWords, { matches, clauses, query, filter }) ?? {
    hits: byWords,
    total: filter.notes.length,
  };
  const withEarlier = (hit: Joined): Found => ({
    ...hit,
    earlier: earlierThan(state, hit.entry).filter(({ seq }) => matches.admits(seq)),
  });
  return { total, hits: hits.slice(0, limit).map(withEarlier), held: filter.held, clauses, index };
}

/** Undefined where words must do. The code for meaning loads only where there is a model. */
async function joinerFor(view: HostedView, query: Query, patience: Patience): Promise<Joiner | undefined> {
  const { state, host } = view;
  if (query.pattern || !host || !(await chosenModel(host.platform))) return undefined;
  const [{ senseOf }, { wordingsOfQuery }, { joinMeaning }] = await Promise.all([
    import("./meaning/sense.ts"),
    import("./meaning/wordings.ts"),
    import("./rank/joined.ts"),
  ]);
  const wordings = wordingsOfQuery(query, await indexOf(state), state.entries.length);
  const sense = wordings.length > 0 ? await senseOf(view, wordings, patience) : undefined;
  return sense && ((byWords, search) => joinMeaning(sense, byWords, search));
}

type Joiner = (byWords: Joined[], search: WordSearch) => ReturnType<typeof joinMeaning>;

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

function newest(notes: Int32Array, matches: Matches, limit: number): Joined[] {
  const { entries } = matches.view.state;
  const best = new Best(entries, limit);
  const { times } = entries.table;
  for (let i = notes.length - 1; i >= 0; i--)
    if (times[notes[i]] >= best.floor) best.offer(notes[i], times[notes[i]]);
  return best.sorted().map(({ entry }) => ({ entry, score: 1 }));
}
