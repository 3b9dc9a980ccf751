/** A device remembers what a segment holds as 64 bits a line, and so keeps no second copy of any text. */

import { inSlices, type Job } from "../../jobs/slices.ts";
import { withRoom } from "../../log/flat/growing.ts";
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
  /** How many of the lines can be found. */
  size = 0;
  /** A number is the `seq` of a note that has just this line. */
  private readonly lines: (string | number)[];
  private prints = new Uint32Array(0);
  /** Open addressing; a slot holds a place plus one. */
  private slots = new Uint32Array(1);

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

  /** Empty for a note that was erased since, which ends the round. */
  at(place: number): string {
    const line = this.lines[place];
    return typeof line === "string" ? line : (this.state.entries.peek(line)?.line ?? "");
  }

  async catchUp(job: Job): Promise<void> {
    const { state, lines } = this;
    const total = lines.length;
    if (2 * total > this.prints.length) this.grow(total);
    const notes = state.derived.get("fingerprints", (saved?: Fingerprints) => new NotePrints(saved));
    const start = this.size;
    const add = (_: number, to: number): void => {
      for (; this.size < start + to; this.size++) {
        const seq = lines[this.size];
        if (typeof seq === "number" && state.entries.holds(seq)) {
          const known = notes.of(state, seq);
          this.prints[2 * this.size] = known[2 * seq];
          this.prints[2 * this.size + 1] = known[2 * seq + 1];
        } else writeFingerprint(this.at(this.size), this.prints, this.size);
        this.seat(this.size);
      }
    };
    await inSlices(total - start, add, { job, step: "Comparing", size: 10_000 });
  }

  find(prints: Fingerprints): Contents {
    const places: number[] = [];
    for (let at = 0; at < prints.length; at += 2) {
      const found = this.slots[this.slotOf(prints[at], prints[at + 1])];
      if (found > 0) places.push(found - 1);
    }
    return { places: Uint32Array.from(places), holdsMore: 2 * places.length < prints.length };
  }

  private grow(total: number): void {
    const room = 2 ** Math.ceil(Math.log2(total + 1));
    const prints = new Uint32Array(2 * room);
    prints.set(this.prints);
    [this.prints, this.slots] = [prints, new Uint32Array(2 * room)];
    for (let place = 0; place < this.size; place++) this.seat(place);
  }

  private seat(place: number): void {
    this.slots[this.slotOf(this.prints[2 * place], this.prints[2 * place + 1])] = place + 1;
  }

  /** The slot that holds this fingerprint, or the free one where it belongs. */
  private slotOf(first: number, second: number): number {
    const mask = this.slots.length - 1;
    for (let slot = first & mask; ; slot = (slot + 1) & mask) {
      const place = this.slots[slot] - 1;
      if (place < 0 || (this.prints[2 * place] === first && this.prints[2 * place + 1] === second))
        return slot;
    }
  }
}

export const lineIndexOf = perState((state) => new LineIndex(state));
