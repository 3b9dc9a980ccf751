import TinyQueue from "tinyqueue";
import { fnv } from "../log/flat/fnv.ts";
import type { Derived, NoteChanges } from "../log/state/derived.ts";
import { type Entry, expiryOf } from "../log/state/entry.ts";
import type { NoteList } from "../log/state/note-list.ts";
import type { State } from "../log/state/state.ts";
import type { Timeline } from "../log/state/timeline.ts";
import type { View } from "../log/state/view.ts";
import { isShareable } from "../notes/audience.ts";
import type { Span } from "./tree.ts";

export interface Order {
  /** Another name means other ranks. */
  name: string;
  /** Higher goes first, and of equals the later note. Undefined leaves the note out. It must not depend on the clock. */
  rankOf(entry: Entry): number | undefined;
}

const NONE = -1;

interface SavedRanking {
  ranks: Float64Array;
  winners: Int32Array;
  counts: Uint32Array;
  sums: Uint32Array;
  filled: number;
  builtFor: string;
  /** By `seq`, and by position. */
  changed: number[];
  expiring: number[];
}

/**
 * The shareable notes of a timeline, by rank. A segment tree over the timeline's positions tells how many
 * lie in any span and which rank highest, and takes in a new or changed note, all in logarithmic time.
 */
export class Ranking implements Derived<SavedRanking> {
  notes: NoteList;
  private ranks: Float64Array = new Float64Array(0);
  /** By node of the segment tree; the leaf of a position is `ranks.length` further on. */
  private winners: Int32Array = new Int32Array(0);
  private counts: Uint32Array = new Uint32Array(0);
  private sums: Uint32Array = new Uint32Array(0);
  private filled = 0;
  private builtFor = "";
  private readonly changed = new Set<number>();
  private readonly expiring = new Set<number>();
  /** No note expires between these two times. It is not saved, since expiry depends on the time zone. */
  private steady = { from: 0, until: 0 };

  constructor(
    readonly state: State,
    private readonly timeline: Timeline,
    saved?: SavedRanking,
  ) {
    this.notes = timeline.entries;
    if (saved)
      Object.assign(this, saved, { changed: new Set(saved.changed), expiring: new Set(saved.expiring) });
  }

  follow({ changed }: NoteChanges): void {
    for (const { seq } of changed) this.changed.add(seq);
  }

  saved(): SavedRanking {
    const { ranks, winners, counts, sums, filled, builtFor, changed, expiring } = this;
    return { ranks, winners, counts, sums, filled, builtFor, changed: [...changed], expiring: [...expiring] };
  }

  get whole(): Span {
    return { start: 0, end: this.notes.length };
  }

  has(position: number): boolean {
    return this.counts[this.ranks.length + position] === 1;
  }

  /** -1 for a note that is not on the timeline. */
  positionOf(entry: Entry): number {
    return this.notes.positionOf(entry);
  }

  count(span: Span = this.whole): number {
    return this.nodesOf(span).reduce((count, node) => count + this.counts[node], 0);
  }

  /** Changes when a note joins or leaves the span. Hand-offs store it, so it can never change. */
  fingerprint(span: Span): string {
    const sums = this.nodesOf(span).map((node) => this.sums[node]);
    return spelled(this.count(span), sums);
  }

  /** The span without the left-out notes at its ends. It must hold a ranked note. */
  trimmed(span: Span): Span {
    const nodes = this.nodesOf(span).filter((node) => this.counts[node] > 0);
    const leaves = this.ranks.length;
    let [first, last] = [nodes[0], nodes[nodes.length - 1]];
    while (first < leaves) first = this.counts[2 * first] > 0 ? 2 * first : 2 * first + 1;
    while (last < leaves) last = this.counts[2 * last + 1] > 0 ? 2 * last + 1 : 2 * last;
    return { start: first - leaves, end: last - leaves + 1 };
  }

  /** Highest first, at a cost that follows how many are taken. */
  *best(span: Span = this.whole): Generator<Entry> {
    const { winners, ranks } = this;
    const waiting = new TinyQueue<number>([], (a, b) => this.compare(winners[a], winners[b]));
    for (const node of this.nodesOf(span)) if (winners[node] !== NONE) waiting.push(node);
    for (let node = waiting.pop(); node !== undefined; node = waiting.pop()) {
      const winner = winners[node];
      yield this.notes.at(winner);
      for (let below = ranks.length + winner; below > node; below >>= 1)
        if (winners[below ^ 1] !== NONE) waiting.push(below ^ 1);
    }
  }

