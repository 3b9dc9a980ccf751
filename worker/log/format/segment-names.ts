/** A segment is named by the SHA-256 of its bytes. */

/** Anywhere in the name, as sync programs put their own words around that of a conflict copy. */
const NAME = /carryover-([0-9a-f]{64})(?![0-9a-f])/;
/** Files on their way, which the browser or a sync program will rename or remove. */
const PASSING = /\.(crswap|tmp|part|partial|icloud|!sync)$|^\._/i;

export function segmentName(hash: string, isEncrypted = false): string {
  return `carryover-${hash}.${isEncrypted ? "age" : "txt"}`;
}

/** The hash in a segment's name; undefined for a file that is not ours. */
export function hashInName(name: string): string | undefined {
  return PASSING.test(name) ? undefined : NAME.exec(name)?.[1];
}

export function isEncryptedName(name: string): boolean {
  return /\.age\b/.test(name);
}
