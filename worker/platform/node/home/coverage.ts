/** Whether the log's folder still has all lines that a checkpoint came from, told without reading its segments. */
import { join } from "node:path";
import { fnv } from "../../../log/flat/fnv.ts";
import { linesOf } from "../../../log/rows.ts";
import { namesIn, stampOf } from "../disk.ts";
import { readSegment } from "./segment-files.ts";

/** In characters. Smaller segments are soon merged, so their lines must be recognised elsewhere. */
const SMALL = 50_000;

export interface Covered {
  /** The file's size and time when it was read. */
  stamp?: string;
  size: number;
  /** A hash of each line, if the segment is small. */
  prints?: number[];
}

export interface Bookmark {
  segments: [name: string, Covered][];
  stubs: string[];
}

/** The covered segments that are as they were. Undefined unless the lines of all others are in new segments. */
export function stillCovered(folder: string, { segments }: Bookmark): Map<string, Covered> | undefined {
  const covered = new Map(segments.filter(([name, { stamp }]) => stampOf(join(folder, name)) === stamp));
  if (covered.size === segments.length) return covered;
  const gone = segments.filter(([name]) => !covered.has(name)).map(([, { prints }]) => prints);
  if (gone.includes(undefined)) return undefined;
  const others = namesIn(folder)
    .filter((name) => !covered.has(name))
    .map((name) => readSegment(folder, name))
    .map((reading) => (reading && "lines" in reading ? reading.lines : ""));
  const held = new Set(others.flatMap(printsOf));
  return gone.every((prints) => prints?.every((print) => held.has(print))) ? covered : undefined;
}

export function coverageOf({ lines, stamp }: { lines: string; stamp?: string }): Covered {
  const prints = lines.length < SMALL ? printsOf(lines) : undefined;
  return { stamp, size: lines.length, prints };
}

function printsOf(lines: string): number[] {
  return linesOf(lines).map((line) => fnv(line));
}
