/** The notes' vectors: a cache, keyed by model and text. Whatever is missing from it is computed again. */
import { inSlices } from "../../jobs/slices.ts";
import { fnv } from "../../log/flat/fnv.ts";
import { withRoom } from "../../log/flat/growing.ts";
import { randomId } from "../../log/format/ids.ts";
import { type Entry, isListed } from "../../log/state/entry.ts";
import type { State } from "../../log/state/state.ts";
import type { Host } from "../host.ts";
import type { Model } from "./chosen-model.ts";

/** All keys of the store's cache that depend on a model start so, and go on with its id. */
export const CACHED = "meaning/";
/** Chromium moves values over 64 KiB into side files, which disk cleaners have deleted. */
const PIECE_BYTES = 60_000;
/** Each single write leaves a small piece, and this many are joined. */
const MOST_SMALL_PIECES = 8;
/** Of more notes than this, the signs of the vectors choose those that are compared in full. */
const COMPARED_IN_FULL = 1500;

/** Each piece has a key of its own, so that many writers lose nothing. */
interface Piece {
  keys: Float64Array;
  values: Int8Array;
}

export interface Near {
  seq: number;
  cosine: number;
}

export class Vectors {
  /** A byte for each dimension, by the key of the text. */
  private readonly byKey = new Map<number, Int8Array>();
  private readonly bySeq: (Int8Array | undefined)[] = [];
  /** By `seq`: what scales the bytes to length 1, and a bit for each dimension's sign. */
  private scales = new Float32Array(0);
  private signs = new Int32Array(0);
  private readonly signWords: number;
  private readonly perPiece: number;
  /** Notes that were seen to lack a vector, newest last. */
  private waiting: Entry[] = [];
  private seen = 0;
  private unsaved: number[] = [];
  /** The pieces that were read or written, with their keys while they are small. */
  private readonly pieces = new Map<string, Float64Array | undefined>();
  readonly era: object;

  /** Erasing starts a new era and empties the cache. The vectors of `before` whose texts remain are kept. */
  constructor(
    readonly host: Host,
    readonly state: State,
    readonly model: Model,
    before?: Vectors,
  ) {
    this.era = state.era;
    this.signWords = Math.ceil(model.dimensions / 32);
    this.perPiece = Math.floor(PIECE_BYTES / (model.dimensions + 8));
    for (const entry of before?.model.id === model.id ? state.entries : []) {
      const key = entry.erased ? -1 : keyOf(entry.text);
      const values = before?.byKey.get(key);
      // Copied, since it shares its piece with the erased one.
      if (values && !this.byKey.has(key)) this.keep(key, values.slice());
    }
  }

  /** The notes without a vector, newest last, after looking for what other instances saved. */
  async lacking(): Promise<readonly Entry[]> {
    const { entries } = this.state;
    if (this.seen < entries.length) {
      for (; this.seen < entries.length; this.seen++) {
        const entry = entries.at(this.seen);
        if (entry && !entry.erased) this.waiting.push(entry);
      }
      this.waiting.sort((a, b) => a.time - b.time);
    }
    if (this.waiting.length > 0 && (await this.readPieces())) {
      const { waiting } = this;
      await inSlices(waiting.length, (from, to) => waiting.slice(from, to).forEach(this.seat, this));
    }
    this.waiting = this.waiting.filter(({ seq }) => !this.bySeq[seq]);
    return this.waiting.filter(isListed);
  }

  /** Says whether the note has a vector now, as it does if another note has its text. */
  seat({ seq, text }: Entry): boolean {
    const values = this.byKey.get(keyOf(text));
    if (!values) return false;
    const count = this.state.entries.length;
    while (this.bySeq.length < count) this.bySeq.push(undefined);
    this.scales = withRoom(this.scales, count);
    this.signs = withRoom(this.signs, count * this.signWords);
    this.bySeq[seq] = values;
    let squares = 0;
    for (let i = 0; i < values.length; i++) squares += values[i] * values[i];
    this.scales[seq] = 1 / Math.sqrt(squares);
    writeSigns(values, this.signs, seq * this.signWords);
    return true;
  }

  add(entry: Entry, vector: Float32Array): void {
    const most = vector.reduce((found, value) => Math.max(found, Math.abs(value)), 0);
    this.keep(
      keyOf(entry.text),
      Int8Array.from(vector, (value) => Math.round((127 * value) / most)),
    );
    this.seat(entry);
  }

