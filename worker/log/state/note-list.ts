import type { Entries } from "./entries.ts";
import { compareEntries, type Entry } from "./entry.ts";

/** Notes in some order. Only those that are read become entries. */
export class NoteList implements Iterable<Entry> {
  readonly length: number;

  constructor(
    private readonly entries: Entries,
    private readonly seqs: Int32Array,
  ) {
    this.length = seqs.length;
  }

  /** The index must be within the list. */
  at(index: number): Entry {
    return this.entries.at(this.seqs[index]) as Entry;
  }

  /** As `Entries.peek`. */
  peek(index: number): Entry {
    return this.entries.peek(this.seqs[index]) as Entry;
  }

  /** In a list by `compareEntries`; -1 if it is not there. */
  positionOf(entry: Entry): number {
    const { entries, seqs } = this;
    const isFromThere = (seq: number): boolean =>
      (entries.timeAt(seq) - entry.time || compareEntries(entries.at(seq) as Entry, entry)) >= 0;
    const position = firstIndex(seqs, isFromThere);
    return seqs[position] === entry.seq ? position : -1;
  }

  slice(from?: number, to?: number): Entry[] {
    const notes: Entry[] = [];
    for (const seq of this.seqs.subarray(from, to)) {
      const entry = this.entries.at(seq);
      if (entry) notes.push(entry);
    }
    return notes;
  }

  filter(holds: (entry: Entry, index: number) => boolean): Entry[] {
    return this.slice().filter(holds);
  }

  [Symbol.iterator](): Iterator<Entry> {
    return this.slice().values();
  }
}

/** The first index at which a test that stays true from there on holds; the length if it never does. */
export function firstIndex<T>(
  sorted: { length: number; at(index: number): T | undefined },
  holds: (item: T) => boolean,
): number {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (holds(sorted.at(middle) as T)) high = middle;
    else low = middle + 1;
  }
  return low;
}
