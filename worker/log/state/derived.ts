import { withRoom } from "../flat/growing.ts";
import type { Entries } from "./entries.ts";
import type { Entry } from "./entry.ts";

export interface NoteChanges {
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

interface Stored {
  /** The `version` and the number of entries that it knows of. */
  version: number;
  count: number;
  data: unknown;
}

export interface SavedDerivations {
  version: number;
  changedIn: Int32Array;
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
  /** By `seq`: the version that last changed the note. */
  private changedIn: Int32Array;

  constructor(
    private readonly entries: Entries,
    saved?: SavedDerivations,
  ) {
    this.version = saved?.version ?? 0;
    this.changedIn = saved?.changedIn ?? new Int32Array(0);
    this.stored = new Map(saved?.stored);
  }

  /** Without `saved`, `make` starts from all notes so far. */
  get<Saved, Part extends Derived<Saved>>(name: string, make: (saved?: Saved) => Part): Part {
    const known = this.live.get(name);
    if (known) return known as Part;
    const stored = this.stored.get(name);
    const part = make(stored?.data as Saved | undefined);
    if (!stored) this.unsavedWork += this.entries.length;
    else if (stored.version !== this.version) part.follow(this.changesSince(stored));
    this.stored.delete(name);
    this.live.set(name, part);
    return part;
  }

  follow(changes: NoteChanges): void {
    this.version++;
    if (changes.changed.length > 0) this.changedIn = withRoom(this.changedIn, this.entries.length);
    for (const { seq } of changes.changed) this.changedIn[seq] = this.version;
    // These may hold the removed words, and could not be told of them later.
    if (changes.removed.length > 0) this.stored.clear();
    for (const part of [...this.live.values()]) part.follow(changes);
  }

  saved(): SavedDerivations {
    const { version, changedIn } = this;
    const stored = [...this.stored];
    for (const [name, part] of this.live)
      stored.push([name, { version, count: this.entries.length, data: part.saved() }]);
    return { version, changedIn, stored };
  }

  private changesSince({ version, count }: Stored): NoteChanges {
    const { entries, changedIn } = this;
    const changes: NoteChanges = { added: [], changed: [], removed: [] };
    const note = (list: Entry[], entry?: Entry): unknown => entry && list.push(entry);
    const end = Math.min(count, changedIn.length);
    for (let seq = 0; seq < end; seq++) if (changedIn[seq] > version) note(changes.changed, entries.at(seq));
    for (let seq = count; seq < entries.length; seq++) note(changes.added, entries.at(seq));
    return changes;
  }
}
