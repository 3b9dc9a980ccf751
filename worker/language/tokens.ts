/** Counts o200k tokens exactly. `<|endoftext|>` in a note is plain text. */

import type { KeyValues } from "../platform/ports.ts";
import { buildTable, isTable, NO_TOKEN, rankOf } from "./tokens-table.ts";

export type TokenCounter = (text: string) => number;

const CACHE_KEY = "o200k-table-1";
const PIECES_REMEMBERED = 50_000;

let loading: Promise<TokenCounter> | undefined;

/** Loading the vocabulary takes longer than a whole command may, so a table of it is kept in the cache. */
export function tokenCounter(cache?: KeyValues): Promise<TokenCounter> {
  loading ??= loadCounter(cache).catch((error) => {
    loading = undefined;
    throw error;
  });
  return loading;
}

export async function loadCounter(cache?: KeyValues): Promise<TokenCounter> {
  const [{ O200K_TOKEN_SPLIT_REGEX: piecePattern }, cached] = await Promise.all([
    import("gpt-tokenizer/encodingParams/constants"),
    cache?.get(CACHE_KEY).catch(() => undefined),
  ]);
  const table = isTable(cached) ? cached : await buildTable();
  if (table !== cached) await cache?.set(CACHE_KEY, table).catch(() => {});
  const [counts, encoder] = [new Map<string, number>(), new TextEncoder()];
  return (text) => {
    if (counts.size > PIECES_REMEMBERED) counts.clear();
    let sum = 0;
    for (const piece of text.match(piecePattern) ?? []) {
      let count = counts.get(piece);
      if (count === undefined) {
        count = tokensIn(table, encoder.encode(piece));
        counts.set(piece, count);
      }
      sum += count;
    }
    return sum;
  };
}

/** Byte-pair encoding: the two neighbours that make the lowest-ranked token are joined, until none make one. */
function tokensIn(table: Uint32Array, bytes: Uint8Array): number {
  if (rankOf(table, bytes, 0, bytes.length) !== NO_TOKEN) return 1;
  const cuts = [...bytes.keys(), bytes.length];
  const joined = (at: number): number =>
    at + 2 < cuts.length ? rankOf(table, bytes, cuts[at], cuts[at + 2]) : NO_TOKEN;
  const ranks = cuts.map((_, at) => joined(at));
  for (;;) {
    let best = 0;
    for (let at = 1; at < ranks.length; at++) if (ranks[at] < ranks[best]) best = at;
    if (ranks[best] === NO_TOKEN) return cuts.length - 1;
    cuts.splice(best + 1, 1);
    ranks.splice(best + 1, 1);
    ranks[best] = joined(best);
    if (best > 0) ranks[best - 1] = joined(best - 1);
  }
}
