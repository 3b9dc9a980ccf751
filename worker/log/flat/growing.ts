type Column = Uint8Array | Int16Array | Uint16Array | Int32Array | Float32Array | Float64Array;

/** The array itself if it has `length` places, else a longer copy. */
export function withRoom<T extends Column>(array: T, length: number): T {
  if (length <= array.length) return array;
  const grown = new (array.constructor as new (length: number) => T)(Math.ceil(1.125 * length) + 256);
  grown.set(array);
  return grown;
}
