/** Counts o200k tokens exactly. `<|endoftext|>` in a note is plain text. */

import type { KeyValues } from "../platform/ports.ts";
import { buildEncoding, isEncoding, NO_TOKEN, rankOf } from "./tokens-table.ts";

export type TokenCounter = (text: string) => number;

const CACHE_KEY = "o200k-1";
const PIECES_REMEMBERED = 50_000;

/** The encoding's pattern of pieces takes long to compile. For text of ASCII and these signs, this one does the same. */
const BEYOND_PLAIN = /[^\t-~…“”‘’–—]/;
const PLAIN_PIECE =
  /[^\r\nA-Za-z\d]?(?:[A-Z]*[a-z]+|[A-Z]+)(?:'(?:[sSdDmMtT]|[lL]{2}|[vVrR][eE]))?|\d{1,3}| ?[^\sA-Za-z\d]+[\r\n/]*|\s*[\r\n]+|\s+(?!\S)|\s+/g;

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
  const cached = await cache?.get(CACHE_KEY).catch(() => undefined);
  const encoding = isEncoding(cached) ? cached : await buildEncoding();
  if (encoding !== cached) await cache?.set(CACHE_KEY, encoding).catch(() => {});
  const { table, pattern } = encoding;
  let anyPiece: RegExp | undefined;
  const [counts, encoder] = [new Map<string, number>(), new TextEncoder()];
  return (text) => {
    if (counts.size > PIECES_REMEMBERED) counts.clear();
    let [sum, pieces] = [0, PLAIN_PIECE];
    if (BEYOND_PLAIN.test(text)) {
      anyPiece ??= new RegExp(...pattern);
      pieces = anyPiece;
    }
    for (const piece of text.match(pieces) ?? []) {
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
