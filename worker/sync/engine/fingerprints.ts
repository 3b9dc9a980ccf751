/** A device remembers what a segment holds as 64 bits a line, and so keeps no second copy of any text. */

import { inSlices, type Job } from "../../jobs/slices.ts";
import { withRoom } from "../../log/flat/growing.ts";
import { Hashes } from "../../log/flat/hashes.ts";
import type { Derived, NoteChanges } from "../../log/state/derived.ts";
import type { Entry } from "../../log/state/entry.ts";
import { perState, type State } from "../../log/state/state.ts";

/** Two numbers for each line. They are stored, so the hash can never change. */
export type Fingerprints = Uint32Array;

export function fingerprintsOf(lines: readonly string[]): Fingerprints {
  const prints = new Uint32Array(2 * lines.length);
  for (let index = 0; index < lines.length; index++) writeFingerprint(lines[index], prints, index);
  return prints;
}

function writeFingerprint(line: string, prints: Fingerprints, index: number): void {
  let first = 0x243f6a88;
  let second = 0x13198a2e;
  for (let i = 0; i < line.length; i++) {
    const code = line.charCodeAt(i);
    first = Math.imul(first ^ code, 0x85ebca6b);
    first ^= first >>> 15;
    second = Math.imul(second + code, 0xc2b2ae35);
    second ^= second >>> 13;
  }
  prints[2 * index] = first;
  prints[2 * index + 1] = second;
}

export interface Contents {
  /** Places in the `LineIndex`. */
  places: Uint32Array;
  /** It has lines that the state lacks: erasing took them, or the store has lost them. */
  holdsMore: boolean;
}

/** The fingerprints of notes by `seq`, so that a round after opening spells only the lines that it sends. */
class NotePrints implements Derived<Fingerprints> {
  /** Zeros where it is not known. */
  constructor(private prints: Fingerprints = new Uint32Array(0)) {}

  of({ entries }: State, seq: number): Fingerprints {
    this.prints = withRoom(this.prints, 2 * entries.length);
    if (this.prints[2 * seq] === 0) writeFingerprint((entries.peek(seq) as Entry).line, this.prints, seq);
    return this.prints;
  }

  follow({ removed }: NoteChanges): void {
    for (const { seq } of removed) this.prints.fill(0, 2 * seq, 2 * seq + 2);
  }

  saved(): Fingerprints {
    return this.prints;
  }
}

/** A state's lines by fingerprint. Built once, then it follows the state. */
export class LineIndex {
  /** By segment name, to spare reading and looking up its fingerprints in every round. */
  readonly contents = new Map<string, Contents>();
  /** A number is the `seq` of a note that has just this line. */
  private readonly lines: (string | number)[];
  /** By place, the two halves of each fingerprint. */
  private readonly firsts = new Hashes();
  private seconds = new Uint32Array(0);

  constructor(private readonly state: State) {
    this.lines = [...[...state.otherRecords()].map(({ line }) => line), ...state.soleNotes()];
    state.onChange(({ records, removed }) => {
      for (const { line } of records) this.lines.push(line);
      for (const { seq, line } of removed) {
        const place = this.lines.indexOf(seq);
        if (place >= 0) this.lines[place] = line;
      }
    });
  }

  /** How many of the lines can be found. */
  get size(): number {
    return this.firsts.length;
  }

  /** Empty for a note that was erased since, which ends the round. */
  at(place: number): string {
    const line = this.lines[place];
    return typeof line === "string" ? line : (this.state.entries.peek(line)?.line ?? "");
  }

  async catchUp(job: Job): Promise<void> {
    const { state, lines } = this;
    const total = lines.length;
    this.seconds = withRoom(this.seconds, total);
    const notes = state.derived.get("fingerprints", (saved?: Fingerprints) => new NotePrints(saved));
    const start = this.size;
    const add = (_: number, to: number): void => {
      for (let place = this.size; place < start + to; place++) {
        const seq = lines[place];
        const isNote = typeof seq === "number" && state.entries.holds(seq);
        const prints = isNote ? notes.of(state, seq) : fingerprintsOf([this.at(place)]);
        const at = isNote ? 2 * seq : 0;
        this.firsts.push(prints[at] | 0);
        this.seconds[place] = prints[at + 1];
      }
    };
    await inSlices(total - start, add, { job, step: "Comparing", size: 10_000 });
  }

  find(prints: Fingerprints): Contents {
    const places: number[] = [];
    for (let at = 0; at < prints.length; at += 2) {
      const first = prints[at] | 0;
      let place = this.firsts.find(first);
      while (place >= 0 && this.seconds[place] !== prints[at + 1]) place = this.firsts.find(first, place);
      if (place >= 0) places.push(place);
    }
    return { places: Uint32Array.from(places), holdsMore: 2 * places.length < prints.length };
  }
}

export const lineIndexOf = perState((state) => new LineIndex(state));
