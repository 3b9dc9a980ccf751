import { withRoom } from "../../log/flat/growing.ts";

/** A term's fields in `lists`. */
const [FIRST, NEXT_FREE, ROOM_END, LAST_SEQ, LENGTH, FIELDS] = [0, 1, 2, 3, 4, 5];
/** In bytes. A jump is a zero, which no gap starts with, and four bytes that say where the list goes on. */
const [LONGEST_GAP, JUMP, LARGEST_BLOCK] = [4, 5, 1024];

/** What a note of twenty words takes. */
const BYTES_PER_NOTE = 45;

export interface SavedPostings {
  pool: Uint8Array;
  lists: Int32Array;
}

/**
 * For each term, the notes that hold it, as gaps between their `seq` at seven bits to a byte. All lists share
 * one array: a list is a chain of blocks that grow with it.
 */
export class Postings {
  private pool: Uint8Array;
  private lists: Int32Array;
  private used: number;
  private decoded = new Int32Array(0);

  constructor(saved?: SavedPostings) {
    this.pool = saved?.pool ?? new Uint8Array(0);
    this.lists = saved?.lists ?? new Int32Array(0);
    this.used = this.pool.length;
  }

  /** Notes must come by rising `seq`. */
  add(term: number, seq: number): void {
    const list = term * FIELDS;
    if (list + FIELDS > this.lists.length) this.lists = withRoom(this.lists, list + FIELDS + (list >> 2));
    const { lists } = this;
    let gap = seq + 1 - lists[list + LAST_SEQ];
    if (gap === 0) return;
    let at = lists[list + NEXT_FREE];
    if (at >= lists[list + ROOM_END]) at = this.addBlock(list);
    const { pool } = this;
    for (; gap > 127; gap >>= 7) pool[at++] = gap | 128;
    pool[at] = gap;
    lists[list + NEXT_FREE] = at + 1;
    lists[list + LAST_SEQ] = seq + 1;
    lists[list + LENGTH]++;
  }

  /** Growing in small steps would copy the pool again and again. */
  expect(notes: number): void {
    this.pool = withRoom(this.pool, this.used + BYTES_PER_NOTE * notes);
  }

  length(term: number): number {
    return this.lists[term * FIELDS + LENGTH] ?? 0;
  }

  /** The `seq` of the term's notes, rising. The next call overwrites them. */
  read(term: number): Int32Array {
    const length = this.length(term);
    this.decoded = withRoom(this.decoded, length);
    const { pool, decoded } = this;
    let at = this.lists[term * FIELDS + FIRST];
    for (let i = 0, seq = -1; i < length; i++) {
      if (pool[at] === 0) at = jumpAt(pool, at);
      let shift = 0;
      for (; pool[at] > 127; shift += 7) seq += (pool[at++] & 127) << shift;
      seq += pool[at++] << shift;
      decoded[i] = seq;
    }
    return decoded.subarray(0, length);
  }

  /** The old list's bytes stay in the pool until it is saved. */
  remove(term: number, notes: ReadonlySet<number>): void {
    const holders = this.read(term);
    this.lists.fill(0, term * FIELDS, (term + 1) * FIELDS);
    for (let i = 0; i < holders.length; i++) if (!notes.has(holders[i])) this.add(term, holders[i]);
  }

  /** Makes each list one full block, which frees a third of a pool that grew note by note. */
  saved(): SavedPostings {
    const { pool, lists } = this.compacted();
    // A pool from a checkpoint would be held twice.
    if (pool.length < 0.9 * this.pool.length) [this.pool, this.lists, this.used] = [pool, lists, pool.length];
    return { pool, lists };
  }

  private compacted(): SavedPostings {
    const [pool, lists] = [this.pool, this.lists.slice()];
    const dense = new Uint8Array(this.used);
    let to = 0;
    for (let list = 0; list + FIELDS <= lists.length; list += FIELDS) {
      if (lists[list + LENGTH] === 0) continue;
      const start = to;
      for (let at = lists[list + FIRST], end = lists[list + NEXT_FREE]; at !== end; ) {
        if (pool[at] === 0) at = jumpAt(pool, at);
        dense[to++] = pool[at++];
      }
      lists[list + FIRST] = start;
      lists[list + NEXT_FREE] = to;
      lists[list + ROOM_END] = to;
      to += JUMP;
    }
    return { pool: dense.slice(0, to), lists };
  }

  private addBlock(list: number): number {
    const { lists, used: start } = this;
    const room = Math.min(LARGEST_BLOCK, 2 + lists[list + LENGTH]);
    this.used += room + LONGEST_GAP + JUMP - 1;
    this.pool = withRoom(this.pool, this.used);
    if (lists[list + LENGTH] === 0) lists[list + FIRST] = start;
    else for (let i = 1; i < JUMP; i++) this.pool[lists[list + NEXT_FREE] + i] = start >> (8 * i - 8);
    lists[list + ROOM_END] = start + room;
    return start;
  }
}

function jumpAt(pool: Uint8Array, at: number): number {
  return pool[at + 1] | (pool[at + 2] << 8) | (pool[at + 3] << 16) | (pool[at + 4] << 24);
}
