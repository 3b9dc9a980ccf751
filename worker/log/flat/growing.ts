type Column = Uint8Array | Int16Array | Uint16Array | Int32Array | Uint32Array | Float32Array | Float64Array;

/** For arrays that are followed by unused zeros in their buffer: the same array with those. */
export const roomier = new WeakMap<Column, Column>();

/** The array itself if it has `length` places, else a longer one with the same start. */
export function withRoom<T extends Column>(array: T, length: number): T {
  if (length <= array.length) return array;
  const inPlace = roomier.get(array);
  if (inPlace && length <= inPlace.length) return inPlace as T;
  const grown = new (array.constructor as new (length: number) => T)(Math.ceil(1.125 * length) + 256);
  grown.set(array);
  return grown;
}
