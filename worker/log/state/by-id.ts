import { fnv } from "../../language/fnv.ts";
import type { Entry } from "./entry.ts";

/** Finds entries by id in a third of a Map's memory. An entry that has left `entries` is no longer found. */
export class EntriesById {
  /**
   * Each holds a `seq` plus 1, in the first free place from its id's hash on. The bits that it leaves free hold
   * the rest of the hash, so that few entries are read in vain.
   */
  private places = new Int32Array(256);
  private isEmpty = true;
  private lastId = "";
  private readonly lastHash = Int32Array.of(hashText(""));

  constructor(private readonly entries: readonly (Entry | undefined)[]) {}

  get(id: string): Entry | undefined {
    if (this.isEmpty) return undefined;
    const { places, entries } = this;
    const mask = places.length - 1;
    const hash = this.hashOf(id);
    for (let at = hash & mask; places[at] !== 0; at = (at + 1) & mask) {
      if ((places[at] ^ hash) & ~mask) continue;
      const entry = entries[(places[at] & mask) - 1];
      if (entry?.id === id) return entry;
    }
    return undefined;
  }

  /** It must be in `entries` already. */
  add(entry: Entry): void {
    const { length } = this.entries;
    this.isEmpty = false;
    if (2 * length < this.places.length) {
      this.place(entry);
      return;
    }
    this.places = new Int32Array(2 ** Math.ceil(Math.log2(2 * length + 1)));
    for (const each of this.entries) if (each) this.place(each);
  }

  private place({ id, seq }: Entry): void {
    const mask = this.places.length - 1;
    const hash = this.hashOf(id);
    let at = hash & mask;
    while (this.places[at] !== 0) at = (at + 1) & mask;
    this.places[at] = (hash & ~mask) | (seq + 1);
  }

  /** A new note's id is asked for several times in a row. */
  private hashOf(id: string): number {
    if (id !== this.lastId) {
      this.lastId = id;
      this.lastHash[0] = hashText(id);
    }
    return this.lastHash[0];
  }
}

/** FNV's low bits are its weakest, and tables go by them. */
export function hashText(text: string, length = text.length): number {
  const hash = fnv(text, length);
  return hash ^ (hash >>> 15);
}
