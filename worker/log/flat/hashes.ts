import { fnv } from "./fnv.ts";
import { withRoom } from "./growing.ts";

export interface SavedHashes {
  hashes: Int32Array;
  /** By bucket, and by row: the next row of the chain, plus 1. */
  heads: Int32Array;
  next: Int32Array;
}

/** Finds the rows of a list by the hashes of their keys. Unequal keys may share one, so callers compare again. */
export class Hashes {
  length: number;
  private hashes: Int32Array;
  private heads: Int32Array;
  private next: Int32Array;

  constructor(saved?: SavedHashes) {
    this.hashes = saved?.hashes ?? new Int32Array(0);
    this.heads = saved?.heads ?? new Int32Array(1);
    this.next = saved?.next ?? new Int32Array(0);
    this.length = this.hashes.length;
  }

  push(hash: number): void {
    const row = this.length++;
    this.hashes = withRoom(this.hashes, this.length);
    this.next = withRoom(this.next, this.length);
    this.hashes[row] = hash;
    if (this.length <= this.heads.length) this.chain(row);
    else {
      this.heads = new Int32Array(2 * this.heads.length);
      for (let each = 0; each <= row; each++) this.chain(each);
    }
  }

  /** The latest row with this hash, or the one before `row`; -1 if there is none. */
  find(hash: number, row?: number): number {
    let link = row === undefined ? this.heads[hash & (this.heads.length - 1)] : this.next[row];
    while (link > 0 && this.hashes[link - 1] !== hash) link = this.next[link - 1];
    return link - 1;
  }

  /** A short text could be guessed from its hash, so only the bits that name its bucket stay. */
  blank(row: number): void {
    this.hashes[row] &= this.heads.length - 1;
  }

  saved(): SavedHashes {
    const { hashes, heads, next, length } = this;
    return { hashes: hashes.subarray(0, length), heads, next: next.subarray(0, length) };
  }

  private chain(row: number): void {
    const bucket = this.hashes[row] & (this.heads.length - 1);
    this.next[row] = this.heads[bucket];
    this.heads[bucket] = row + 1;
  }
}

/** FNV's low bits are its weakest, and buckets go by them. */
export function hashText(text: string, length = text.length): number {
  const hash = fnv(text, length);
  return hash ^ (hash >>> 15);
}
