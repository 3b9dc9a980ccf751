import { compareEntries, type Entry, isListed } from "./entry.ts";
import { perState, type State } from "./state.ts";

/** The notes of a state that pass a test, kept in time order as the state changes. */
export class Timeline {
  /** Goes up whenever the list changes other than at its end. */
  reorderings = 0;
  private sorted: Entry[] = [];
  private waiting: Entry[] = [];
  /** By `seq`: whether the note is in `sorted` or `waiting`. */
  private held = new Uint8Array(0);
  private holdsStrays = false;

  constructor(
    private readonly state: State,
    private readonly belongs: (entry: Entry) => boolean,
    private readonly compare = compareEntries,
  ) {
    for (const entry of state.entries) if (entry) this.consider(entry);
    state.onChange(({ added, changed, removed }) => {
      for (const entry of added) this.consider(entry);
      for (const entry of changed) this.consider(entry);
      for (const entry of removed) this.holdsStrays ||= this.held[entry.seq] === 1;
    });
  }

  /** Oldest first. Read it before the next change, and do not alter it. */
  get entries(): readonly Entry[] {
    if (this.waiting.length > 0) this.takeWaiting();
    if (this.holdsStrays) this.dropStrays();
    return this.sorted;
  }

  private consider(entry: Entry): void {
    const held = this.held[entry.seq] === 1;
    if (!this.belongs(entry)) this.holdsStrays ||= held;
    else if (!held) {
      if (entry.seq >= this.held.length) {
        const grown = new Uint8Array(Math.ceil(1.25 * this.state.entries.length) + 1024);
        grown.set(this.held);
        this.held = grown;
      }
      this.held[entry.seq] = 1;
      this.waiting.push(entry);
    }
  }

  private takeWaiting(): void {
    const waiting = this.waiting.sort(this.compare);
    this.waiting = [];
    const from = firstIndex(this.sorted, (entry) => this.compare(entry, waiting[0]) > 0);
    const later = this.sorted.splice(from);
    if (later.length > 0) this.reorderings++;
    // The engine's sort merges two sorted runs in linear time.
    for (const entry of later.concat(waiting).sort(this.compare)) this.sorted.push(entry);
  }

  private dropStrays(): void {
    this.holdsStrays = false;
    this.reorderings++;
    this.sorted = this.sorted.filter((entry) => {
      const stays = this.state.entries[entry.seq] === entry && this.belongs(entry);
      if (!stays) this.held[entry.seq] = 0;
      return stays;
    });
  }
}

/** The first index at which a test that stays true from there on holds; the length if it never does. */
export function firstIndex<T>(sorted: readonly T[], holds: (item: T) => boolean): number {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (holds(sorted[middle])) high = middle;
    else low = middle + 1;
  }
  return low;
}

const timelines = perState(() => new Map<string, Timeline>());

/** A timeline that is built on first use and then kept up. `name` must tell each test apart. */
export function timelineOf(
  state: State,
  name: readonly unknown[],
  belongs: (entry: Entry) => boolean,
  compare?: (a: Entry, b: Entry) => number,
): Timeline {
  const key = JSON.stringify(name);
  const timeline = timelines(state).get(key) ?? new Timeline(state, belongs, compare);
  timelines(state).set(key, timeline);
  return timeline;
}

/** The listed notes of a project, or with `undefined` of all. Struck ones are among them. */
export function listedNotes(
  state: State,
  project: string | null | undefined,
  includePrivate = true,
): readonly Entry[] {
  return timelineOf(
    state,
    ["listed", project === undefined, project, includePrivate],
    (entry) =>
      isListed(entry) &&
      (project === undefined || entry.attributes.project === project) &&
      (includePrivate || !entry.attributes.private),
  ).entries;
}

/** The listed notes of a project that stand on the rule, fact or state shelf. */
export function shelvedNotes(state: State, project: string | null): readonly Entry[] {
  return timelineOf(
    state,
    ["shelved", project],
    (entry) =>
      isListed(entry) && entry.attributes.project === project && entry.attributes.shelf !== "journal",
  ).entries;
}

/** The leaves of a project's tree: struck, private and erased notes too. */
export function journalOf(state: State, project: string | null): Timeline {
  return timelineOf(
    state,
    ["journal", project],
    (entry) => entry.inJournal && entry.attributes.project === project && !entry.standing.undone,
  );
}
