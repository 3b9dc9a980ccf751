/** Plain data with typed arrays in it, as bytes: the arrays as they lie in memory, and all else as JSON. */
import { fnv } from "./fnv.ts";
import { roomier } from "./growing.ts";

const KINDS = { Uint8Array, Int16Array, Uint16Array, Int32Array, Uint32Array, Float32Array, Float64Array };
/** Every part starts at a multiple of this, so that it can be viewed where it lies. */
const ALIGNMENT = 8;
/** A checksum of all else, and the length of the JSON. */
const HEAD = 16;
/** The engine compiles a function that is called often to code twice as fast as one long loop's. */
const WORDS_AT_ONCE = 4096;

type Place = { typed: keyof typeof KINDS; at: number; length: number };

/** The parts are views on the arrays of `data`: join them before those change. */
export function toBytes(data: unknown, build: string): Uint8Array[] {
  const arrays: Uint8Array[] = [];
  let at = 0;
  const json = JSON.stringify(data, (_, value: unknown) => {
    const typed = kindOf(value);
    if (!typed) return value;
    const { buffer, byteOffset, byteLength, length } = value as Uint8Array;
    const place: Place = { typed, at, length };
    arrays.push(new Uint8Array(buffer, byteOffset, byteLength));
    const size = padded(withSpare(length) * KINDS[typed].BYTES_PER_ELEMENT);
    arrays.push(new Uint8Array(size - padded(byteLength)));
    at += size;
    return place;
  });
  const parts = [new TextEncoder().encode(json), ...arrays];
  const head = Int32Array.of(
    ...parts.reduce(checksumOf, Int32Array.of(parts[0].length, fnv(build))),
    parts[0].length,
    0,
  );
  return [head, ...parts].flatMap(({ buffer, byteOffset, byteLength }) => [
    new Uint8Array(buffer, byteOffset, byteLength),
    new Uint8Array(padded(byteLength) - byteLength),
  ]);
}

/** Undefined if the bytes are torn, altered, or from another build, which may lay them out differently. The arrays are views on them. */
export function fromBytes(bytes: Uint8Array, build: string): unknown {
  if (bytes.length < HEAD || bytes.length % ALIGNMENT !== 0) return undefined;
  const [low, high, jsonLength] = new Int32Array(bytes.buffer, bytes.byteOffset, 3);
  const found = checksumOf(Int32Array.of(jsonLength, fnv(build)), bytes.subarray(HEAD));
  if (found[0] !== low || found[1] !== high) return undefined;
  const start = bytes.byteOffset + HEAD + padded(jsonLength);
  const json = new TextDecoder().decode(bytes.subarray(HEAD, HEAD + jsonLength));
  return JSON.parse(json, (_, value: Place | null) => {
    if (!value?.typed) return value;
    const whole = new KINDS[value.typed](
      bytes.buffer as ArrayBuffer,
      start + value.at,
      withSpare(value.length),
    );
    const array = whole.subarray(0, value.length);
    roomier.set(array, whole);
    return array;
  });
}

/** Without room to grow, the first new note would have every array copied. */
function withSpare(length: number): number {
  return length + (length >> 8);
}

function kindOf(value: unknown): Place["typed"] | undefined {
  return ArrayBuffer.isView(value) ? (value.constructor.name as Place["typed"]) : undefined;
}

function padded(length: number): number {
  return Math.ceil(length / ALIGNMENT) * ALIGNMENT;
}

/** Of the bytes with their padding. */
function checksumOf(before: Int32Array, bytes: Uint8Array): Int32Array {
  const whole = bytes.length - (bytes.length % ALIGNMENT);
  const rest = new Uint8Array(padded(bytes.length) - whole);
  rest.set(bytes.subarray(whole));
  const sums = before.slice();
  const words = new Int32Array(bytes.buffer, bytes.byteOffset, whole / 4);
  for (let from = 0; from < words.length; from += WORDS_AT_ONCE)
    addUp(sums, words, from, Math.min(words.length, from + WORDS_AT_ONCE));
  addUp(sums, new Int32Array(rest.buffer), 0, rest.length / 4);
  return sums;
}

/** Fletcher's: the sum of the words, and the sum of those sums. */
function addUp(sums: Int32Array, words: Int32Array, from: number, to: number): void {
  let low = sums[0];
  let high = sums[1];
  for (let i = from; i < to; i += 2) {
    low = (low + words[i]) | 0;
    high = (high + low) | 0;
    low = (low + words[i + 1]) | 0;
    high = (high + low) | 0;
  }
  sums[0] = low;
  sums[1] = high;
}
