import { breathe } from "../../jobs/slices.ts";
import { fold } from "../../language/words.ts";
import { withRoom } from "../../log/flat/growing.ts";
import type { Derived, NoteChanges } from "../../log/state/derived.ts";
import type { Entry } from "../../log/state/entry.ts";
import type { State } from "../../log/state/state.ts";
import { columnsOf } from "./columns.ts";
import { Postings, type SavedPostings } from "./postings.ts";
import { filedWordsOf, type SavedVocabulary, Vocabulary } from "./vocabulary.ts";

const NOTES_PER_BREATH = 2000;

interface SavedIndex {
  vocabulary: SavedVocabulary;
  postings: SavedPostings;
  /** Of the entries that were indexed. */
  lengths: Uint16Array;
}

/** Which notes hold which terms. */
export class TextIndex implements Derived<SavedIndex> {
  readonly vocabulary: Vocabulary;
  readonly postings: Postings;
  /** By `seq`: the number of words. */
  lengths: Uint16Array;
  /** Resolves once the notes so far are in. From then on each change is taken in as it happens. */
  readonly ready: Promise<TextIndex>;
  private indexed: number;
  private isReady = false;

  constructor(
    private readonly state: State,
    saved?: SavedIndex,
  ) {
    this.vocabulary = new Vocabulary(saved?.vocabulary);
    this.postings = new Postings(saved?.postings);
    this.lengths = saved?.lengths ?? new Uint16Array(0);
    this.indexed = this.lengths.length;
    this.ready = this.catchUp();
  }

  /** How many notes hold the term, in any project and standing. */
  count(term: number): number {
    return this.postings.length(term);
  }

  /** As `count`, by the term itself. */
  holders(term: string): number {
    return this.count(this.vocabulary.numberOf(term) ?? -1);
  }

  follow({ added, removed }: NoteChanges): void {
    if (this.isReady) this.vocabulary.expectBulk(added.length >= NOTES_PER_BREATH / 2);
    if (removed.length > 0) this.forget(removed.filter(({ seq }) => seq < this.indexed));
    if (this.isReady) this.indexUpTo(this.state.entries.length);
  }

  saved(): SavedIndex {
    return {
      vocabulary: this.vocabulary.saved(),
      postings: this.postings.saved(),
      lengths: this.lengths.subarray(0, this.indexed),
    };
  }

  private async catchUp(): Promise<this> {
    const { entries } = this.state;
    const waiting = entries.length - this.indexed;
    if (waiting > NOTES_PER_BREATH) {
      this.vocabulary.expectBulk(true);
      this.postings.expect(waiting);
      while (entries.length - this.indexed > NOTES_PER_BREATH) {
        await breathe();
        this.indexUpTo(this.indexed + NOTES_PER_BREATH);
      }
      this.vocabulary.expectBulk(false);
    }
    this.indexUpTo(entries.length);
    this.isReady = true;
    return this;
  }

  private indexUpTo(end: number): void {
    const { entries } = this.state;
    if (this.indexed < end) this.lengths = withRoom(this.lengths, entries.length);
    const { vocabulary, postings, lengths } = this;
    for (; this.indexed < end; this.indexed++) {
      const entry = entries.peek(this.indexed);
      if (!entry) continue;
      const { seq, text } = entry;
      const count = vocabulary.scan(text);
      const { scanned } = vocabulary;
      for (let i = 0; i < count; i++) postings.add(scanned[i], seq);
      lengths[seq] = Math.min(count, 0xffff);
    }
    columnsOf(this.state).fillUpTo(end);
  }

  /** Leaves the index as if it had never met these notes. */
  private forget(notes: Entry[]): void {
    const { vocabulary, postings } = this;
    const gone = new Set(notes.map(({ seq }) => seq));
    const terms = new Set(notes.flatMap(({ text }) => vocabulary.read(text)));
    for (const term of terms) postings.remove(term, gone);
    for (const seq of gone) this.lengths[seq] = 0;
    const words = new Set(notes.flatMap(({ text }) => filedWordsOf(text)));
    vocabulary.forget(
      [...words].filter((word) => !this.isWritten(word)),
      (term) => postings.length(term) > 0,
    );
  }

  /** Other notes may hold a word's term in other forms alone. */
  private isWritten(word: string): boolean {
    const holders = this.postings.read(this.vocabulary.spellings.terms.get(word) ?? -1);
    return holders.some((seq) => {
      const text = this.state.entries.peek(seq)?.text ?? "";
      return fold(text).includes(word) && filedWordsOf(text).includes(word);
    });
  }
}

/** Builds the index if need be, on top of the checkpoint's. A state of the past shares the present's. */
export function indexOf(asked: State): Promise<TextIndex> {
  const state = asked.present ?? asked;
  return state.derived.get("index", (saved?: SavedIndex) => new TextIndex(state, saved)).ready;
}
