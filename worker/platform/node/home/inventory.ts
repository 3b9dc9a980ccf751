/**
 * The segments that a home has had, with a fingerprint of each line, so that a missing one shows, and what it was
 * about. It is one file that is only ever replaced: a copier that delivers deletions first cannot take it along.
 */
import fs from "node:fs";
import { dirname } from "node:path";
import { deserialize, serialize } from "node:v8";
import { fnv } from "../../../log/flat/fnv.ts";
import { linesOf } from "../../../log/rows.ts";
import { GENERAL_NOTES } from "../../ports.ts";
import { makePrivateFolder, publish, quietly, stampOf } from "../disk.ts";

/** In the low bits of a subject: erasing it changes the line; losing the line reveals nothing. */
const [HAS_TEXT, HIDES_NOTHING] = [1, 2];
const OLDER = / (?:replaces|key=link of)=(\S+)/;

/** By turns, a hash of a line and one of a note that it is about. Null for a segment that was given up. */
type Prints = Uint32Array | null;
type Trace = [print: number, subject: number];

export class Inventory {
  /** The lines that no readable segment holds, by the hash in the name of the one that did. */
  lost = new Map<string, Trace[]>();
  private had = new Map<string, Prints>();
  private stored = new Map<string, Prints>();
  private readonly deleted = new Map<string, Prints>();
  private present: string[] = [];
  private stamp?: string;
  private compared?: string;

  constructor(
    private readonly path: string,
    private readonly warn: (message: string) => void,
  ) {}

  knows(hash: string): boolean {
    return Boolean(this.had.get(hash));
  }

  /** Before listing the log: all that the file names was then published already. */
  load(): void {
    const stamp = stampOf(this.path);
    if (stamp === this.stamp) return;
    this.stamp = stamp;
    try {
      this.stored = new Map(deserialize(fs.readFileSync(this.path)));
    } catch {
      if (stamp)
        this.warn(
          `${this.path} was damaged, so a file lost from the log before now will not show. If you sync, do so.`,
        );
      this.stored = new Map();
    }
    // A file that was restored with the log knows less than a process that ran meanwhile.
    for (const [hash, prints] of this.stored) this.had.set(hash, prints);
  }

  /**
   * `readable` has the lines of each segment that it does not know. After "saved" look again, as a newer file may
   * have been overwritten. "shrunk": lines are gone that were there at the last call.
   */
  compare(readable: Map<string, string>, damaged: string[], stubs: Set<string>): "saved" | "shrunk" | "same" {
    const { had, present } = this;
    const compared = [this.stamp, stubs.size, ...readable.keys(), "", ...damaged].join();
    if (compared === this.compared) return "same";
    [this.compared, this.present] = [compared, [...readable.keys()]];
    // The whole home was deleted, which starts a new one.
    if (!this.stamp && readable.size + damaged.length === 0) {
      for (const [hash, prints] of had) this.deleted.set(hash, prints);
      had.clear();
    } else if ([...readable.keys()].some((hash) => this.deleted.has(hash))) {
      // It was a restore, and the copy may be older.
      for (const [hash, prints] of this.deleted) had.set(hash, prints);
      this.deleted.clear();
    }
    for (const [hash, lines] of readable) if (!had.get(hash)) had.set(hash, printsOf(lines));
    const absent = [...had.keys()].filter((hash) => had.get(hash) && !readable.has(hash));
    this.lost = this.lackingOf(absent, stubs);
    const hasShrunk = present.some((hash) => this.lost.has(hash) || !had.get(hash));
    for (const hash of absent) if (!this.lost.has(hash) && !damaged.includes(hash)) had.delete(hash);
    const isStored = had.size === this.stored.size && [...had.keys()].every((hash) => this.stored.has(hash));
    const wasSaved = !isStored && quietly(() => this.save());
    return hasShrunk ? "shrunk" : wasSaved ? "saved" : "same";
  }

  /** Those of the lines that are, to the letter, lost ones. */
  wanted(lines: string[]): string[] {
    const prints = this.lostPrints();
    return lines.filter((line) => prints.delete(fnv(line)));
  }

  lostPrints(): Set<number> {
    return new Set([...this.lost.values()].flat().map(([print]) => print));
  }

  /** Whether a lost line was about an id. */
  touching(): (id: string) => boolean {
    const traces = [...this.lost.values()].flat().filter(([, subject]) => !(subject & HIDES_NOTHING));
    const subjects = new Set(traces.map(([, subject]) => subject >>> 2));
    return (id) => subjects.has(fnv(id) >>> 2);
  }

  /** Their names stay, or a process that had read them would miss them again. */
  giveUp(): void {
    for (const hash of this.lost.keys()) this.had.set(hash, null);
    this.save();
  }

  private save(): boolean {
    makePrivateFolder(dirname(this.path));
    publish(this.path, serialize(this.had), { flush: false });
    return true;
  }

  /** A segment that was merged, or rewritten without erased text, lacks nothing. */
  private lackingOf(absent: string[], stubs: Set<string>): Map<string, Trace[]> {
    if (absent.length === 0) return new Map();
    const traces = absent.map((hash) => tracesOf(this.had.get(hash) as Uint32Array));
    const lacking = new Set(traces.flat().map(([print]) => print));
    for (const prints of this.present.map((hash) => this.had.get(hash) as Uint32Array))
      for (let i = 0; i < prints.length; i += 2) lacking.delete(prints[i]);
    const erased = new Set([...stubs].map((stub) => fnv(stub.split(" ")[2]) >>> 2));
    if (stubs.size > 0) erased.add(fnv("summary") >>> 2);
    for (const [print, subject] of traces.flat())
      if (subject & HAS_TEXT && erased.has(subject >>> 2)) lacking.delete(print);
    const left = traces.map((all) => all.filter(([print]) => lacking.has(print)));
    return new Map(absent.flatMap((hash, i) => (left[i].length > 0 ? [[hash, left[i]]] : [])));
  }
}

function printsOf(lines: string): Uint32Array {
  const prints: number[] = [];
  for (const line of linesOf(lines)) {
    const [print, [head]] = [fnv(line), line.split(" | ", 1)];
    const [, type, id] = head.split(" ", 3);
    const subject = type === "summary" ? type : head.includes(" - key=general ") ? GENERAL_NOTES : id;
    const flags = (head === line ? 0 : HAS_TEXT) | (type === "signal" ? HIDES_NOTHING : 0);
    prints.push(print, (fnv(subject) & ~3) | flags);
    for (const older of OLDER.exec(head)?.[1].split(",") ?? []) prints.push(print, fnv(older) & ~3);
  }
  return Uint32Array.from(prints);
}

function tracesOf(prints: Uint32Array): Trace[] {
  return Array.from({ length: prints.length / 2 }, (_, i) => [prints[2 * i], prints[2 * i + 1]]);
}
