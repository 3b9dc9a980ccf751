/** The vectors of a state's notes, laid out for comparing. */
import { inSlices } from "../../jobs/slices.ts";
import { withRoom } from "../../log/flat/growing.ts";
import { type Entry, isListed } from "../../log/state/entry.ts";
import type { State } from "../../log/state/state.ts";
import type { VectorCache } from "./vector-cache.ts";

/** Of more notes than this, the signs of the vectors choose those that are compared in full. */
const COMPARED_IN_FULL = 1500;

export interface Near {
  seq: number;
  cosine: number;
}

export class Vectors {
  private readonly bySeq: (Int8Array | undefined)[] = [];
  /** By `seq`: what scales the bytes to length 1, and a bit for each dimension's sign. */
  private scales = new Float32Array(0);
  private signs = new Int32Array(0);
  private readonly signWords: number;
  /** Notes that were seen to lack a vector, newest last. */
  private waiting: Entry[] = [];
  private seen = 0;
  readonly era: object;

  constructor(
    readonly state: State,
    readonly cache: VectorCache,
  ) {
    this.era = state.era;
    this.signWords = Math.ceil(cache.model.dimensions / 32);
    state.onChange(({ changed }) => {
      // A mark may give a note another `when`.
      for (const entry of changed.filter(({ seq }) => this.bySeq[seq])) {
        if (this.seat(entry)) continue;
        this.bySeq[entry.seq] = undefined;
        this.waiting.push(state.entries.at(entry.seq) as Entry);
      }
    });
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
    const { waiting, cache } = this;
    const isWorthTrying = this.bySeq.length === 0 || waiting.length < cache.perPiece;
    if (waiting.length > 0 && ((await cache.read()) || isWorthTrying)) {
      await inSlices(waiting.length, (from, to) => waiting.slice(from, to).forEach(this.seat, this));
    }
    this.waiting = this.waiting.filter(({ seq }) => !this.bySeq[seq]);
    return this.waiting.filter(isListed);
  }

  /** Says whether the note has a vector now, as it does if another note has its text. */
  seat(entry: Entry): boolean {
    const [{ seq }, values] = [entry, this.cache.get(entry)];
    if (!values) return false;
    const count = this.state.entries.length;
    while (this.bySeq.length < count) this.bySeq.push(undefined);
    this.scales = withRoom(this.scales, count);
    this.signs = withRoom(this.signs, count * this.signWords);
    this.bySeq[seq] = values;
    let squares = 0;
    for (let i = 0; i < values.length; i++) squares += values[i] * values[i];
    this.scales[seq] = 1 / Math.sqrt(squares);
    this.signs.fill(0, seq * this.signWords, (seq + 1) * this.signWords);
    writeSigns(values, this.signs, seq * this.signWords);
    return true;
  }

  add(entry: Entry, vector: Float32Array): void {
    const most = vector.reduce((found, value) => Math.max(found, Math.abs(value)), 0);
    this.cache.set(
      entry,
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
    const { baseline } = this.cache.model;
    return (cosine - baseline) / (1 - baseline);
  }

  /** Closest first. */
  closest(vector: Float32Array, count: number, wants: (seq: number) => boolean): Near[] {
    return this.likeliest(vector, wants)
      .map((seq) => ({ seq, cosine: this.cosine(vector, seq) as number }))
      .sort((a, b) => b.cosine - a.cosine || b.seq - a.seq)
      .slice(0, count);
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

/** Their mean direction. */
export function blend([first, ...others]: Float32Array[]): Float32Array {
  return unit(first.map((value, i) => others.reduce((sum, other) => sum + other[i], value)));
}

export function unit(vector: Float32Array): Float32Array {
  const length = Math.sqrt(dot(vector, vector));
  return vector.map((value) => value / length);
}

function writeSigns(values: ArrayLike<number>, into: Int32Array, at: number): void {
  for (let i = 0; i < values.length; i++) into[at + (i >> 5)] |= Number(values[i] > 0) << i;
}

function bitsIn(word: number): number {
  const pairs = word - ((word >>> 1) & 0x55555555);
  const fours = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
  return Math.imul((fours + (fours >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}
