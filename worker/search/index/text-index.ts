import { breathe } from "../../jobs/slices.ts";
import type { Ledger } from "../../log/ledger.ts";
import { perState, type State } from "../../log/state/state.ts";
import { hostOf } from "../host.ts";
import { columnsOf } from "./columns.ts";
import { withRoom } from "./growing.ts";
import { Postings } from "./postings.ts";
import { loadSnapshot, type Snapshot, saveSnapshot } from "./snapshot.ts";
import { FEWEST_SAVED, WORTH_SAVING } from "./upkeep.ts";
import { Vocabulary } from "./vocabulary.ts";

const NOTES_PER_BREATH = 2000;

/** Which notes hold which terms. A note's text never changes, so the index only grows. */
export class TextIndex {
  readonly vocabulary: Vocabulary;
  readonly postings: Postings;
  /** By `seq`: the number of words. */
  lengths: Uint16Array;
  /** How many entries came from a snapshot, or went into the latest one. */
  saved: number;
  private indexed: number;
  /** How many of a term's postings are of entries that another line has since unseated. */
  private readonly unseated = new Map<number, number>();

  constructor(
    private readonly state: State,
    snapshot?: Snapshot,
  ) {
    this.vocabulary = new Vocabulary(snapshot);
    this.postings = new Postings(snapshot?.pool, snapshot?.lists);
    this.lengths = snapshot?.lengths ?? new Uint16Array(0);
    this.indexed = this.lengths.length;
    this.saved = this.indexed;
    this.unseat(snapshot?.unseated ?? []);
    state.onChange(({ removed }) => {
      for (const { seq, text } of removed)
        if (seq < this.indexed) this.unseat(new Set(this.vocabulary.read(text)));
    });
  }

  /** How many notes hold the term, in any project and standing. */
  count(term: number): number {
    return this.postings.length(term) - (this.unseated.get(term) ?? 0);
  }

  /** Takes in the notes so far in slices, and from then on each change of the state as it happens. */
  async follow(): Promise<this> {
    const { state } = this;
    const columns = columnsOf(state);
    const advance = (end: number): void => {
      this.indexUpTo(end);
      columns.fillUpTo(end);
    };
    const waiting = state.entries.length - this.indexed;
    this.vocabulary.expectBulk(waiting > NOTES_PER_BREATH);
    if (waiting > NOTES_PER_BREATH) this.postings.expect(waiting);
    for (let end = NOTES_PER_BREATH; end < state.entries.length; end += NOTES_PER_BREATH) {
      await breathe();
      advance(end);
    }
    advance(state.entries.length);
    this.vocabulary.expectBulk(false);
    state.onChange(() => advance(state.entries.length));
    return this;
  }

  snapshot(): Snapshot {
    return {
      ...this.vocabulary.snapshot(),
      ...this.postings.snapshot(),
      lengths: this.lengths.slice(0, this.indexed),
      unseated: Int32Array.from([...this.unseated].flatMap(([term, times]) => Array(times).fill(term))),
    };
  }

  private indexUpTo(end: number): void {
    this.lengths = withRoom(this.lengths, this.state.entries.length);
    const { vocabulary, postings, lengths } = this;
    for (; this.indexed < end; this.indexed++) {
      const entry = this.state.entries[this.indexed];
      if (!entry) continue;
      const { seq, text } = entry;
      const count = vocabulary.scan(text);
      const { scanned } = vocabulary;
      for (let i = 0; i < count; i++) postings.add(scanned[i], seq);
      lengths[seq] = Math.min(count, 0xffff);
    }
  }

  private unseat(terms: Iterable<number>): void {
    for (const term of terms) this.unseated.set(term, (this.unseated.get(term) ?? 0) + 1);
  }
}

const indexes = perState(async (state) => {
  return new TextIndex(state, await loadSnapshot(hostOf(state).platform, state)).follow();
});

/** Builds the index if need be, on top of a saved one. A state of the past shares the present's. */
export function indexOf(state: State): Promise<TextIndex> {
  return indexes(state.present ?? state);
}

/** Builds the index, and saves it if that spares the next opening enough. */
export async function prepareIndex(ledger: Ledger): Promise<void> {
  const { state } = ledger;
  const index = await indexOf(state);
  const count = state.entries.length;
  if (count >= WORTH_SAVING) index.vocabulary.spellings.fileAll();
  if (count < FEWEST_SAVED || count - index.saved < count / 100) return;
  index.saved = count;
  await saveSnapshot(hostOf(state), state, index.snapshot());
}
