import { withRoom } from "../flat/growing.ts";
import type { Derived, NoteChanges } from "./derived.ts";
import { type Entry, isListed } from "./entry.ts";
import type { State } from "./state.ts";

export interface Tally {
  listed: number;
  /** Of those, the ones that are neither replaced nor retracted: each note once, where it stands now. */
  standing: number;
  /** The next note's `n`. */
  journal: number;
}

export const NO_NOTES: Tally = { listed: 0, standing: 0, journal: 0 };
const [LISTED, JOURNAL, STANDING] = [1, 2, 4];

interface SavedTallies {
  byProject: [string | null, Tally][];
  counted: Uint8Array;
}

class Tallies implements Derived<SavedTallies> {
  readonly byProject: Map<string | null, Tally>;
  /** By `seq`: what the note is counted as. */
  private counted: Uint8Array;

  constructor(state: State, saved?: SavedTallies) {
    this.byProject = new Map(saved?.byProject);
    this.counted = saved?.counted ?? new Uint8Array(state.entries.length);
    if (!saved) state.entries.peekEach((entry) => this.count(entry, countsAs(entry)));
  }

  follow({ added, changed, removed }: NoteChanges): void {
    for (const entries of [added, changed]) for (const entry of entries) this.count(entry, countsAs(entry));
    for (const entry of removed) this.count(entry, 0);
  }

  saved(): SavedTallies {
    return { byProject: [...this.byProject], counted: this.counted };
  }

  private count({ seq, attributes: { project } }: Entry, flags: number): void {
    this.counted = withRoom(this.counted, seq + 1);
    const before = this.counted[seq];
    const tally = this.byProject.get(project) ?? { ...NO_NOTES };
    tally.listed += (flags & LISTED) - (before & LISTED);
    tally.standing += ((flags & STANDING) - (before & STANDING)) / STANDING;
    tally.journal += ((flags & JOURNAL) - (before & JOURNAL)) / JOURNAL;
    this.counted[seq] = flags;
    this.byProject.set(project, tally);
  }
}

function countsAs(entry: Entry): number {
  if (entry.standing.undone) return 0;
  const listed = entry.replaced || entry.standing.retracted ? LISTED : LISTED | STANDING;
  return (isListed(entry) ? listed : 0) | (entry.inJournal ? JOURNAL : 0);
}

/** Of every project that has a note, be it erased or undone. */
export function tallies(state: State): ReadonlyMap<string | null, Tally> {
  return state.derived.get("tallies", (saved?: SavedTallies) => new Tallies(state, saved)).byProject;
}
