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
import {
  areAllIn,
  type Bookmark,
  type Covered,
  coverageOf,
  printsOf,
  stampOf,
  stillCovered,
} from "./coverage.ts";
import { readSegment, sha256, writeSegment } from "./segment-files.ts";

/** With more segments than the first, at least the second many are merged. */
const [MOST_SEGMENTS, FEWEST_MERGED] = [24, 16];
const STUB = /^\S+ erased .*/gm;

export interface Segment {
  /** With nothing erased in them. Empty once the file is gone, as its lines are then in a later one. */
  lines: string;
  /** The file still holds what `lines` has lost. */
  holdsErased: boolean;
  stamp?: string;
}

export class LogFolder {
  /** In the order of their reading. */
  read: Segment[] = [];
  readonly stubs = new Set<string>();
  /** A covered segment proved damaged when it was read, though its size and time were as before. */
  hasCoveredDamage = false;
  private readonly erasures = new Erasures();
  private readonly segments = new Map<string, Segment>();
  /** The segments whose lines a checkpoint has. They are not read until they must be merged or redacted. */
  private covered = new Map<string, Covered>();
  private onceCovered = new Set<string>();
  /** The prints of the segments that have gone, unless a merge here took them. Undefined where they are unknown. */
  private gone: Covered["prints"][] = [];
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
    return sha256([...this.segments.keys(), ...this.covered.keys()].sort().join()).slice(0, 32);
  }

  /** Before the first look. If the bookmark holds, the first of `read` then stands for all that it covers. */
  resume(bookmark: Bookmark): boolean {
    const covered = stillCovered(this.path, bookmark);
    if (!covered) return false;
    this.covered = covered;
    this.onceCovered = new Set(covered.keys());
    this.learnStubs(bookmark.stubs.join("\n"));
    this.read.push({ lines: "", holdsErased: false });
    return true;
  }

  /** For a reader who starts from nothing. */
  readAll(): void {
    this.covered.clear();
    this.look();
    this.gone = [];
  }

  /** Every line that the reader has is still in some segment. */
  hasLostNothing(): boolean {
    const segments = [...this.segments.values()].map(({ lines }) => lines);
    if (areAllIn(segments, this.gone)) this.gone = [];
    return this.gone.length === 0 && !this.hasCoveredDamage;
  }

  bookmark(): Bookmark {
    const segments = [...this.covered];
    // One that holds erased text must be read again, by a process that can rewrite it.
    for (const [name, segment] of this.segments)
      if (!segment.holdsErased) segments.push([name, coverageOf(segment)]);
    return { segments, stubs: [...this.stubs] };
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
    if (this.segments.size + this.covered.size <= MOST_SEGMENTS) return;
    const bySize = [
      ...[...this.segments].map(([name, { lines }]) => ({ name, size: lines.length })),
      ...[...this.covered].map(([name, { size }]) => ({ name, size })),
    ].sort((a, b) => a.size - b.size);
    let [count, size] = [0, 0];
    while (count < bySize.length && (count < FEWEST_MERGED || bySize[count].size <= size))
      size += bySize[count++].size;
    const names = new Set(bySize.slice(0, count).map(({ name }) => name));
    for (const name of names) this.covered.delete(name);
    this.look();
    this.merge([...this.segments].filter(([name]) => names.has(name)));
  }

  private merge(parts: [string, Segment][]): void {
    const lines = new Set(parts.flatMap(([, segment]) => linesOf(segment.lines)));
    if (lines.size > 0) this.add([...lines]);
    for (const [name, segment] of parts) {
      remove(join(this.path, name));
      segment.lines = "";
    }
    this.look();
  }

  private lookOnce(): boolean {
    const names = new Set(namesIn(this.path));
    const found: [string, string][] = [];
    let hasChanged = false;
    this.abandoned = [...names].filter(isAbandoned);
    this.damaged.clear();
    for (const name of names) {
      if (this.segments.has(name) || this.covered.has(name) || name.startsWith(".")) continue;
      const reading = readSegment(this.path, name);
      if (reading && "problem" in reading) this.leaveOut(name, reading.problem, reading.text);
      // A link to nothing is listed for ever, and never there.
      else if (reading) found.push([name, reading.lines]);
      else hasChanged ||= !namesIn(this.path).includes(name);
    }
    for (const [name, segment] of this.segments) {
      if (names.has(name)) continue;
      this.segments.delete(name);
      this.gone.push(printsOf(segment.lines));
      segment.lines = "";
      hasChanged = true;
    }
    for (const [name, { prints }] of this.covered) {
      if (names.has(name)) continue;
      this.covered.delete(name);
      this.gone.push(prints);
      hasChanged = true;
    }
    // A segment's lines are sorted by time, and the fold is quickest from old to new.
    this.take(found.sort(([, a], [, b]) => compareText(a.slice(0, 30), b.slice(0, 30))));
    return hasChanged || found.length > 0;
  }

  private leaveOut(name: string, problem: string, text?: string): void {
    if (text !== undefined) this.damaged.set(name, text);
    this.hasCoveredDamage ||= this.onceCovered.has(name);
    if (!this.warnedOf.has(name)) this.warn(`${join(this.path, name)} ${problem}`);
    this.warnedOf.add(name);
  }

  private take(found: [name: string, lines: string][]): void {
    let unchecked = found.map(([name, lines]) => {
      const segment: Segment = { lines, holdsErased: false, stamp: stampOf(this.path, name) };
      this.segments.set(name, segment);
      this.read.push(segment);
      return segment;
    });
    // Redacting a line can leave a further stub, which may reach into a summary.
    while (unchecked.length > 0) {
      const known = this.stubs.size;
      for (const { lines } of unchecked) this.learnStubs(lines);
      if (this.stubs.size === 0) return;
      // The next look reads them, as they may hold what was erased. Whoever read before starts again.
      if (this.stubs.size > known) this.covered.clear();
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
