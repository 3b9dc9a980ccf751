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

/** Keeps the best few of many notes without sorting them all. */
export class Best {
  /** A note that scores less need not be offered. */
  floor = Number.NEGATIVE_INFINITY;
  private kept: Scored[] = [];
  private last?: Scored;

  constructor(private readonly count: number) {}

  /** False spares reading the entry. `latest` is any time at or after the note's own. */
  wants(score: number, latest: number): boolean {
    return score > this.floor || (score === this.floor && latest >= (this.last as Scored).entry.time);
  }

  offer(entry: Entry, score: number): void {
    if (score < this.floor) return;
    if (score === this.floor && this.last && compareEntries(entry, this.last.entry) < 0) return;
    if (this.kept.push({ entry, score }) >= 2 * this.count) this.sorted();
  }

  sorted(): Scored[] {
    this.kept = this.kept.sort(compareScored).slice(0, this.count);
    this.last = this.kept[this.count - 1];
    this.floor = this.last?.score ?? this.floor;
    return this.kept;
  }
}
