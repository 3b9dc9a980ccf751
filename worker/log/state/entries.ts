import { withRoom } from "../flat/growing.ts";
import type { NoteRecord } from "../format/records.ts";
import { Entry, PLAIN, replacing } from "./entry.ts";
import { detach, entryAt } from "./packed.ts";
import { NoteTable, type SavedTable } from "./table.ts";

/** What the fold found of a note. The rest of a restated note's standing follows from its own marks and signals. */
const [RESTATED, REPLACED, GUARDED, ENDED] = [1, 2, 4, 16];
/** In place of `RESTATED`, where its line's `replaces` is all that there is to say. */
const REPLACING = 8;

export interface SavedEntries {
  table: SavedTable;
  flags: Uint8Array;
}

/** A state's notes by `seq`, with holes. Erased and undone notes are here too. */
export type Entries = Omit<PresentEntries, "newPast" | "saved">;

/** After a wait: the state's own entries for these notes, without any that was erased meanwhile. */
export function stillHeld(entries: Entries, notes: readonly Entry[]): Entry[] {
  return notes.flatMap(({ seq }) => entries.at(seq) ?? []);
}

/** A note is a row of the table. Its entry is made when it is first asked for. */
export class PresentEntries {
  readonly table: NoteTable;
  private readonly made: (Entry | undefined)[];
  private flags: Uint8Array;
  private pasts: WeakRef<PastEntries>[] = [];

  constructor(
    private readonly restate: (entry: Entry) => void,
    saved?: SavedEntries,
  ) {
    this.table = new NoteTable(saved?.table);
    this.made = new Array(this.table.length);
    this.flags = saved?.flags ?? new Uint8Array(0);
  }

  get length(): number {
    return this.made.length;
  }

  at(seq: number): Entry | undefined {
    return this.made[seq] ?? (this.table.holds(seq) ? this.make(seq) : undefined);
  }

  /**
   * For a pass over many notes, which then take no memory. The next call may give another object for the note.
   * This one follows no change, and cannot be read once the note is erased.
   */
  peek(seq: number): Entry | undefined {
    return this.made[seq] ?? (this.table.holds(seq) ? this.restored(entryAt(this.table, seq)) : undefined);
  }

  peekEach(visit: (entry: Entry) => void): void {
    for (let seq = 0; seq < this.length; seq++) {
      const entry = this.peek(seq);
      if (entry) visit(entry);
    }
  }

  /** These two spare making the entry. */
  holds(seq: number): boolean {
    return this.table.holds(seq);
  }

  timeAt(seq: number): number {
    return this.table.times[seq];
  }

  get(id: string): Entry | undefined {
    for (let seq = this.table.find(id); seq >= 0; seq = this.table.find(id, seq)) {
      const entry = this.at(seq);
      if (entry?.id === id) return entry;
    }
    return undefined;
  }

  add(id: string, record: NoteRecord): Entry | undefined {
    const entry = entryAt(this.table, this.table.add(id, record));
    this.made.push(entry);
    return entry;
  }

  /** Their entries read the same rows. */
  newPast(): PastEntries {
    const past = new PastEntries(this);
    this.pasts = [...this.pasts.filter((known) => known.deref()), new WeakRef(past)];
    return past;
  }

  remove(entry: Entry): void {
    const twins = this.pasts.flatMap((past) => past.deref()?.at(entry.seq) ?? []);
    for (const reader of [entry, ...twins]) detach(reader);
    this.table.remove(entry.seq);
    this.made[entry.seq] = undefined;
  }

  /** Lets go of new entries, which nobody holds by identity yet. */
  release(entries: readonly Entry[]): void {
    this.flags = withRoom(this.flags, this.length);
    for (const entry of entries) {
      this.flags[entry.seq] = flagsOf(entry);
      this.made[entry.seq] = undefined;
    }
  }

  *[Symbol.iterator](): Generator<Entry> {
    for (let seq = 0; seq < this.length; seq++) {
      const entry = this.at(seq);
      if (entry) yield entry;
    }
  }

  saved(): SavedEntries {
    this.flags = withRoom(this.flags, this.length);
    for (const entry of this.made) if (entry) this.flags[entry.seq] = flagsOf(entry);
    return { table: this.table.saved(), flags: this.flags.subarray(0, this.length) };
  }

  /** Restating asks for the entry again, so it has its place first. */
  private make(seq: number): Entry {
    const entry = entryAt(this.table, seq);
    this.made[seq] = entry;
    return this.restored(entry);
  }

  private restored(entry: Entry): Entry {
    const flags = this.flags[entry.seq];
    if (flags & RESTATED) this.restate(entry);
    if (flags & REPLACING) entry.standing = replacing(entry);
    if (flags & (GUARDED | ENDED))
      entry.standing = { ...entry.standing, guarded: flags & ENDED ? "ended" : "chain" };
    entry.replaced = (flags & REPLACED) !== 0;
    return entry;
  }
}

function flagsOf({ standing, attributes, replaced }: Entry): number {
  const stated = standing === PLAIN ? 0 : standing.replaces === attributes.replaces ? REPLACING : RESTATED;
  return (
    stated |
    (replaced ? REPLACED : 0) |
    (standing.guarded === "ended" ? ENDED : standing.guarded ? GUARDED : 0)
  );
}

/** Some of the present's notes, under the same `seq` and on the same rows. */
class PastEntries implements Entries {
  private readonly made: (Entry | undefined)[] = [];

  readonly table: NoteTable;

  constructor(private readonly present: Entries) {
    this.table = present.table;
  }

  get length(): number {
    return this.made.length;
  }

  at(seq: number): Entry | undefined {
    return this.made[seq];
  }

  peek(seq: number): Entry | undefined {
    return this.made[seq];
  }

  peekEach(visit: (entry: Entry) => void): void {
    for (const entry of this) visit(entry);
  }

  holds(seq: number): boolean {
    return this.made[seq] !== undefined;
  }

  timeAt(seq: number): number {
    return (this.made[seq] as Entry).time;
  }

  get(id: string): Entry | undefined {
    const twin = this.present.get(id);
    return twin && this.made[twin.seq];
  }

  add(id: string, record: NoteRecord): Entry | undefined {
    const twin = this.present.get(id);
    if (!twin) return undefined;
    const { seq, line } = twin;
    this.made[seq] = line === record.line ? entryAt(this.table, seq) : new Entry(seq, id, record);
    return this.made[seq];
  }

  remove({ seq }: Entry): void {
    this.made[seq] = undefined;
  }

  /** The table holds only the present's standing. */
  release(): void {}

  *[Symbol.iterator](): Generator<Entry> {
    for (const entry of this.made) if (entry) yield entry;
  }
}
