/** A note's excerpts with the worth of their terms. Finding these takes most of a context's time, so they are kept. */
import { indexWords, isStopWord, termOf, termsOf } from "../language/terms.ts";
import { FlatMap, type SavedMap, type Spelling } from "../log/flat/flat-map.ts";
import type { Derived, NoteChanges } from "../log/state/derived.ts";
import type { Entry } from "../log/state/entry.ts";
import type { State } from "../log/state/state.ts";
import { excerptsOf } from "./excerpts.ts";

/** In characters. Parting such a note gains nothing in what survives, and finding its parts takes time. */
const SHORT_NOTE = 200;
const NOTES_REMEMBERED = 10_000;
/** Names, titles and figures are what a reader cannot guess. */
const SPECIFIC =
  /(?<=[\p{L}\p{N},] )\p{Lu}[\p{L}\p{N}]*|\p{N}+|\b(?:twice|two|three|four|five|six|seven|eight|nine|ten)\b|["“`][^"”`]{1,60}["”`]/gu;
const SPECIFIC_WORTH = 3;
/** A word with an ending of two letters or more is mostly a verb or an abstraction, and seldom names a thing. */
const [DERIVED_ENDING, DERIVED_WORTH] = [2, 0.6];

export interface Excerpt {
  text: string;
  terms: { term: string; worth: number }[];
  /** What the context found it to cost. */
  tokens?: number;
}

const AS_JSON: Spelling<Excerpt[]> = { spell: JSON.stringify, read: (spelled) => JSON.parse(spelled) };

class Remembered implements Derived<SavedMap> {
  private bySeq: FlatMap<Excerpt[]>;
  private count: number;

  constructor(
    private readonly state: State,
    saved?: SavedMap,
  ) {
    this.bySeq = new FlatMap(AS_JSON, saved);
    this.count = saved?.keys.ends.length ?? 0;
  }

  of(entry: Entry): Excerpt[] {
    const known = this.bySeq.get(String(entry.seq));
    if (known) return known;
    if (++this.count > NOTES_REMEMBERED) [this.bySeq, this.count] = [new FlatMap(AS_JSON), 1];
    const excerpts = weigh(entry.text);
    // Work under way may still hold a note that was erased.
    if (this.state.entries.holds(entry.seq)) this.bySeq.set(String(entry.seq), excerpts);
    this.state.derived.unsavedWork++;
    return excerpts;
  }

  follow({ removed }: NoteChanges): void {
    for (const { seq } of removed) this.bySeq.delete(String(seq));
  }

  saved(): SavedMap {
    return this.bySeq.saved();
  }
}

/** The first is the whole note. */
export function weighedExcerptsOf(state: State, entry: Entry): Excerpt[] {
  return state.derived.get("excerpts", (saved?: SavedMap) => new Remembered(state, saved)).of(entry);
}

function weigh(whole: string): Excerpt[] {
  const specific = new Set(termsOf(whole.match(SPECIFIC)?.join(" ") ?? ""));
  const weighWord = (word: string): [string, Excerpt["terms"][number]] => {
    const term = termOf(word);
    const plain = word.length - term.length >= DERIVED_ENDING ? DERIVED_WORTH : 1;
    return [term, { term, worth: specific.has(term) ? SPECIFIC_WORTH : plain }];
  };
  return (whole.length > SHORT_NOTE ? excerptsOf(whole) : [whole.trim()]).map((text) => {
    const words = indexWords(text).filter((word) => !isStopWord(word));
    return { text, terms: [...new Map(words.map(weighWord)).values()] };
  });
}
