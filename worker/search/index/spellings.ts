import { AS_NUMBER, FlatMap, type SavedMap, type Spelling } from "../../log/flat/flat-map.ts";

/** Longer words, such as hashes and keys, are found whole or by their start, not through typos. */
const LONGEST_MISSPELT = 40;

/** What must stand before a part, or "port" would end "sport". */
const SHORTEST_HEAD = 3;
const SHORTEST_COMPOUND = 7;

interface Group {
  words: string[];
  terms: number[];
  /** For each word, its third letter and its length, which rule most out without reading the word. */
  hints: number[];
}

const NO_WORDS: Group = { words: [], terms: [], hints: [] };

const AS_GROUP: Spelling<Group> = {
  spell: ({ words, terms }) => JSON.stringify([words, terms]),
  read(spelled) {
    const [words, terms]: [string[], number[]] = JSON.parse(spelled);
    return { words, terms, hints: words.map(hintOf) };
  },
};

export interface SavedSpellings {
  terms: SavedMap;
  groups: SavedMap;
  letters: [letter: string, count: number][];
  long: Uint8Array;
}

/** Finds words by their start or through typos, and gives the numbers of their terms. */
export class Spellings {
  readonly terms: FlatMap<number>;
  /** The words by their first two letters. */
  private readonly groups: FlatMap<Group>;
  /** How often each letter stands in the groups' keys. */
  private readonly letters: Map<string, number>;
  private readonly unfiled: string[] = [];
  /** The words that are long enough to hold another, a line each. */
  private long: string;

  constructor(saved?: SavedSpellings) {
    this.terms = new FlatMap(AS_NUMBER, saved?.terms);
    this.groups = new FlatMap(AS_GROUP, saved?.groups);
    this.letters = new Map(saved?.letters);
    this.long = saved ? new TextDecoder().decode(saved.long) : "\n";
  }

  saved(): SavedSpellings {
    this.fileAll();
    const long = new TextEncoder().encode(this.long);
    return { terms: this.terms.saved(), groups: this.groups.saved(), letters: [...this.letters], long };
  }

  add(word: string, term: number): void {
    this.terms.set(word, term);
    this.unfiled.push(word);
  }

  remove(word: string): void {
    this.fileAll();
    if (!this.terms.has(word)) return;
    this.terms.delete(word);
    const start = startOf(word);
    const { words, terms, hints } = this.groups.get(start) as Group;
    const at = words.indexOf(word);
    for (const list of [words, terms, hints]) list.splice(at, 1);
    if (words.length === 0) {
      this.groups.delete(start);
      this.countLetters(start, -1);
    }
    this.long = this.long.replace(`\n${word}\n`, "\n");
  }

  /** Saving a note looks words up only whole, so they are filed when a search first needs more. */
  fileAll(): void {
    if (this.unfiled.length === 0) return;
    const words = this.unfiled.splice(0);
    for (const word of words) this.file(word);
    this.long += `${words.filter(({ length }) => length >= SHORTEST_COMPOUND).join("\n")}\n`;
  }

  private file(word: string): void {
    const start = startOf(word);
    if (!this.groups.has(start)) {
      this.groups.set(start, { words: [], terms: [], hints: [] });
      this.countLetters(start, 1);
    }
    const { words, terms, hints } = this.groups.get(start) as Group;
    words.push(word);
    terms.push(this.terms.get(word) as number);
    hints.push(hintOf(word));
  }

  private countLetters(start: string, step: number): void {
    for (const letter of start.split("")) {
      const count = (this.letters.get(letter) ?? 0) + step;
      if (count > 0) this.letters.set(letter, count);
      else this.letters.delete(letter);
    }
  }

