/** The nested worker in which a person's pattern runs, so that a runaway one can be ended from outside. */
import type { Range } from "../../search/query/phrases.ts";

export type ScanRequest =
  /** The next notes' texts, by `seq`. */
  | { texts: string[] }
  /** Answered with the `seq` of each note in [from, to) that matches. */
  | { pattern: RegExp; from: number; to: number }
  /** Answered with what matches in each of these texts. */
  | { pattern: RegExp; within: string[] };

const MOST_RANGES = 50;
const texts: string[] = [];

self.onmessage = ({ data }: MessageEvent<ScanRequest>) => {
  if ("texts" in data) {
    for (const text of data.texts) texts.push(text);
    self.postMessage(null);
  } else if ("within" in data) self.postMessage(data.within.map((text) => rangesIn(text, data.pattern)));
  else {
    const found = Int32Array.from(matching(data.pattern, data.from, Math.min(data.to, texts.length)));
    self.postMessage(found, { transfer: [found.buffer] });
  }
};

function matching(pattern: RegExp, from: number, to: number): number[] {
  const found: number[] = [];
  for (let seq = from; seq < to; seq++) if (pattern.test(texts[seq])) found.push(seq);
  return found;
}

function rangesIn(text: string, pattern: RegExp): Range[] {
  const ranges: Range[] = [];
  for (const { 0: found, index } of text.matchAll(new RegExp(pattern, `${pattern.flags}g`)))
    if (found !== "" && ranges.push([index, index + found.length]) === MOST_RANGES) break;
  return ranges;
}
