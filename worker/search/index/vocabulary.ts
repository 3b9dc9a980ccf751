import { termOf } from "../../language/terms.ts";
import { bigramsOf, findWords, fold, isUnspaced, partsOf } from "../../language/words.ts";
import { AS_NUMBER, FlatMap, type SavedMap } from "../../log/flat/flat-map.ts";
import { FNV_START, fnvStep } from "../../log/flat/fnv.ts";
import { withRoom } from "../../log/flat/growing.ts";
import { type SavedSpellings, Spellings } from "./spellings.ts";

/** The size of `recent`, as a power of two. */
const [USUAL_BITS, BULK_BITS] = [13, 17];

/** The ASCII characters that a word can hold. All others end one, whatever stands around them. */
const IN_WORD = Uint8Array.from(
  { length: 128 },
  (_, code) => +/[A-Za-z0-9+#]/.test(String.fromCharCode(code)),
);

export interface SavedVocabulary {
  numbers: SavedMap;
  spellings: SavedSpellings;
  /** By term. */
  isStop: Uint8Array;
}

/** The folded words under which a word is filed: itself and an identifier's parts, or a run's letters and pairs. */
export function filedUnder(spelling: string): string[] {
  const word = fold(spelling);
  if (!isUnspaced(word)) return [word, ...partsOf(spelling).map(fold)];
  const letters = [...word];
  return letters.length < 2 ? letters : letters.concat(bigramsOf(word));
}

export function filedWordsOf(text: string): string[] {
  return findWords(text).flatMap(({ spelling }) => filedUnder(spelling));
}

/** Every word of the notebook, with the number of its term. The numbers follow arrival. */
export class Vocabulary {
  readonly spellings: Spellings;
  /** What the latest `scan` found. */
  scanned = new Int32Array(0);
  private readonly numbers: FlatMap<number>;
  private isStop: Uint8Array;
  private termCount: number;
  /** Two hashes and the term of words met lately: most words are read without making a string. */
  private recent = new Int32Array(3 << USUAL_BITS);

  constructor(saved?: SavedVocabulary) {
    this.spellings = new Spellings(saved?.spellings);
    this.numbers = new FlatMap(AS_NUMBER, saved?.numbers);
    this.isStop = saved?.isStop ?? new Uint8Array(0);
    this.termCount = this.isStop.length;
  }

  /** The numbers of a text's terms in their order, stop words and new terms too. */
  read(text: string): number[] {
    const count = this.scan(text);
    return Array.from(this.scanned.subarray(0, count));
  }

  /** As `read`, into `scanned`, and gives their count. */
  scan(text: string): number {
    const { recent } = this;
    const { length } = text;
    let scanned = withRoom(this.scanned, length);
    const shift = Math.clz32(recent.length / 3) + 1;
    let count = 0;
    for (let start = 0, end = 0; start < length; start = ++end) {
      let first = FNV_START;
      let second = 0;
      for (; end < length; end++) {
        const code = text.charCodeAt(end);
        if (code < 128 && IN_WORD[code] === 0) break;
        first = fnvStep(first, code);
        second = Math.imul((second + code) | 0, 0x9e3779b1 | 0) ^ (second >>> 15);
      }
      if (end === start) continue;
      const place = 3 * (second >>> shift);
      if (recent[place] === first && recent[place + 1] === second) {
        scanned[count++] = recent[place + 2];
        continue;
      }
      const terms = this.learn(text.slice(start, end));
      scanned = withRoom(scanned, count + terms.length + length - end);
      for (const term of terms) scanned[count++] = term;
      if (terms.length !== 1) continue;
      recent[place] = first;
      recent[place + 1] = second;
      recent[place + 2] = terms[0];
    }
    this.scanned = scanned;
    return count;
  }

  /** While many texts are read, remembering more words is worth its memory. */
  expectBulk(isBulk: boolean): void {
    const length = 3 << (isBulk ? BULK_BITS : USUAL_BITS);
    if (length !== this.recent.length) this.recent = new Int32Array(length);
  }

  numberOf(term: string): number | undefined {
    return this.numbers.get(term);
  }

  isStopTerm(number: number): boolean {
    return this.isStop[number] === 1;
  }

  /** Takes out words that no note has any more, and those of their terms that none holds. */
  forget(words: string[], isHeld: (term: number) => boolean): void {
    for (const word of words) {
      const term = isUnspaced(word) ? word : termOf(word);
      if (!isHeld(this.numberOf(term) ?? -1)) this.numbers.delete(term);
      this.spellings.remove(word);
    }
    this.recent.fill(0);
  }

  saved(): SavedVocabulary {
    const isStop = this.isStop.subarray(0, this.termCount);
    return { numbers: this.numbers.saved(), spellings: this.spellings.saved(), isStop };
  }

  private learn(text: string): number[] {
    if (/^[A-Z]?[a-z]+$/.test(text)) return [this.learnWord(text.toLowerCase())];
    return filedWordsOf(text).map((word) => this.learnWord(word));
  }

  private learnWord(word: string): number {
    if (isUnspaced(word)) return this.learnTerm(word);
    const known = this.spellings.terms.get(word);
    if (known !== undefined) return known;
    const term = termOf(word);
    // Most stems equal their word, and then share its string.
    const number = this.learnTerm(term === word ? word : term);
    this.spellings.add(word, number);
    return number;
  }

  private learnTerm(term: string): number {
    const known = this.numbers.get(term);
    if (known !== undefined) return known;
    const number = this.termCount++;
    this.numbers.set(term, number);
    this.isStop = withRoom(this.isStop, this.termCount);
    this.isStop[number] = Number(term.startsWith("_"));
    return number;
  }
}
