/** Words that must stand together: quoted phrases, and runs of Chinese, Japanese, Korean or Thai. */

import { termOf } from "../../language/terms.ts";
import { bigramsOf, findWords, fold, foldedWords, isUnspaced } from "../../language/words.ts";
import type { State } from "../../log/state/state.ts";
import type { Range } from "../../platform/ports.ts";
import type { TextIndex } from "../index/text-index.ts";

/** Whatever its case, accents and punctuation. A phrase of signs alone, such as `=>`, is looked for as it is. */
export class Phrase {
  private readonly words: string[];

  constructor(private readonly text: string) {
    // A version is the same with its "v" and without.
    this.words = foldedWords(text.replace(/\bv(?=\d+\.\d)/gi, ""));
  }

  /** The `seq` of the notes that hold it. */
  holders(index: TextIndex, state: State): Int32Array {
    const holds = (seq: number): boolean => {
      const text = state.entries.peek(seq)?.text;
      return text !== undefined && this.isIn(text);
    };
    if (this.words.length === 0) return Int32Array.from(state.entries, ({ seq }) => seq).filter(holds);
    const terms = this.words
      .flatMap((word) => (isUnspaced(word) ? bigramsOf(word) : termOf(word)))
      .map((term) => index.vocabulary.numberOf(term) ?? -1);
    if (terms.includes(-1)) return new Int32Array(0);
    const [rarest, ...others] = [...new Set(terms)].sort((a, b) => index.count(a) - index.count(b));
    let candidates = index.postings.read(rarest).slice();
    for (const term of others.slice(0, 3)) candidates = shared(candidates, index.postings.read(term));
    return terms.length === 1 && isUnspaced(this.words[0]) ? candidates : candidates.filter(holds);
  }

  isIn(text: string): boolean {
    if (this.words.length === 0) return text.includes(this.text);
    const words = foldedWords(text);
    return words.some((_, at) => this.startsAt(words, at));
  }

  rangesIn(text: string): Range[] {
    const { words } = this;
    if (words.length === 0) return rangesOf(this.text, text, 0);
    const found = findWords(text);
    const folded = found.map(({ spelling }) => fold(spelling));
    return found.flatMap(({ spelling, start }, at): Range[] => {
      if (!this.startsAt(folded, at)) return [];
      // Folding half-width kana changes offsets, and then the whole run is marked.
      if (words.length === 1 && folded[at].length === spelling.length)
        return rangesOf(words[0], folded[at], start);
      const last = found[at + words.length - 1];
      return [[start, last.start + last.spelling.length]];
    });
  }

  /** At either end of the phrase, a run without spaces may be part of a longer one. */
  private startsAt(words: readonly string[], at: number): boolean {
    const last = this.words.length - 1;
    if (at + last >= words.length) return false;
    return this.words.every((word, i) => {
      const other = words[at + i];
      if (word === other) return true;
      if (!isUnspaced(word)) return other[0] === "v" && /^\d/.test(word) && other.slice(1) === word;
      if (last === 0) return other.includes(word);
      return i === 0 ? other.endsWith(word) : i === last && other.startsWith(word);
    });
  }
}

function rangesOf(part: string, text: string, offset: number): Range[] {
  const ranges: Range[] = [];
  for (let at = text.indexOf(part); at >= 0; at = text.indexOf(part, at + part.length))
    ranges.push([offset + at, offset + at + part.length]);
  return ranges;
}

function shared(few: Int32Array, many: Int32Array): Int32Array<ArrayBuffer> {
  let at = 0;
  return few.filter((seq) => {
    while (many[at] < seq) at++;
    return many[at] === seq;
  });
}
