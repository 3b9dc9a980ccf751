import type { Entries } from "../../log/state/entries.ts";
import { compareEntries, type Entry } from "../../log/state/entry.ts";

/** How many notes get a closer look, whatever the limit, so that a longer list starts like a shorter one. */
export const LOOKED_AT = 50;

export interface Scored {
  entry: Entry;
  score: number;
}

/** Best first; of equals the newest. */
export function compareScored(a: Scored, b: Scored): number {
  return b.score - a.score || compareEntries(b.entry, a.entry);
}

/** Keeps the best few of many notes, in the order of `compareScored`. Only those that stay become entries. */
export class Best {
  /** A note that scores less need not be offered. */
  floor = Number.NEGATIVE_INFINITY;
  /** A heap, with the worst note first. */
  private readonly seqs: number[] = [];
  private readonly scores: number[] = [];

  constructor(
    private readonly entries: Entries,
    private readonly count: number,
  ) {}

  offer(seq: number, score: number): void {
    const { seqs, scores, count } = this;
    let at = 0;
    if (seqs.length < count) {
      for (at = seqs.length; at > 0 && !this.beats(seq, score, (at - 1) >> 1); )
        at = this.move((at - 1) >> 1, at);
    } else if (count > 0 && this.beats(seq, score, 0)) {
      for (let child = 1; child < count; child = 2 * at + 1) {
        if (child + 1 < count && this.beats(seqs[child], scores[child], child + 1)) child++;
        if (!this.beats(seq, score, child)) break;
        at = this.move(child, at);
      }
    } else return;
    seqs[at] = seq;
    scores[at] = score;
    if (seqs.length === count) this.floor = scores[0];
  }

  sorted(): Scored[] {
    return this.seqs
      .map((seq, at) => ({ entry: this.entry(seq), score: this.scores[at] }))
      .sort(compareScored);
  }

  private beats(seq: number, score: number, at: number): boolean {
    const { entries } = this;
    const other = this.seqs[at];
    if (score !== this.scores[at]) return score > this.scores[at];
    return (
      (entries.timeAt(seq) - entries.timeAt(other) || compareEntries(this.entry(seq), this.entry(other))) > 0
    );
  }

  /** Gives the place that came free. */
  private move(from: number, to: number): number {
    this.seqs[to] = this.seqs[from];
    this.scores[to] = this.scores[from];
    return from;
  }

  private entry(seq: number): Entry {
    return this.entries.at(seq) as Entry;
  }
}
