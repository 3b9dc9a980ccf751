/** Pasted text is imported as a file of this name. Nobody can open it, so it is no source to show. */
export const PASTED = "pasted.md";

/** Takes a note's origin, or its source with the line's number. */
export function isPasted(from: string): boolean {
  return from.replace(/:\d+(?: \(.*)?$/s, "") === PASTED;
}