  /** Of length 1. */
  of(seq: number): Float32Array | undefined {
    const values = this.bySeq[seq];
    if (!values) return undefined;
    const vector = new Float32Array(values);
    for (let i = 0; i < vector.length; i++) vector[i] *= this.scales[seq];
    return vector;
  }

  cosine(vector: Float32Array, seq: number): number | undefined {
    const values = this.bySeq[seq];
    if (!values) return undefined;
    let sum = 0;
    for (let i = 0; i < values.length; i++) sum += vector[i] * values[i];
    return sum * this.scales[seq];
  }

  /** 0 for unrelated texts and 1 for equal ones, whatever the model. */
  nearness(cosine: number): number {
    return (cosine - this.model.baseline) / (1 - this.model.baseline);
  }

  /** Closest first. */
  closest(vector: Float32Array, count: number, wants: (seq: number) => boolean): Near[] {
    return this.likeliest(vector, wants)
      .map((seq) => ({ seq, cosine: this.cosine(vector, seq) as number }))
      .sort((a, b) => b.cosine - a.cosine || b.seq - a.seq)
      .slice(0, count);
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

  private keep(key: number, values: Int8Array): void {
    this.byKey.set(key, values);
    this.unsaved.push(key);
  }

  private know(name: string, keys: Float64Array): void {
    this.pieces.set(name, 2 * keys.length < this.perPiece ? keys : undefined);
  }

  /** Says whether any vector is known that a waiting note may not have tried. */
  private async readPieces(): Promise<boolean> {
    const { cache } = this.host.platform.store;
    const { dimensions } = this.model;
    const isFirst = this.bySeq.length === 0;
    const names = (await cache.keys(this.prefix).catch(() => [])).filter((name) => !this.pieces.has(name));
    const pieces = await Promise.all(names.map((name) => cache.get<Piece>(name).catch(() => undefined)));
    for (const [at, piece] of pieces.entries()) {
      if (!piece?.keys || piece.values?.length !== piece.keys.length * dimensions) continue;
      this.know(names[at], piece.keys);
      for (const [row, key] of piece.keys.entries())
        this.byKey.set(key, piece.values.subarray(row * dimensions, (row + 1) * dimensions));
    }
    return isFirst || names.length > 0 || this.waiting.length < this.perPiece;
  }

  /** About `COMPARED_IN_FULL` of the wanted notes: those whose signs differ least from the vector's. */
  private likeliest(vector: Float32Array, wants: (seq: number) => boolean): number[] {
    const { signs, signWords, bySeq } = this;
    const own = new Int32Array(signWords);
    writeSigns(vector, own, 0);
    // A chain of notes for each distance, so that `wants` is asked only about the near ones.
    const firsts = new Int32Array(vector.length + 1).fill(-1);
    const nexts = new Int32Array(bySeq.length);
    for (let seq = 0; seq < bySeq.length; seq++) {
      let distance = 0;
      for (let word = 0; word < signWords; word++)
        distance += bitsIn(own[word] ^ signs[seq * signWords + word]);
      nexts[seq] = firsts[distance];
      firsts[distance] = seq;
    }
    const found: number[] = [];
    for (let distance = 0; distance < firsts.length && found.length < COMPARED_IN_FULL; distance++)
      for (let seq = firsts[distance]; seq >= 0; seq = nexts[seq])
        if (bySeq[seq] && wants(seq)) found.push(seq);
    return found;
  }
}

/** For one kind of array only: with several it runs many times slower. */
export function dot(a: Float32Array, b: Float32Array): number {
  let sum = 0;
  for (let i = 0; i < a.length; i++) sum += a[i] * b[i];
  return sum;
}

export function unit(vector: Float32Array): Float32Array {
  const length = Math.sqrt(dot(vector, vector));
  return vector.map((value) => value / length);
}

/** 53 bits of two hashes. */
function keyOf(text: string): number {
  return fnv(text) * 2 ** 21 + (fnv(text.length + text) >>> 11);
}

function writeSigns(values: ArrayLike<number>, into: Int32Array, at: number): void {
  for (let i = 0; i < values.length; i++) into[at + (i >> 5)] |= Number(values[i] > 0) << i;
}

function bitsIn(word: number): number {
  const pairs = word - ((word >>> 1) & 0x55555555);
  const fours = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
  return Math.imul((fours + (fours >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}
