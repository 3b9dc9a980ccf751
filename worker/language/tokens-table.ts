/**
 * The o200k vocabulary as one typed array, which a process reads from the cache without parsing it.
 * It keeps hashes and no words. A slot has two numbers: 32 bits of hash, then 14 more beside the token's rank.
 */

const RANK_BITS = 18;
const SLOTS = 2 ** RANK_BITS;
const RANK_MASK = SLOTS - 1;

export const NO_TOKEN = Number.POSITIVE_INFINITY;

export interface Encoding {
  table: Uint32Array;
  /** It cuts a text into the pieces within which tokens lie. */
  pattern: [source: string, flags: string];
}

export async function buildEncoding(): Promise<Encoding> {
  const [{ default: vocabulary }, { O200K_TOKEN_SPLIT_REGEX: pieces }] = await Promise.all([
    import("gpt-tokenizer/bpeRanks/o200k_base"),
    import("gpt-tokenizer/encodingParams/constants"),
  ]);
  const table = new Uint32Array(2 * SLOTS);
  const [encoder, buffer] = [new TextEncoder(), new Uint8Array(1024)];
  vocabulary.forEach((token, rank) => {
    if (typeof token === "string") rankOf(table, buffer, 0, encoder.encodeInto(token, buffer).written, rank);
    else rankOf(table, token, 0, token.length, rank);
  });
  return { table, pattern: [pieces.source, pieces.flags] };
}

export function isEncoding(value: unknown): value is Encoding {
  const { table, pattern } = (value ?? {}) as Partial<Encoding>;
  return table instanceof Uint32Array && table.length === 2 * SLOTS && Array.isArray(pattern);
}

/** The rank of the token that these bytes spell. With `entering`, a new token is entered under that rank. */
export function rankOf(
  table: Uint32Array,
  bytes: ArrayLike<number>,
  start: number,
  end: number,
  entering?: number,
): number {
  let place = 1;
  let check = 1;
  for (let at = start; at < end; at++) {
    place = Math.imul(place ^ (place >>> 15), 0x85ebca6b) + bytes[at] + 1;
    check = Math.imul(check ^ (check >>> 13), 0xc2b2ae35) + bytes[at] + 1;
  }
  place = Math.imul(place ^ (place >>> 15), 0x9e3779b1);
  const upper = place << RANK_BITS;
  let slot = place >>> (32 - RANK_BITS);
  for (let held = table[2 * slot + 1]; held !== 0; held = table[2 * slot + 1]) {
    if (table[2 * slot] === check >>> 0 && (held & ~RANK_MASK) === upper) return (held & RANK_MASK) - 1;
    slot = (slot + 1) & RANK_MASK;
  }
  if (entering !== undefined) {
    table[2 * slot] = check;
    table[2 * slot + 1] = upper | (entering + 1);
  }
  return NO_TOKEN;
}
