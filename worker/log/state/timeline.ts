import { withRoom } from "../flat/growing.ts";
import type { Derived, NoteChanges } from "./derived.ts";
import type { Entries } from "./entries.ts";
import { compareEntries, type Entry, expiryOf, isListed } from "./entry.ts";
import { firstIndex, NoteList } from "./note-list.ts";
import type { State } from "./state.ts";

/** A stray no longer belongs, and has yet to be dropped. */
const [ABSENT, HELD, STRAY] = [0, 1, 2];

interface SavedTimeline {
  seqs: Int32Array;
  reorderings: number;
}

/** The notes of a state that pass a test, kept in time order as the state changes. */
export class Timeline implements Derived<SavedTimeline> {
  /** Goes up whenever the list changes other than at its end. */
  reorderings: number;
  private seqs: Int32Array;
  private count: number;
  private waiting: Entry[] = [];
  /** By `seq`, once a note has changed: whether it is in `seqs` or `waiting`. */
  private held?: Uint8Array;
  private holdsStrays = false;

  constructor(
    readonly name: string,
    private readonly all: Entries,
    private readonly belongs: (entry: Entry) => boolean,
    private readonly compare: (a: Entry, b: Entry) => number,
    saved?: SavedTimeline,
  ) {
    this.seqs = saved?.seqs ?? new Int32Array(0);
    this.count = this.seqs.length;
    this.reorderings = saved?.reorderings ?? 0;
    if (!saved) all.peekEach((entry) => belongs(entry) && this.take(entry));
  }

  /** Oldest first. Read it before the next change. */
  get entries(): NoteList {
    return new NoteList(this.all, this.sorted());
  }

  follow({ added, changed, removed }: NoteChanges): void {
    if (this.held || changed.length + removed.length > 0) this.held = this.heldWithRoom();
    const { held } = this;
    for (const entry of added) if (this.belongs(entry)) this.take(entry);
    if (!held) return;
    for (const entry of changed) {
      if (this.belongs(entry)) this.take(entry);
      else this.drop(held, entry);
    }
    for (const entry of removed) this.drop(held, entry);
  }

  saved(): SavedTimeline {
    return { seqs: this.sorted(), reorderings: this.reorderings };
  }

  private heldWithRoom(): Uint8Array {
    const held = withRoom(this.held ?? new Uint8Array(0), this.all.length);
    if (this.held) return held;
    for (let at = 0; at < this.count; at++) held[this.seqs[at]] = HELD;
    for (const { seq } of this.waiting) held[seq] = HELD;
    return held;
  }

  private take(entry: Entry): void {
    if ((this.held?.[entry.seq] ?? ABSENT) === ABSENT) this.waiting.push(entry);
    if (this.held) this.held[entry.seq] = HELD;
  }

  private drop(held: Uint8Array, { seq }: Entry): void {
    if (held[seq] !== HELD) return;
    held[seq] = STRAY;
    this.holdsStrays = true;
  }

  private sorted(): Int32Array {
    if (this.held && this.holdsStrays) this.dropStrays(this.held);
    if (this.waiting.length > 0) this.takeWaiting();
    return this.seqs.subarray(0, this.count);
  }

  private dropStrays(held: Uint8Array): void {
    const stays = (seq: number): boolean => {
      if (held[seq] === STRAY) held[seq] = ABSENT;
      return held[seq] === HELD;
    };
    this.waiting = this.waiting.filter(({ seq }) => stays(seq));
    this.seqs = this.seqs.subarray(0, this.count).filter(stays);
    this.count = this.seqs.length;
    this.holdsStrays = false;
    this.reorderings++;
  }

  /** Merges from the end, where new notes mostly belong. */
  private takeWaiting(): void {
    const waiting = this.waiting.splice(0).sort(this.compare);
    const seqs = withRoom(this.seqs, this.count + waiting.length);
    let end = this.count;
    for (let i = waiting.length - 1; i >= 0; i--) {
      const isLater = (seq: number): boolean => this.compare(this.all.peek(seq) as Entry, waiting[i]) > 0;
      // In growing steps, since among many new notes the next one's place is near.
      let step = 1;
      while (step <= end && isLater(seqs[end - step])) step *= 2;
      const start = Math.max(0, end - step + 1);
      const from = step === 1 ? end : start + firstIndex(seqs.subarray(start, end - (step >> 1)), isLater);
      if (from < end) seqs.copyWithin(from + i + 1, from, end);
      seqs[from + i] = waiting[i].seq;
      end = from;
    }
    if (end < this.count) this.reorderings++;
    this.seqs = seqs;
    this.count += waiting.length;
  }
}

/** A timeline that is built on first use and then kept up. `name` must tell each test apart. */
export function timelineOf(
  state: State,
  name: readonly unknown[],
  belongs: (entry: Entry) => boolean,
  compare = compareEntries,
): Timeline {
  const key = JSON.stringify(name);
  return state.derived.get(
    `timeline ${key}`,
    (saved?: SavedTimeline) => new Timeline(key, state.entries, belongs, compare, saved),
  );
}

/** The listed notes of a project, or with `undefined` of all. Struck ones are among them. */
export function listedNotes(state: State, project: string | null | undefined): NoteList {
  return timelineOf(
    state,
    ["listed", project === undefined, project],
    (entry) => isListed(entry) && (project === undefined || entry.attributes.project === project),
  ).entries;
}

/** The listed notes of a project that stand on the rule, fact or state shelf. */
export function shelvedNotes(state: State, project: string | null): NoteList {
  return timelineOf(
    state,
    ["shelved", project],
    (entry) =>
      isListed(entry) && entry.attributes.project === project && entry.attributes.shelf !== "journal",
  ).entries;
}

/** The notes that expire, or have. */
export function mortalNotes(state: State): NoteList {
  return timelineOf(state, ["mortal"], (entry) => expiryOf(entry) < Number.POSITIVE_INFINITY).entries;
}

/** The leaves of a project's tree: struck, private and erased notes too. */
export function journalOf(state: State, project: string | null): Timeline {
  return timelineOf(
    state,
    ["journal", project],
    (entry) => entry.inJournal && entry.attributes.project === project && !entry.standing.undone,
  );
}
