import { FNV_START, fnvStep } from "../../language/fnv.ts";
import { termOf } from "../../language/terms.ts";
import { bigramsOf, findWords, fold, isUnspaced, partsOf } from "../../language/words.ts";
import { withRoom } from "../../log/flat/growing.ts";
import { Spellings } from "./spellings.ts";

/** The size of `recent`, as a power of two. */
const [USUAL_BITS, BULK_BITS] = [13, 17];

/** The ASCII characters that a word can hold. All others end one, whatever stands around them. */
const IN_WORD = Uint8Array.from(
  { length: 128 },
  (_, code) => +/[A-Za-z0-9+#]/.test(String.fromCharCode(code)),
);

export interface SavedVocabulary {
  /** As JSON, which is parsed only if the index is used. */
  termsAndWords: Uint8Array;
  /** The number of each word's term. */
  wordTerms: Int32Array;
}

/** In place of a term that only erased notes held. */
const FORGOTTEN = "";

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
  readonly terms: string[];
  readonly spellings = new Spellings();
  /** What the latest `scan` found. */
  scanned = new Int32Array(0);
  private readonly numbers = new Map<string, number>();
  /** Two hashes and the term of words met lately: most words are read without making a string. */
  private recent = new Int32Array(3 << USUAL_BITS);

  constructor(saved?: SavedVocabulary) {
    const [terms, words]: string[][] = saved
      ? JSON.parse(new TextDecoder().decode(saved.termsAndWords))
      : [[], []];
    this.terms = terms;
    for (let i = 0; i < terms.length; i++) if (terms[i] !== FORGOTTEN) this.numbers.set(terms[i], i);
    for (let i = 0; saved && i < words.length; i++) this.spellings.add(words[i], saved.wordTerms[i]);
  }

  /** The numbers of a text's terms in their order, stop words and new terms too. */
  read(text: string): number[] {
    const count = this.scan(text);
    const terms: number[] = [];
    for (let i = 0; i < count; i++) terms.push(this.scanned[i]);
    return terms;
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
    this.recent = new Int32Array(3 << (isBulk ? BULK_BITS : USUAL_BITS));
  }

  numberOf(term: string): number | undefined {
    return this.numbers.get(term);
  }

  forget(words: string[], terms: number[]): void {
    for (const word of words) this.spellings.remove(word);
    for (const term of terms) {
      this.numbers.delete(this.terms[term]);
      this.terms[term] = FORGOTTEN;
    }
    this.recent.fill(0);
  }

  saved(): SavedVocabulary {
    const words = this.spellings.terms;
    return {
      termsAndWords: new TextEncoder().encode(JSON.stringify([this.terms, [...words.keys()]])),
      wordTerms: Int32Array.from(words.values()),
    };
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
    this.numbers.set(term, this.terms.length);
    return this.terms.push(term) - 1;
  }
}