  startingWith(prefix: string): number[] {
    this.fileAll();
    const starts =
      prefix.length > 1 ? [prefix.slice(0, 2)] : ["", ...this.letters.keys()].map((next) => prefix + next);
    const found = new Set<number>();
    const third = hintOf(prefix) >> 8;
    for (const start of starts) {
      const { words, terms, hints } = this.groups.get(startOf(start)) ?? NO_WORDS;
      for (let i = 0; i < words.length; i++)
        if ((third === 0 || hints[i] >> 8 === third) && words[i].startsWith(prefix)) found.add(terms[i]);
    }
    return [...found];
  }

  /** Compounds and long numbers that end in `part`, or with `anywhere` hold it after their start. */
  holding(part: string, anywhere: boolean): number[] {
    this.fileAll();
    const lines = this.long;
    const sought = anywhere ? part : `${part}\n`;
    const found = new Set<number>();
    for (let at = lines.indexOf(sought); at >= 0; at = lines.indexOf(sought, at + 1)) {
      const start = lines.lastIndexOf("\n", at) + 1;
      if (at - start >= SHORTEST_HEAD)
        found.add(this.terms.get(lines.slice(start, lines.indexOf("\n", at))) as number);
    }
    return [...found];
  }

  /** One slip is a letter too many, too few or wrong, or two letters swapped. */
  oneSlipFrom(word: string): number[] {
    const inGroup = this.slippedInGroup(word, 1);
    const others = slipsOf(word, [...this.letters.keys()], 2).flatMap((guess) => this.terms.get(guess) ?? []);
    return [...new Set([...inGroup, ...others])];
  }

  /** The first two letters must be right, which spares most of the search. */
  twoSlipsFrom(word: string): number[] {
    return [...new Set(this.slippedInGroup(word, 2))];
  }

  private slippedInGroup(word: string, slips: number): number[] {
    if (word.length > LONGEST_MISSPELT) return [];
    this.fileAll();
    const { words, terms, hints } = this.groups.get(startOf(word)) ?? NO_WORDS;
    return terms.filter(
      (_, i) => Math.abs((hints[i] & 255) - word.length) <= slips && isWithin(slips, word, words[i], 0, 0),
    );
  }
}

/** The strings one slip from a word: every swap, and the other slips at its first `places`. */
export function slipsOf(
  word: string,
  letters: Iterable<string> = "abcdefghijklmnopqrstuvwxyz",
  places = word.length + 1,
): string[] {
  if (word.length > LONGEST_MISSPELT) return [];
  const slips: string[] = [];
  for (let i = 1; i < word.length; i++)
    slips.push(word.slice(0, i - 1) + word[i] + word[i - 1] + word.slice(i + 1));
  for (let i = 0; i < places; i++) {
    const [before, from, after] = [word.slice(0, i), word.slice(i), word.slice(i + 1)];
    slips.push(before + after);
    for (const letter of letters) slips.push(before + letter + from, before + letter + after);
  }
  return slips;
}

/** A key must be well formed, and the second code unit may be half a letter. */
function startOf(word: string): string {
  return word.slice(0, 2).toWellFormed();
}

function hintOf(word: string): number {
  return (word.length > 2 ? word.charCodeAt(2) << 8 : 0) | Math.min(255, word.length);
}

/** Whether so many slips turn `a` from `i` on into `b` from `j` on. */
function isWithin(slips: number, a: string, b: string, i: number, j: number): boolean {
  for (; i < a.length && a[i] === b[j]; i++) j++;
  if (i >= a.length || j >= b.length) return Math.abs(a.length - i - (b.length - j)) <= slips;
  if (slips === 0) return false;
  return (
    isWithin(slips - 1, a, b, i + 1, j + 1) ||
    isWithin(slips - 1, a, b, i + 1, j) ||
    isWithin(slips - 1, a, b, i, j + 1) ||
    (a[i] === b[j + 1] && a[i + 1] === b[j] && isWithin(slips - 1, a, b, i + 2, j + 2)) ||
    // Two letters swapped, and one missing between them.
    (slips > 1 && a[i] === b[j + 2] && a[i + 1] === b[j] && isWithin(slips - 2, a, b, i + 2, j + 3))
  );
}
