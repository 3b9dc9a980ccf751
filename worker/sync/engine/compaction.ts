/** Decides what a round writes and deletes. Pure. */
import type { Contents, LineIndex } from "./fingerprints.ts";

/** At eight bytes each, a segment's fingerprints stay under the 64 KiB at which Chromium uses side files. */
export const SEGMENT_LINES = 7000;
/** With its header and encryption a file stays under 1 MB, and so under nginx's default limit. */
const SEGMENT_BYTES = 990_000;
const BEYOND_ASCII = /[\u0080-\uffff]/;
const encoder = new TextEncoder();
/** More small segments than this are merged. */
export const SMALL_SEGMENTS = 12;
const REPEATS_TOLERATED = 1000;

export interface Held {
  name: string;
  places: Contents["places"];
  /** It has lines that a stub has taken out of the state. */
  holdsErased: boolean;
  /** In bytes. */
  size: number;
  /** Plain on an encrypted remote, or encrypted to another key than the one in use. */
  needsKey: boolean;
}

export interface Plan {
  /** The lines of each new segment. */
  writes: string[][];
  /** To delete once all of `writes` are stored. */
  replaced: string[];
  /** How many of the lines the remote lacked. */
  lacking: number;
}

/**
 * A replacement repeats every line of what it replaces, even those that other segments hold too.
 * Otherwise two devices could each delete the copy that the other relied on.
 */
export function planRound(lines: Pick<LineIndex, "size" | "at">, held: Held[], mayReplace = true): Plan {
  const count = lines.size;
  const copies = new Uint16Array(count);
  for (const { places } of held) for (const place of places) copies[place]++;
  const wanted = new Set<number>();
  for (let place = copies.indexOf(0); place >= 0; place = copies.indexOf(0, place + 1)) wanted.add(place);
  const lacking = wanted.size;
  const linesAt = (places: Set<number>): string[][] => bounded([...places].map((place) => lines.at(place)));
  if (!mayReplace) return { writes: linesAt(wanted), replaced: [], lacking };

  const total = held.reduce((sum, { places }) => sum + places.length, 0);
  const isWasteful = total > 1.5 * (count - lacking) + REPEATS_TOLERATED;
  const replaced = new Set(
    held.filter(
      ({ holdsErased, needsKey, places }) =>
        holdsErased || needsKey || (isWasteful && places.some((place) => copies[place] > 1)),
    ),
  );
  for (const segment of worthMerging(held.filter((segment) => !replaced.has(segment)))) replaced.add(segment);
  for (const { places } of replaced) for (const place of places) wanted.add(place);
  return {
    writes: linesAt(wanted),
    replaced: [...replaced].map(({ name }) => name),
    lacking,
  };
}

/** The smallest, and each next one that they outweigh: a line is rewritten only a few times in its life. */
function worthMerging(held: Held[]): Held[] {
  const small = held
    .filter(({ size, places }) => size < SEGMENT_BYTES / 2 && places.length < SEGMENT_LINES / 2)
    .sort((a, b) => a.size - b.size);
  if (small.length <= SMALL_SEGMENTS) return [];
  let [taken, weight] = [0, 0];
  while (taken < small.length && (small.length - taken > SMALL_SEGMENTS / 2 || small[taken].size <= weight))
    weight += small[taken++].size;
  return small.slice(0, taken);
}

function bounded(lines: string[]): string[][] {
  const segments: string[][] = [];
  let bytes = Number.POSITIVE_INFINITY;
  for (const line of lines) {
    const size = 1 + (BEYOND_ASCII.test(line) ? encoder.encode(line).length : line.length);
    if (bytes + size > SEGMENT_BYTES || segments[segments.length - 1].length === SEGMENT_LINES) {
      segments.push([]);
      bytes = 0;
    }
    segments[segments.length - 1].push(line);
    bytes += size;
  }
  return segments;
}
