import type { Range } from "../ports.ts";

export type ScanRequest =
  /** The next notes' texts. */
  | { texts: string[] }
  /** Answered with the place of each note in [from, to) that matches. */
  | { pattern: RegExp; from: number; to: number }
  /** Answered with what matches in each of these texts. */
  | { pattern: RegExp; within: string[] };

/** What a pattern's thread does. Node runs it from its source text, so it uses nothing from outside itself. */
export function scanner(): (request: ScanRequest) => Int32Array | Range[][] | null {
  const MOST_RANGES = 50;
  const texts: string[] = [];
  return (request) => {
    if ("texts" in request) {
      for (const text of request.texts) texts.push(text);
      return null;
    }
    const { pattern } = request;
    if ("within" in request) {
      return request.within.map((text) => {
        const ranges: Range[] = [];
        for (const { 0: found, index } of text.matchAll(new RegExp(pattern, `${pattern.flags}g`)))
          if (found !== "" && ranges.push([index, index + found.length]) === MOST_RANGES) break;
        return ranges;
      });
    }
    const found: number[] = [];
    for (let at = request.from, end = Math.min(request.to, texts.length); at < end; at++)
      if (pattern.test(texts[at])) found.push(at);
    return Int32Array.from(found);
  };
}
