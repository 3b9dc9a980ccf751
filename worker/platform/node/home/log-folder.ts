/**
 * The log as a folder of immutable segments, which any number of processes change without a lock. Two rules keep
 * that safe: a segment is deleted only after its lines are in a new one, and whoever publishes looks again after.
 */
import { join } from "node:path";
import { parseLine } from "../../../log/format/parse.ts";
import { compareText, type NoteRecord } from "../../../log/format/records.ts";
import { linesOf, redactRow } from "../../../log/rows.ts";
import { Erasures } from "../../../log/state/erasures.ts";
import { isAbandoned, namesIn, publish, remove } from "../disk.ts";
import { readSegment, sha256, writeSegment } from "./segment-files.ts";

/** With more segments than the first, at least the second many are merged. */
const [MOST_SEGMENTS, FEWEST_MERGED] = [24, 16];
const STUB = /^\S+ erased .*/gm;

export interface Segment {
  /** With nothing erased in them. Empty once the file is gone, as its lines are then in a later one. */
  lines: string;
  /** The file still holds what `lines` has lost. */
  holdsErased: boolean;
}

export class LogFolder {
  /** In the order of their reading. */
  read: Segment[] = [];
  readonly stubs = new Set<string>();
  private readonly erasures = new Erasures();
  private readonly segments = new Map<string, Segment>();
  /** The text of each, by name. */
  private readonly damaged = new Map<string, string>();
  private readonly warnedOf = new Set<string>();
  private abandoned: string[] = [];

  constructor(
    private readonly path: string,
    private readonly warn: (message: string) => void,
  ) {}

  /** A listing can miss a merged segment and its parts alike, so it looks until it finds no change. */
  look(): void {
    while (this.lookOnce());
  }

  /** Names the segments that were read, alike in every process. */
  digest(): string {
    return sha256([...this.segments.keys()].sort().join()).slice(0, 32);
  }

  add(lines: readonly string[]): void {
    const name = writeSegment(this.path, lines);
    this.take([[name, `${lines.join("\n")}\n`]]);
  }

  /** Takes erased text out of the files, whoever erased it: that process may have died halfway. */
  sweep(): void {
    for (const name of this.abandoned.splice(0)) remove(join(this.path, name));
    for (;;) {
      const holding = [...this.segments].filter(([, { holdsErased }]) => holdsErased);
      if (holding.length === 0) break;
      this.merge(holding);
    }
    for (const [name, text] of this.stubs.size > 0 ? this.damaged : []) {
      const kept = text.split("\n").filter((line) => !this.mayHoldErased(line));
      if (kept.join("\n") !== text) publish(join(this.path, name), kept.join("\n"));
    }
  }

  /** Merges the small segments, and a large one only with as much again, so that a line is rewritten few times. */
  compact(): void {
    if (this.segments.size <= MOST_SEGMENTS) return;
    const bySize = [...this.segments].sort(([, a], [, b]) => a.lines.length - b.lines.length);
    let [count, size] = [0, 0];
    while (count < bySize.length && (count < FEWEST_MERGED || bySize[count][1].lines.length <= size))
      size += bySize[count++][1].lines.length;
    this.merge(bySize.slice(0, count));
  }

  private merge(parts: [string, Segment][]): void {
    const lines = new Set(parts.flatMap(([, segment]) => linesOf(segment.lines)));
    if (lines.size > 0) this.add([...lines]);
    for (const [name] of parts) remove(join(this.path, name));
    this.look();
  }

  private lookOnce(): boolean {
    const names = new Set(namesIn(this.path));
    const found: [string, string][] = [];
    let hasChanged = false;
    this.abandoned = [...names].filter(isAbandoned);
    this.damaged.clear();
    for (const name of names) {
      if (this.segments.has(name) || name.startsWith(".")) continue;
      const reading = readSegment(this.path, name);
      if (reading && "problem" in reading) this.leaveOut(name, reading.problem, reading.text);
      // A link to nothing is listed for ever, and never there.
      else if (reading) found.push([name, reading.lines]);
      else hasChanged ||= !namesIn(this.path).includes(name);
    }
    for (const [name, segment] of this.segments) {
      if (names.has(name)) continue;
      this.segments.delete(name);
      segment.lines = "";
      hasChanged = true;
    }
    // A segment's lines are sorted by time, and the fold is quickest from old to new.
    this.take(found.sort(([, a], [, b]) => compareText(a.slice(0, 30), b.slice(0, 30))));
    return hasChanged || found.length > 0;
  }

  private leaveOut(name: string, problem: string, text?: string): void {
    if (text !== undefined) this.damaged.set(name, text);
    if (!this.warnedOf.has(name)) this.warn(`${join(this.path, name)} ${problem}`);
    this.warnedOf.add(name);
  }

  private take(found: [name: string, lines: string][]): void {
    let unchecked = found.map(([name, lines]) => {
      const segment = { lines, holdsErased: false };
      this.segments.set(name, segment);
      this.read.push(segment);
      return segment;
    });
    // Redacting a line can leave a further stub, which may reach into a summary.
    while (unchecked.length > 0) {
      const known = this.stubs.size;
      for (const { lines } of unchecked) this.learnStubs(lines);
      if (this.stubs.size === 0) return;
      const suspects = this.stubs.size > known ? [...this.segments.values()] : unchecked;
      unchecked = suspects.filter((segment) => this.redact(segment));
    }
  }

  private learnStubs(lines: string): void {
    for (const stub of (lines.includes(" erased ") && lines.match(STUB)) || []) {
      if (!this.stubs.has(stub)) this.erasures.add(parseLine(stub) as NoteRecord);
      this.stubs.add(stub);
    }
  }

  private redact(segment: Segment): boolean {
    const lines = redactRow(segment.lines, (line) => this.erasures.redactLine(line));
    if (lines === segment.lines) return false;
    Object.assign(segment, { lines, holdsErased: true });
    return true;
  }

  private mayHoldErased(line: string): boolean {
    try {
      return this.erasures.redactLine(line) !== line;
    } catch {
      // It is torn, and names an erased note or is a summary.
      return true;
    }
  }
}
