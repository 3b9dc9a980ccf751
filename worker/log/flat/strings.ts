import { withRoom } from "./growing.ts";

/** Blocks spare copying all texts when the list grows or one is blanked. */
const PER_BLOCK = 1024;
const encoder = new TextEncoder();
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

export interface SavedStrings {
  blocks: Uint8Array[];
  /** Where each string ends in its block. */
  ends: Int32Array;
}

/** A list of well-formed strings as UTF-8. It loads without parsing, and a string is decoded when it is read. */
export class Strings {
  length: number;
  private readonly blocks: Uint8Array[];
  private ends: Int32Array;

  constructor(saved?: SavedStrings) {
    this.blocks = saved?.blocks ?? [];
    this.ends = saved?.ends ?? new Int32Array(0);
    this.length = this.ends.length;
  }

  at(index: number): string {
    return decoder.decode(this.blocks[blockOf(index)].subarray(this.startOf(index), this.ends[index]));
  }

  /** Gives its index. */
  push(text: string): number {
    const index = this.length++;
    const [number, start] = [blockOf(index), this.startOf(index)];
    const most = start + 3 * text.length;
    let block = this.blocks[number] ?? new Uint8Array(this.blocks[number - 1]?.length ?? 0);
    if (most > block.length) block = withRoom(block, 2 * most);
    const end = start + encoder.encodeInto(text, block.subarray(start)).written;
    this.ends = withRoom(this.ends, this.length);
    this.ends[index] = end;
    this.blocks[number] = this.length % PER_BLOCK === 0 ? block.slice(0, end) : block;
    return index;
  }

  /** Leaves neither the string's bytes nor its length. */
  blank(index: number): void {
    const [start, end] = [this.startOf(index), this.ends[index]];
    const last = this.lastIn(blockOf(index));
    const block = this.blocks[blockOf(index)];
    block.copyWithin(start, end).fill(0, this.ends[last] - (end - start));
    for (let later = index; later <= last; later++) this.ends[later] -= end - start;
  }

  saved(): SavedStrings {
    return {
      blocks: this.blocks.map((block, number) => block.subarray(0, this.ends[this.lastIn(number)])),
      ends: this.ends.subarray(0, this.length),
    };
  }

  private startOf(index: number): number {
    return index % PER_BLOCK === 0 ? 0 : this.ends[index - 1];
  }

  private lastIn(block: number): number {
    return Math.min(this.length, (block + 1) * PER_BLOCK) - 1;
  }
}

function blockOf(index: number): number {
  return Math.floor(index / PER_BLOCK);
}
