import { fnv } from "../../log/flat/fnv.ts";
import { withRoom } from "../../log/flat/growing.ts";
import type { Derived } from "../../log/state/derived.ts";
import type { Entry } from "../../log/state/entry.ts";
import type { State } from "../../log/state/state.ts";

export interface SavedCues {
  runs: Int32Array;
  starts: Int32Array;
}

/** Terms by which notes are found, and which a mark can change at any time. Unlike postings, they are scanned. */
export class Cues {
  /** For each note its negated `seq` less 1, then its terms' hashes. Zeros stand where a run was. */
  private runs: Int32Array;
  /** By `seq`: where its hashes start; 0 if it has none. */
  private starts: Int32Array;
  private used: number;

  constructor(saved?: SavedCues) {
    this.runs = saved?.runs ?? new Int32Array(0);
    this.starts = saved?.starts ?? new Int32Array(0);
    this.used = this.runs.length;
  }

  set(seq: number, terms: readonly string[]): void {
    const start = this.starts[seq] ?? 0;
    if (start === 0 && terms.length === 0) return;
    const hashes = [...new Set(terms.map(hashOf))];
    let end = start;
    while (start > 0 && this.runs[end] > 0) end++;
    if (end - start === hashes.length && hashes.every((hash, i) => hash === this.runs[start + i])) return;
    this.runs.fill(0, start, end);
    this.starts = withRoom(this.starts, seq + 1);
    this.starts[seq] = hashes.length > 0 ? this.used + 1 : 0;
    if (hashes.length === 0) return;
    this.runs = withRoom(this.runs, this.used + 1 + hashes.length);
    this.runs.set([-seq - 1, ...hashes], this.used);
    this.used += 1 + hashes.length;
  }

  /** The `seq` of the notes that have the term. */
  holders(term: string): number[] {
    const [{ runs }, hash] = [this, hashOf(term)];
    const found: number[] = [];
    for (let at = runs.indexOf(hash); at >= 0; at = runs.indexOf(hash, at + 1)) {
      let head = at;
      while (runs[head] > 0) head--;
      found.push(-runs[head] - 1);
    }
    return found;
  }

  saved(): SavedCues {
    return { runs: this.runs.subarray(0, this.used), starts: this.starts };
  }
}

/** The terms of every note, kept up as the state changes. Without a checkpoint, it reads the `first` notes, or all. */
export function cuesOf(
  state: State,
  name: string,
  termsOf: (entry: Entry) => string[],
  first?: (state: State) => Iterable<Entry>,
): Cues {
  const make = (saved?: SavedCues): Derived<SavedCues> & { cues: Cues } => {
    const cues = new Cues(saved);
    const file = (entry: Entry): void => cues.set(entry.seq, termsOf(entry));
    if (!saved && first) for (const entry of first(state)) file(entry);
    else if (!saved) state.entries.peekEach(file);
    return {
      cues,
      follow({ added, changed, removed }) {
        for (const entry of [...added, ...changed]) file(entry);
        for (const { seq } of removed) cues.set(seq, []);
      },
      saved: () => cues.saved(),
    };
  };
  return state.derived.get(name, make).cues;
}

function hashOf(term: string): number {
  return fnv(term) >>> 1 || 1;
}
