import SearchableMap from "minisearch/SearchableMap";
import { AS_NUMBER, FlatMap, type SavedMap, type Spelling } from "../../log/flat/flat-map.ts";

/** Longer words, such as hashes and keys, are found whole or by their start, not through typos. */
const LONGEST_MISSPELT = 40;
/** A tree takes 130 bytes a word, so only the latest are kept. */
const WORDS_IN_TREES = 6000;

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
  private readonly trees = new Map<string, SearchableMap<number>>();
  /** How often each letter stands in the groups' keys. */
  private readonly letters: Map<string, number>;
  private wordsInTrees = 0;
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
    this.trees.get(start)?.delete(word);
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
    const term = this.terms.get(word) as number;
    const group = this.groups.get(start);
    if (group) {
      group.words.push(word);
      group.terms.push(term);
      group.hints.push(hintOf(word));
    } else {
      this.groups.set(start, { words: [word], terms: [term], hints: [hintOf(word)] });
      this.countLetters(start, 1);
    }
    if (this.trees.get(start)?.set(word, term)) this.wordsInTrees++;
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
    if (word.length > LONGEST_MISSPELT) return [];
    this.fileAll();
    const found = new Set<number>();
    // Looking through the group takes less time than building its tree.
    const { words, terms, hints } = this.groups.get(startOf(word)) ?? NO_WORDS;
    for (let i = 0; i < words.length; i++)
      if (Math.abs((hints[i] & 255) - word.length) < 2 && isWithinOneEdit(word, words[i]))
        found.add(terms[i]);
    for (const guess of slipsOf(word, [...this.letters.keys()], 2)) {
      const term = this.terms.get(guess);
      if (term !== undefined) found.add(term);
    }
    return [...found];
  }

  /** The first two letters must be right, which spares most of the search. */
  twoSlipsFrom(word: string): number[] {
    if (word.length > LONGEST_MISSPELT) return [];
    this.fileAll();
    const tree = this.treeFor(word);
    const found = [tree.fuzzyGet(word, 2), ...swapsOf(word).map((swap) => tree.fuzzyGet(swap, 1))];
    const swappedTwice = swapsOf(word)
      .flatMap(swapsOf)
      .flatMap((guess) => tree.get(guess) ?? []);
    return [...new Set([...found.flatMap(termsIn), ...swappedTwice])];
  }

  private treeFor(word: string): SearchableMap<number> {
    const start = startOf(word);
    const known = this.trees.get(start);
    if (known) return known;
    const { words, terms } = this.groups.get(start) ?? NO_WORDS;
    const tree = new SearchableMap<number>();
    for (const [at, each] of words.entries()) tree.set(each, terms[at]);
    this.wordsInTrees += words.length;
    for (const oldest of this.trees.keys()) {
      if (this.wordsInTrees <= WORDS_IN_TREES) break;
      this.trees.delete(oldest);
      this.wordsInTrees -= this.groups.get(oldest)?.words.length ?? 0;
    }
    this.trees.set(start, tree);
    return tree;
  }
}

/** The strings one slip from a word: every swap, and the other slips at its first `places`. */
export function slipsOf(
  word: string,
  letters: Iterable<string> = "abcdefghijklmnopqrstuvwxyz",
  places = word.length + 1,
): string[] {
  if (word.length > LONGEST_MISSPELT) return [];
  const slips = swapsOf(word);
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

function isWithinOneEdit(a: string, b: string): boolean {
  const shorter = Math.min(a.length, b.length);
  let [start, end] = [0, 0];
  while (start < shorter && a.charCodeAt(start) === b.charCodeAt(start)) start++;
  while (start + end < shorter && a.charCodeAt(a.length - 1 - end) === b.charCodeAt(b.length - 1 - end))
    end++;
  return start + end >= Math.max(a.length, b.length) - 1;
}

function swapsOf(word: string): string[] {
  return Array.from(
    { length: word.length - 1 },
    (_, i) => word.slice(0, i) + word[i + 1] + word[i] + word.slice(i + 2),
  );
}

function termsIn(found: Map<string, [term: number, distance: number]>): number[] {
  return [...found.values()].map(([term]) => term);
}
