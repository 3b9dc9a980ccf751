import TinyQueue from "tinyqueue";
import type { Entries } from "../../log/state/entries.ts";
import { compareEntries, type Entry } from "../../log/state/entry.ts";
import type { Matches } from "../query/matches.ts";

/** How many notes get a closer look, whatever the limit, so that a longer list starts like a shorter one. */
export const LOOKED_AT = 50;

export interface Scored {
  entry: Entry;
  score: number;
}

interface Offer {
  seq: number;
  score: number;
}

/** Best first; of equals the newest. */
export function compareScored(a: Scored, b: Scored): number {
  return b.score - a.score || compareEntries(b.entry, a.entry);
}

/** The current notes that match best. One of `halvedAt` words scores half. */
export function bestCurrent(matches: Matches, limit: number, halvedAt = Infinity): Scored[] {
  const { notes, scores, index, view } = matches;
  const best = new Best(view.state.entries, limit);
  for (let i = notes.length - 1; i >= 0; i--) {
    const score = scores[notes[i]] / (1 + index.lengths[notes[i]] / halvedAt);
    if (score >= best.floor && matches.isCurrent(notes[i])) best.offer(notes[i], score);
  }
  return best.sorted();
}

/** Keeps the best few of many notes, in the order of `compareScored`. Only those that stay become entries. */
export class Best {
  /** A note that scores less need not be offered. */
  floor = Number.NEGATIVE_INFINITY;
  /** The worst note first. */
  private readonly kept = new TinyQueue<Offer>([], (a, b) => this.compare(a, b));

  constructor(
    private readonly entries: Entries,
    private readonly count: number,
  ) {}

  offer(seq: number, score: number): void {
    const { kept, count } = this;
    const offer = { seq, score };
    if (kept.length === count) {
      if (count === 0 || this.compare(offer, kept.data[0]) <= 0) return;
      kept.pop();
    }
    kept.push(offer);
    if (kept.length === count) this.floor = kept.data[0].score;
  }

  sorted(): Scored[] {
    return this.kept.data.map(({ seq, score }) => ({ entry: this.entry(seq), score })).sort(compareScored);
  }

  private compare(a: Offer, b: Offer): number {
    return (
      a.score - b.score ||
      this.entries.timeAt(a.seq) - this.entries.timeAt(b.seq) ||
      compareEntries(this.entry(a.seq), this.entry(b.seq))
    );
  }

  private entry(seq: number): Entry {
    return this.entries.at(seq) as Entry;
  }
}
