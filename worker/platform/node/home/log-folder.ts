/**
 * The log as a folder of immutable segments, which any number of processes change without a lock. Two rules keep
 * that safe: a segment is deleted only after its lines are in a new one, and whoever publishes looks again after.
 */
import fs from "node:fs";
import { join } from "node:path";
import { parseLine } from "../../../log/format/parse.ts";
import { compareText, type NoteRecord } from "../../../log/format/records.ts";
import { hashInName, segmentName } from "../../../log/format/segment-names.ts";
import { linesOf, redactRow } from "../../../log/rows.ts";
import { Erasures } from "../../../log/state/erasures.ts";
import { invalid } from "../../../refusal.ts";
import type { Loss } from "../../ports.ts";
import {
  isAbandoned,
  isUnfinished,
  makePrivateFolder,
  namesIn,
  publish,
  quietly,
  remove,
  rename,
  stampOf,
} from "../disk.ts";
import { type Bookmark, type Covered, coverageOf, stillCovered } from "./coverage.ts";
import type { Inventory } from "./inventory.ts";
import { readSegment, sha256, writeSegment } from "./segment-files.ts";

/** With more segments than the first, at least the second many are merged. */
const [MOST_SEGMENTS, FEWEST_MERGED] = [24, 16];
const STUB = /^\S+ erased .*/gm;
const REPAIR = "Agents get no notes until you run carryover repair.";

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
  private erasures = new Erasures();
  /** The generations that ended before the last loss. */
  private earlier = 0;
  private readonly segments = new Map<string, Segment>();
  /** The segments whose lines a checkpoint has. They are not read until they must be merged or redacted. */
  private covered = new Map<string, Covered>();
  /** The text of each, by name. */
  private readonly damaged = new Map<string, string>();
  private newer: string[] = [];
  private readonly warnedOf = new Set<string>();
  private abandoned: string[] = [];

  constructor(
    private readonly path: string,
    private readonly inventory: Inventory,
    private readonly warn: (message: string) => void,
  ) {}

  /** Each new stub and each loss voids what was read before. */
  get generation(): number {
    return this.earlier + this.stubs.size;
  }

  /** A listing can miss a merged segment and its parts alike, so it looks until it finds no change. */
  look(): void {
    for (let outcome = ""; outcome !== "same"; ) {
      this.inventory.load();
      while (this.lookOnce());
      const readable = new Map<string, string>();
      for (const name of this.covered.keys()) readable.set(hashOf(name), "");
      for (const [name, { lines }] of this.segments) readable.set(hashOf(name), lines);
      outcome = this.inventory.compare(readable, [...this.damaged.keys()].map(hashOf), this.stubs);
      if (outcome === "shrunk") this.startAgain();
    }
    for (const loss of this.losses()) this.warnOnce(loss);
  }

  /** Looks, and reads again each file whose size or time has changed, or with `everyByte` whose hash is wrong. */
  check(everyByte = false): void {
    for (const [name, known] of [...this.segments, ...this.covered]) {
      const isRotten = everyByte && "damaged" in (readSegment(this.path, name) ?? {});
      if (!isRotten && (stampOf(join(this.path, name)) ?? known.stamp) === known.stamp) continue;
      if ("lines" in known) known.lines = "";
      this.segments.delete(name);
      this.covered.delete(name);
    }
    this.look();
  }

  losses(): string[] {
    const { inventory } = this;
    const damaged = [...this.damaged.keys()];
    const missing = [...inventory.lost.keys()].filter((hash) => !damaged.some((name) => name.includes(hash)));
    const others = missing.length > 1 ? `, with ${missing.length - 1} more` : "";
    return [
      ...damaged
        .filter((name) => !this.isMended(name))
        .map((name) => `${join(this.path, name)} is damaged, and its notes are left out. ${REPAIR}`),
      ...missing
        .slice(0, 1)
        .map((hash) => `${join(this.path, segmentName(hash))} is missing${others}. ${REPAIR}`),
      ...this.newer,
    ];
  }

  salvage(spare: string[], aside: () => string): void {
    const inFiles = [...this.damaged.values()].flatMap((text) => text.split(/\r?\n/));
    const lines = this.inventory.wanted(inFiles.concat(spare));
    if (lines.length > 0) this.add(lines);
    this.look();
    // A paired page sends again what is no longer listed.
    this.putAside(aside(), (name) => this.inventory.knows(hashOf(name)));
  }

  assess(): Loss {
    const { inventory } = this;
    if (this.newer.length > 0) throw invalid(this.newer[0]);
    const unknown = [...this.damaged].flatMap(([name, text]) => (inventory.knows(hashOf(name)) ? [] : text));
    return { lines: inventory.lostPrints().size, touches: inventory.touching(), unknown };
  }

  /** All its lines are in other segments. */
  readonly isMended = (name: string): boolean =>
    this.inventory.knows(hashOf(name)) && !this.inventory.lost.has(hashOf(name));

  putAside(folder: string, which: (name: string) => boolean): void {
    for (const name of [...this.damaged.keys()].filter(which)) {
      makePrivateFolder(folder);
      rename(join(this.path, name), join(folder, `${name}.damaged`));
      this.damaged.delete(name);
    }
  }

  /** A copier's unfinished copy of a segment goes if it holds erased text. The copier makes another. */
  sweepCopies(): void {
    for (const name of namesIn(this.path).filter((name) => name.startsWith(".") || !hashInName(name))) {
      const text = isUnfinished(name)
        ? ""
        : (quietly(() => fs.readFileSync(join(this.path, name), "utf8")) ?? "");
      const isOurs = name.includes("carryover-") || text.startsWith("carryover-log ");
      if (isOurs && text.split("\n").some((line) => this.mayHoldErased(line))) remove(join(this.path, name));
    }
  }

  /** Names the segments that were read, alike in every process. */
  digest(): string {
    return sha256([...this.segments.keys(), ...this.covered.keys()].sort().join()).slice(0, 32);
  }

  /** Before the first look. If the bookmark holds, the first of `read` then stands for all that it covers. */
  resume(bookmark: Bookmark): boolean {
    const covered = stillCovered(this.path, bookmark);
    this.inventory.load();
    if (!covered || ![...covered.keys()].every((name) => this.inventory.knows(hashOf(name)))) return false;
    this.covered = covered;
    this.learnStubs(bookmark.stubs.join("\n"));
    this.read.push({ lines: "", holdsErased: false });
    return true;
  }

  /** For a reader who starts from nothing. */
  readAll(): void {
    this.covered.clear();
    this.look();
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

  private startAgain(): void {
    [this.earlier, this.read, this.erasures] = [this.generation + 1, [], new Erasures()];
    for (const known of [this.segments, this.covered, this.stubs]) known.clear();
  }

  private lookOnce(): boolean {
    const names = new Set(namesIn(this.path));
    const found: [string, string][] = [];
    let hasChanged = false;
    this.abandoned = [...names].filter(isAbandoned);
    this.damaged.clear();
    this.newer = [];
    for (const name of names) {
      if (this.segments.has(name) || this.covered.has(name) || name.startsWith(".")) continue;
      const reading = readSegment(this.path, name);
      // A link to nothing is listed for ever, and never there.
      if (!reading) hasChanged ||= !namesIn(this.path).includes(name);
      else if ("lines" in reading) found.push([name, reading.lines]);
      else if ("damaged" in reading) this.damaged.set(name, reading.damaged);
      else if (reading.isNewer) this.newer.push(`${join(this.path, name)} ${reading.problem}`);
      else this.warnOnce(`${join(this.path, name)} ${reading.problem}`);
    }
    for (const [name, segment] of this.segments) {
      if (names.has(name)) continue;
      this.segments.delete(name);
      segment.lines = "";
      hasChanged = true;
    }
    for (const name of this.covered.keys()) {
      if (names.has(name)) continue;
      this.covered.delete(name);
      hasChanged = true;
    }
    // A segment's lines are sorted by time, and the fold is quickest from old to new.
    this.take(found.sort(([, a], [, b]) => compareText(a.slice(0, 30), b.slice(0, 30))));
    return hasChanged || found.length > 0;
  }

  private warnOnce(message: string): void {
    if (!this.warnedOf.has(message)) this.warn(message);
    this.warnedOf.add(message);
  }

  private take(found: [name: string, lines: string][]): void {
    let unchecked = found.map(([name, lines]) => {
      const segment: Segment = { lines, holdsErased: false, stamp: stampOf(join(this.path, name)) };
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

function hashOf(name: string): string {
  return hashInName(name) as string;
}
