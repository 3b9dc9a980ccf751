import type { Range, TextBlock } from "../ports.ts";

export type ScanRequest =
  /** Answered with the place of each text that matches, counted from `first`. */
  | { pattern: RegExp; blocks: TextBlock[]; first: number }
  /** Answered with what matches in each of these texts. */
  | { pattern: RegExp; within: string[] };

/** What a pattern's thread does. Node runs it from its source text, so it uses nothing from outside itself. */
export function scanner(): (request: ScanRequest) => Int32Array | Range[][] {
  const MOST_RANGES = 50;
  const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
  return (request) => {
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
    let place = request.first;
    for (const { bytes, ends, instead } of request.blocks) {
      const all = decoder.decode(bytes);
      const isAscii = all.length === bytes.length;
      for (let index = 0, start = 0; index < ends.length; index++, place++) {
        let end = isAscii ? ends[index] : start;
        // A byte that starts a letter stands for one code unit, or for two if the letter takes four bytes.
        for (let at = index && ends[index - 1]; !isAscii && at < ends[index]; at++)
          end += bytes[at] >= 0xf0 ? 2 : Number(bytes[at] >> 6 !== 2);
        if (pattern.test((instead.size > 0 ? instead.get(index) : undefined) ?? all.slice(start, end)))
          found.push(place);
        start = end;
      }
    }
    return Int32Array.from(found);
  };
}
