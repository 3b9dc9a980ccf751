import type { Range, TextBlock } from "../ports.ts";

export type ScanRequest =
  /** Answered with the place of each text that matches, counted from `first`. A hole is the block last sent there. */
  | { pattern: RegExp; blocks: (TextBlock | undefined)[]; firstBlock: number; first: number }
  /** Answered with what matches in each of these texts. */
  | { pattern: RegExp; within: string[] };

/** What a pattern's thread does. Node runs it from its source text, so it uses nothing from outside itself. */
export function scanner(): (request: ScanRequest) => Int32Array | Range[][] {
  const MOST_RANGES = 50;
  const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
  const held: string[][] = [];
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
    const blocks = request.blocks.map((block, number) => {
      if (!block) return held[request.firstBlock + number];
      const { bytes, ends, instead } = block;
      // A call of the decoder costs more than a note's letters do, so all ASCII texts go through it at once.
      const odd = new Map(instead);
      for (let index = 0, at = 0; index < ends.length; at = ends[index++]) {
        const [start, end] = [at, ends[index]];
        while (at < end && bytes[at] < 128) at++;
        if (at === end) continue;
        if (!odd.has(index)) odd.set(index, decoder.decode(bytes.subarray(start, end)));
        bytes.fill(0, at, end);
      }
      const all = decoder.decode(bytes);
      const texts = Array.from(ends, (end, i) => odd.get(i) ?? all.slice(i && ends[i - 1], end));
      held[request.firstBlock + number] = texts;
      return texts;
    });
    const found = new Int32Array(blocks.reduce((sum, { length }) => sum + length, 0));
    let [count, place] = [0, request.first];
    for (const texts of blocks)
      for (let index = 0; index < texts.length; index++, place++)
        if (pattern.test(texts[index])) found[count++] = place;
    return found.slice(0, count);
  };
}
