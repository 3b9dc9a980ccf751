/** Vectors by the words that they stand for, a byte for each dimension. Whatever is missing is computed again. */
import { fnv } from "../../log/flat/fnv.ts";
import { randomId } from "../../log/format/ids.ts";
import type { Entry } from "../../log/state/entry.ts";
import type { Host } from "../host.ts";
import type { Model } from "./chosen-model.ts";

/** All keys of the store's cache that depend on a model start so, and go on with its id. */
export const CACHED = "meaning/";
/** Chromium moves values over 64 KiB into side files, which disk cleaners have deleted. */
const PIECE_BYTES = 60_000;
/** Each single write leaves a small piece, and this many are joined. */
const MOST_SMALL_PIECES = 8;

/** Each piece has a key of its own, so that many writers lose nothing. */
interface Piece {
  keys: Float64Array;
  values: Int8Array;
}

export class VectorCache {
  readonly era: object;
  readonly perPiece: number;
  private readonly byKey = new Map<number, Int8Array>();
  private unsaved: number[] = [];
  /** The pieces that were read or written, with their keys while they are small. */
  private readonly pieces = new Map<string, Float64Array | undefined>();

  /** Erasing starts a new era and empties the cache. The vectors of `before` whose texts remain are kept. */
  constructor(
    readonly host: Host,
    readonly model: Model,
    before?: VectorCache,
  ) {
    const { era, entries } = host.ledger.state;
    this.era = era;
    this.perPiece = Math.floor(PIECE_BYTES / (model.dimensions + 8));
    for (const entry of before ? entries : []) {
      const values = !entry.erased && before?.get(entry);
      // Copied, since it shares its piece with the erased one.
      if (values && !this.get(entry)) this.set(entry, values.slice());
    }
  }

  get(entry: Entry): Int8Array | undefined {
    return this.byKey.get(keyOf(entry));
  }

  set(entry: Entry, values: Int8Array): void {
    this.byKey.set(keyOf(entry), values);
    this.unsaved.push(keyOf(entry));
  }

  /** Takes in what other instances saved, and says whether there was any. */
  async read(): Promise<boolean> {
    const { cache } = this.host.platform.store;
    const { dimensions } = this.model;
    const names = (await cache.keys(this.prefix).catch(() => [])).filter((name) => !this.pieces.has(name));
    const pieces = await Promise.all(names.map((name) => cache.get<Piece>(name).catch(() => undefined)));
    for (const [at, piece] of pieces.entries()) {
      if (!piece?.keys || piece.values?.length !== piece.keys.length * dimensions) continue;
      this.know(names[at], piece.keys);
      for (const [row, key] of piece.keys.entries())
        this.byKey.set(key, piece.values.subarray(row * dimensions, (row + 1) * dimensions));
    }
    return names.length > 0;
  }

  /** A cache that cannot be written costs time, and nothing else. */
  async save(): Promise<void> {
    if (this.unsaved.length === 0) return;
    const { ledger, platform } = this.host;
    const small = [...this.pieces].filter(([, keys]) => keys);
    const joined = small.length >= MOST_SMALL_PIECES ? small : [];
    const all = [...new Set([...this.unsaved.splice(0), ...joined.flatMap(([, keys = []]) => [...keys])])];
    const { dimensions } = this.model;
    try {
      for (let from = 0; from < all.length; from += this.perPiece) {
        const keys = Float64Array.from(all.slice(from, from + this.perPiece));
        const values = new Int8Array(keys.length * dimensions);
        for (const [row, key] of keys.entries())
          values.set(this.byKey.get(key) as Int8Array, row * dimensions);
        // Nothing of an era may be written once erasing has ended it.
        await ledger.settled();
        if (ledger.state.era !== this.era) return;
        const name = this.prefix + randomId(platform.random);
        this.know(name, keys);
        await platform.store.cache.set(name, { keys, values } satisfies Piece);
      }
      for (const [name] of joined) {
        this.pieces.set(name, undefined);
        await platform.store.cache.delete(name);
      }
    } catch {}
  }

  private get prefix(): string {
    return `${CACHED}${this.model.id}/vectors/`;
  }

  private know(name: string, keys: Float64Array): void {
    this.pieces.set(name, 2 * keys.length < this.perPiece ? keys : undefined);
  }
}

/** 53 bits of two hashes. */
function keyOf({ text, attributes: { when } }: Entry): number {
  const words = when ? `${text}\0${when}` : text;
  return fnv(words) * 2 ** 21 + (fnv(words.length + words) >>> 11);
}
