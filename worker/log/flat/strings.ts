import { withRoom } from "./growing.ts";

/** Blocks spare copying all texts when the list grows or one is blanked. */
const PER_BLOCK = 1024;
/** This many reads in order are taken for a pass over all strings. */
const RUN = 8;
/** In bytes. Ids and words are read sooner without the decoder. */
const SHORT = 16;
const encoder = new TextEncoder();
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

export interface SavedStrings {
  blocks: Uint8Array[];
  /** Where each string ends in its block. */
  ends: Int32Array;
}

/**
 * A list of well-formed strings as UTF-8. It loads without parsing, and a string is decoded when it is read.
 * A call of the encoder or decoder costs more than a note's letters do, so ASCII blocks go through them whole.
 */
export class Strings {
  private readonly blocks: Uint8Array[];
  private ends: Int32Array;
  private encoded: number;
  /** The strings after the encoded ones, all of one block. */
  private fresh: string[] = [];
  private pass = { next: 0, run: 0, block: -1, text: "" };

  constructor(saved?: SavedStrings) {
    this.blocks = saved?.blocks ?? [];
    this.ends = saved?.ends ?? new Int32Array(0);
    this.encoded = this.ends.length;
  }

  get length(): number {
    return this.encoded + this.fresh.length;
  }

  at(index: number): string {
    if (index >= this.encoded) return this.fresh[index - this.encoded];
    const { pass } = this;
    const number = blockOf(index);
    const block = this.blocks[number];
    pass.run = index === pass.next ? pass.run + 1 : 0;
    pass.next = index + 1;
    if (pass.run >= RUN && pass.block !== number) [pass.block, pass.text] = [number, decoder.decode(block)];
    return pass.block === number && pass.text.length === block.length
      ? pass.text.slice(this.startOf(index), this.ends[index])
      : decoded(block, this.startOf(index), this.ends[index]);
  }

  /** Gives its index. */
  push(text: string): number {
    this.fresh.push(text);
    if (this.length % PER_BLOCK === 0) this.encode();
    return this.length - 1;
  }

  /** Leaves neither the string's bytes nor its length. */
  blank(index: number): void {
    this.encode();
    const [number, start, end] = [blockOf(index), this.startOf(index), this.ends[index]];
    const block = this.blocks[number];
    this.blocks[number] = block.copyWithin(start, end).subarray(0, block.length - (end - start));
    block.fill(0, this.blocks[number].length);
    for (let later = index; later < this.encoded && blockOf(later) === number; later++)
      this.ends[later] -= end - start;
  }

  /** Block by block. A block that changes gets another `bytes`. */
  *encodedBlocks(): Generator<{ first: number; bytes: Uint8Array; ends: Int32Array }> {
    this.encode();
    const count = this.length;
    for (let first = 0; first < count; first += PER_BLOCK) {
      const ends = this.ends.subarray(first, Math.min(count, first + PER_BLOCK));
      yield { first, ends, bytes: this.blocks[blockOf(first)] };
    }
  }

  saved(): SavedStrings {
    this.encode();
    return { blocks: [...this.blocks], ends: this.ends.subarray(0, this.encoded) };
  }

  private encode(): void {
    this.pass = { next: 0, run: 0, block: -1, text: "" };
    if (this.fresh.length === 0) return;
    const [number, joined] = [blockOf(this.encoded), this.fresh.join("")];
    const [before, added] = [this.blocks[number] ?? new Uint8Array(0), encoder.encode(joined)];
    this.ends = withRoom(this.ends, this.length);
    let end = before.length;
    for (const text of this.fresh.splice(0)) {
      end += added.length === joined.length ? text.length : byteLengthOf(text);
      this.ends[this.encoded++] = end;
    }
    this.blocks[number] = new Uint8Array(end);
    this.blocks[number].set(before);
    this.blocks[number].set(added, before.length);
  }

  private startOf(index: number): number {
    return index % PER_BLOCK === 0 ? 0 : this.ends[index - 1];
  }
}

function decoded(bytes: Uint8Array, from: number, to: number): string {
  const codes: number[] = [];
  if (to - from <= SHORT) for (let at = from; at < to && bytes[at] < 128; at++) codes.push(bytes[at]);
  return codes.length === to - from
    ? String.fromCharCode(...codes)
    : decoder.decode(bytes.subarray(from, to));
}

function blockOf(index: number): number {
  return Math.floor(index / PER_BLOCK);
}

function byteLengthOf(text: string): number {
  return /[\u0080-\uffff]/.test(text) ? encoder.encode(text).length : text.length;
}