  catchUp(order: Order, now: number): this {
    this.notes = this.timeline.entries;
    const wanted = `${this.timeline.reorderings} ${order.name}`;
    if (wanted !== this.builtFor || this.notes.length > this.ranks.length) this.rebuild(order, now);
    else {
      const changed = [...this.changed].flatMap((seq) => this.state.entries.at(seq) ?? []);
      const stale = changed.map((entry) => this.positionOf(entry)).filter((at) => at !== NONE);
      for (let position = this.filled; position < this.notes.length; position++) stale.push(position);
      if (now < this.steady.from || now >= this.steady.until) {
        for (const position of this.expiring) stale.push(position);
        this.forgetExpiries();
      }
      for (const position of stale) {
        this.setLeaf(position, order, now);
        for (let node = (this.ranks.length + position) >> 1; node > 0; node >>= 1) this.join(node);
      }
    }
    this.changed.clear();
    [this.builtFor, this.filled] = [wanted, this.notes.length];
    return this;
  }

  private rebuild(order: Order, now: number): void {
    const leaves = 2 ** Math.ceil(Math.log2(this.notes.length + 1));
    this.ranks = new Float64Array(leaves);
    this.winners = new Int32Array(2 * leaves).fill(NONE);
    this.counts = new Uint32Array(2 * leaves);
    this.sums = new Uint32Array(2 * leaves);
    this.state.derived.unsavedWork += this.notes.length;
    this.forgetExpiries();
    for (let position = 0; position < this.notes.length; position++) this.setLeaf(position, order, now);
    for (let node = leaves - 1; node > 0; node--) this.join(node);
  }

  private forgetExpiries(): void {
    this.expiring.clear();
    this.steady = { from: Number.NEGATIVE_INFINITY, until: Number.POSITIVE_INFINITY };
  }

  private setLeaf(position: number, order: Order, now: number): void {
    const entry = this.notes.peek(position);
    const rank = isShareable(entry, now) ? order.rankOf(entry) : undefined;
    const leaf = this.ranks.length + position;
    this.ranks[position] = rank ?? 0;
    this.winners[leaf] = rank === undefined ? NONE : position;
    this.counts[leaf] = rank === undefined ? 0 : 1;
    this.sums[leaf] = rank === undefined ? 0 : idHash(entry);
    const expiry = expiryOf(entry);
    if (expiry === Number.POSITIVE_INFINITY) return;
    this.expiring.add(position);
    if (expiry <= now) this.steady.from = Math.max(this.steady.from, expiry);
    else this.steady.until = Math.min(this.steady.until, expiry);
  }

  private join(node: number): void {
    const [left, right] = [this.winners[2 * node], this.winners[2 * node + 1]];
    this.winners[node] = right === NONE || (left !== NONE && this.compare(left, right) < 0) ? left : right;
    this.counts[node] = this.counts[2 * node] + this.counts[2 * node + 1];
    this.sums[node] = this.sums[2 * node] + this.sums[2 * node + 1];
  }

  private compare(a: number, b: number): number {
    return this.ranks[b] - this.ranks[a] || b - a;
  }

  /** The nodes that make up a span, oldest first. */
  private nodesOf({ start, end }: Span): number[] {
    const [before, after]: number[][] = [[], []];
    for (
      let low = start + this.ranks.length, high = end + this.ranks.length;
      low < high;
      low >>= 1, high >>= 1
    ) {
      if (low & 1) before.push(low++);
      if (high & 1) after.push(--high);
    }
    return before.concat(after.reverse());
  }
}

/** A timeline has one ranking. It is up to date as of this call; ask again after any wait. */
export function rankingOf({ state, now }: Omit<View, "day">, timeline: Timeline, order: Order): Ranking {
  const make = (saved?: SavedRanking): Ranking => new Ranking(state, timeline, saved);
  return state.derived.get(`ranking ${timeline.name}`, make).catchUp(order, now);
}

/** What `Ranking.fingerprint` gives for a span that holds just these. */
export function fingerprintOf(notes: Entry[]): string {
  return spelled(notes.length, notes.map(idHash));
}

function spelled(count: number, hashes: number[]): string {
  return `${count}.${hashes.reduce((sum, hash) => (sum + hash) >>> 0, 0).toString(36)}`;
}

/** Fingerprints are sums of it. */
export function idHash({ id }: Entry): number {
  return fnv(id);
}
