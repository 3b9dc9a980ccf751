/** The index in the store's cache. Whatever is wrong with it, the index is built anew. */

import { breathe } from "../../jobs/slices.ts";
import { fnvStep } from "../../language/fnv.ts";
import type { State } from "../../log/state/state.ts";
import type { KeyValues, Platform } from "../../platform/ports.ts";
import type { Host } from "../host.ts";
import { FEWEST_SAVED } from "./upkeep.ts";
import type { SavedVocabulary } from "./vocabulary.ts";

const HEAD = "index";
/** Chromium moves values over 64 KiB into side files, which disk cleaners have deleted. */
const PIECE_BYTES = 60_000;
const PIECES_AT_ONCE = 32;

/** The index of the first `lengths.length` entries. */
export interface Snapshot extends SavedVocabulary {
  pool: Uint8Array;
  lists: Int32Array;
  lengths: Uint16Array;
  /** Each unseated term, once for each time. */
  unseated: Int32Array;
}

interface Head {
  /** Another build may read words differently. */
  build: string;
  count: number;
  /** Of the entries that were indexed, in their order. */
  fingerprint: number;
  /** In bytes, of the parts that lie end to end in the pieces. */
  sizes: number[];
  /** One for each piece: two tabs may save at once, and a tab may close half way. */
  checksums: number[];
}

interface Saved {
  head: Head;
  snapshot: Snapshot;
}

export async function saveSnapshot(
  { ledger, platform }: Host,
  state: State,
  snapshot: Snapshot,
): Promise<void> {
  const { cache } = ledger.store;
  const { terms, words, wordTerms, pool, lists, lengths, unseated } = snapshot;
  const strings = new TextEncoder().encode(JSON.stringify([terms, words]));
  const parts = [lists, wordTerms, unseated, lengths, pool, strings].map(
    ({ buffer }) => new Uint8Array(buffer),
  );
  const head: Head = {
    build: platform.build,
    count: lengths.length,
    fingerprint: fingerprintOf(state, lengths.length),
    sizes: parts.map((part) => part.length),
    checksums: [],
  };
  // Erasing empties the cache and makes a new state. Nothing of the old one may be written after that.
  const put = async (key: string, value: unknown): Promise<boolean> => {
    await ledger.settled();
    if (ledger.state === state) await cache.set(key, value);
    return ledger.state === state;
  };
  for (const part of parts) {
    for (let from = 0; from < part.length; from += PIECE_BYTES) {
      const piece = part.slice(from, from + PIECE_BYTES);
      if (!(await put(keyOf(head.checksums.length), piece))) return;
      head.checksums.push(checksumOf(piece));
    }
  }
  await put(HEAD, head);
}

const readAhead = new WeakMap<Platform, Promise<Saved | undefined>>();

/** Starts reading while the log is still opening. */
export function expectSnapshot(platform: Platform): void {
  if (!readAhead.has(platform)) readAhead.set(platform, readSaved(platform));
}

export async function loadSnapshot(platform: Platform, state: State): Promise<Snapshot | undefined> {
  const early = readAhead.get(platform);
  readAhead.delete(platform);
  if (state.entries.length < FEWEST_SAVED) return undefined;
  const saved = await (early ?? readSaved(platform));
  if (!saved || saved.head.count > state.entries.length) return undefined;
  return saved.head.fingerprint === fingerprintOf(state, saved.head.count) ? saved.snapshot : undefined;
}

async function readSaved({ store: { cache }, build }: Platform): Promise<Saved | undefined> {
  try {
    const head = await cache.get<Head>(HEAD);
    if (head?.build !== build) return undefined;
    const parts = await readParts(cache, head);
    const [lists, wordTerms, unseated, lengths, pool, strings] = parts.map(({ buffer }) => buffer);
    await breathe();
    const [terms, words] = JSON.parse(new TextDecoder().decode(strings));
    await breathe();
    const snapshot = {
      terms,
      words,
      lists: new Int32Array(lists),
      wordTerms: new Int32Array(wordTerms),
      unseated: new Int32Array(unseated),
      lengths: new Uint16Array(lengths),
      pool: new Uint8Array(pool),
    };
    return { head, snapshot };
  } catch {
    return undefined;
  }
}

async function readParts(cache: KeyValues, { sizes, checksums }: Head): Promise<Uint8Array<ArrayBuffer>[]> {
  const parts = sizes.map((size) => new Uint8Array(size));
  const places = parts.flatMap((part) =>
    Array.from({ length: Math.ceil(part.length / PIECE_BYTES) }, (_, i) => part.subarray(i * PIECE_BYTES)),
  );
  for (let first = 0; first < places.length; first += PIECES_AT_ONCE) {
    const reads = places.slice(first, first + PIECES_AT_ONCE).map(async (place, i) => {
      const piece = await cache.get<Uint8Array>(keyOf(first + i));
      if (piece) place.set(piece);
      if (!piece || checksumOf(place.subarray(0, piece.length)) !== checksums[first + i])
        throw new Error("A piece is missing or stale.");
    });
    await Promise.all(reads);
  }
  return parts;
}

function keyOf(piece: number): string {
  return `${HEAD}/${piece}`;
}

function checksumOf(bytes: Uint8Array): number {
  // Four bytes at a time, since a short command waits for this.
  const words = new Int32Array(bytes.buffer, bytes.byteOffset, bytes.length >> 2);
  return words.reduce(fnvStep, bytes.subarray(words.byteLength).reduce(fnvStep, bytes.length));
}

/** Enough to tell that the log was replaced by another, or that an entry was unseated since. */
function fingerprintOf({ entries }: State, count: number): number {
  let sum = 0;
  for (let seq = 0; seq < count; seq++) {
    const entry = entries[seq];
    sum = fnvStep(sum, entry ? entry.id.charCodeAt(0) + (entry.text.length << 8) : 1);
  }
  return sum;
}
