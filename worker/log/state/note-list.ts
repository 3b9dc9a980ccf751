import type { Entries } from "./entries.ts";
import type { Entry } from "./entry.ts";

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
