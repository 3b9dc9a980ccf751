/** FNV-1a, 32 bits. Hand-offs store sums of it, so it can never change. */

export const FNV_START = 0x811c9dc5 | 0;

export function fnvStep(hash: number, code: number): number {
  return Math.imul(hash ^ code, 0x01000193);
}

/** Of the first `length` code units, unsigned. */
export function fnv(text: string, length = text.length): number {
  let hash = FNV_START;
  for (let i = 0; i < length; i++) hash = fnvStep(hash, text.charCodeAt(i));
  return hash >>> 0;
}
