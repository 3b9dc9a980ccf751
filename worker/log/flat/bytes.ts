/** Plain data with typed arrays in it, as bytes: the arrays as they lie in memory, and all else as JSON. */
import { fnvStep } from "../../language/fnv.ts";

const KINDS = { Uint8Array, Int16Array, Uint16Array, Int32Array, Uint32Array, Float32Array, Float64Array };
/** Every part starts at a multiple of this, so that it can be viewed where it lies. */
const ALIGNMENT = 8;
/** A checksum of all else, and the length of the JSON. */
const HEAD = 8;

type Place = { typed: keyof typeof KINDS; at: number; length: number };

/** The parts are views on the arrays of `data`: join them before those change. */
export function toBytes(data: unknown): Uint8Array[] {
  const arrays: Uint8Array[] = [];
  let at = 0;
  const json = JSON.stringify(data, (_, value: unknown) => {
    const typed = kindOf(value);
    if (!typed) return value;
    const { buffer, byteOffset, byteLength, length } = value as Uint8Array;
    const place: Place = { typed, at, length };
    arrays.push(new Uint8Array(buffer, byteOffset, byteLength));
    at += padded(byteLength);
    return place;
  });
  const parts = [new TextEncoder().encode(json), ...arrays];
  const head = Int32Array.of(parts.reduce(checksumOf, parts[0].length), parts[0].length);
  return [head, ...parts].flatMap(({ buffer, byteOffset, byteLength }) => [
    new Uint8Array(buffer, byteOffset, byteLength),
    new Uint8Array(padded(byteLength) - byteLength),
  ]);
}

/** Undefined if the bytes are torn or altered. The arrays are views on them. */
export function fromBytes(bytes: Uint8Array): unknown {
  if (bytes.length < HEAD) return undefined;
  const [checksum, jsonLength] = new Int32Array(bytes.buffer, bytes.byteOffset, 2);
  if (bytes.length % ALIGNMENT !== 0 || checksumOf(jsonLength, bytes.subarray(HEAD)) !== checksum)
    return undefined;
  const start = bytes.byteOffset + HEAD + padded(jsonLength);
  const json = new TextDecoder().decode(bytes.subarray(HEAD, HEAD + jsonLength));
  return JSON.parse(json, (_, value: Partial<Place> | null) =>
    value?.typed
      ? new KINDS[value.typed](bytes.buffer as ArrayBuffer, start + (value.at as number), value.length)
      : value,
  );
}

function kindOf(value: unknown): Place["typed"] | undefined {
  return ArrayBuffer.isView(value) ? (value.constructor.name as Place["typed"]) : undefined;
}

function padded(length: number): number {
  return Math.ceil(length / ALIGNMENT) * ALIGNMENT;
}

/** Of the bytes with their padding, four at a time. */
function checksumOf(before: number, bytes: Uint8Array): number {
  const whole = bytes.length - (bytes.length % ALIGNMENT);
  const rest = new Uint8Array(padded(bytes.length) - whole);
  rest.set(bytes.subarray(whole));
  const sum = sumOf(before, new Int32Array(bytes.buffer, bytes.byteOffset, whole / 4));
  return sumOf(sum, new Int32Array(rest.buffer));
}

function sumOf(before: number, words: Int32Array): number {
  let sum = before;
  for (let i = 0; i < words.length; i++) sum = fnvStep(sum, words[i]);
  return sum;
}
