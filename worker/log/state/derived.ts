import type { Entries } from "./entries.ts";
import type { Entry } from "./entry.ts";

export interface NoteChanges {
  /** As from `Entries.peek`. */
  added: Entry[];
  /** Their attributes, standing or chain may have changed. */
  changed: Entry[];
  /** They were erased, or another line with the same id now stands for them. Their `seq` is a hole. */
  removed: Entry[];
}

/** What is computed from all notes, and too slowly to do again at each opening or erasure. */
export interface Derived<Saved> {
  /** After this, nothing that `saved` gives may tell of a removed note's words. */
  follow(changes: NoteChanges): void;
  /** JSON and typed arrays. */
  saved(): Saved;
}

/** An unused part that has missed more changes than this is dropped, so that their list stays short. */
const MOST_MISSED = 2000;

interface Stored {
  /** The `version` and the number of entries that it knows of. */
  version: number;
  count: number;
  data: unknown;
}

export interface SavedDerivations {
  version: number;
  changedIn: [seq: number, version: number][];
  stored: [name: string, Stored][];
}

/** A state's derived parts, by name. One from a checkpoint is caught up when it is first asked for. */
export class Derivations {
  /** Counts the changes of the notes. */
  private version: number;
  /** About how many notes would have to be read again, were the state opened from its latest checkpoint. */
  unsavedWork = 0;
  private readonly live = new Map<string, Derived<unknown>>();
  private readonly stored: Map<string, Stored>;
  /** By `seq`: the version that last changed the note, for as long as a stored part may have missed that. */
  private readonly changedIn: Map<number, number>;

  constructor(
    private readonly entries: Entries,
    saved?: SavedDerivations,
  ) {
    this.version = saved?.version ?? 0;
    this.changedIn = new Map(saved?.changedIn);
    this.stored = new Map(saved?.stored);
  }

  /** Without `saved`, `make` starts from all notes so far. */
  get<Saved, Part extends Derived<Saved>>(name: string, make: (saved?: Saved) => Part): Part {
    const known = this.live.get(name);
    if (known) return known as Part;
    const stored = this.stored.get(name);
    const part = make(stored?.data as Saved | undefined);
    if (!stored) this.unsavedWork += this.entries.length;
    else if (stored.version !== this.version) {
      const missed = this.changesSince(stored);
      this.unsavedWork = Math.max(this.unsavedWork, missed.added.length + missed.changed.length);
      part.follow(missed);
    }
    this.stored.delete(name);
    this.live.set(name, part);
    return part;
  }

  follow(changes: NoteChanges): void {
    this.version++;
    // These may hold the removed words, and could not be told of them later.
    if (changes.removed.length > 0) this.stored.clear();
    if (this.stored.size > 0) for (const { seq } of changes.changed) this.changedIn.set(seq, this.version);
    for (const part of [...this.live.values()]) part.follow(changes);
  }

  saved(): SavedDerivations {
    const { version } = this;
    // By version alone, so that no part outlasts a newer one that it builds on, as a tree does on its timeline.
    const stored = [...this.stored].filter(
      ([, part]) => this.changedAfter(part.version).length < MOST_MISSED,
    );
    const oldest = Math.min(...stored.map(([, part]) => part.version));
    const changedIn = [...this.changedIn].filter(([, changed]) => changed > oldest);
    for (const [name, part] of this.live)
      stored.push([name, { version, count: this.entries.length, data: part.saved() }]);
    return { version, changedIn, stored };
  }

  private changedAfter(version: number): number[] {
    const seqs: number[] = [];
    for (const [seq, changed] of this.changedIn) if (changed > version) seqs.push(seq);
    return seqs;
  }

  private changesSince(stored: Stored): NoteChanges {
    const entriesAt = (seqs: number[]): Entry[] => seqs.flatMap((seq) => this.entries.at(seq) ?? []);
    const added = Array.from({ length: this.entries.length - stored.count }, (_, i) => stored.count + i);
    const changed = this.changedAfter(stored.version).filter((seq) => seq < stored.count);
    return { added: entriesAt(added), changed: entriesAt(changed), removed: [] };
  }
}
