/** Turns each word, phrase and date of a query into a clause, and finds the notes that meet it. */

import { isRelative, isWithin, type Span, widened } from "../../language/dates.ts";
import { isStopWord, termOf } from "../../language/terms.ts";
import { koreanStems, prefixedForms } from "../../language/word-forms.ts";
import { bigramsOf, fold, foldedWords, isUnspaced, partsOf } from "../../language/words.ts";
import { slipsOf } from "../index/spellings.ts";
import { type Holders, type Matches, MOST_CLAUSES } from "./matches.ts";
import { Phrase } from "./phrases.ts";
import type { Query, QueryWord } from "./query.ts";

/** What a match is worth, by how it came about. A guess is worth less still beside a surer match. */
const WEIGHTS = {
  word: 1,
  phrase: 1,
  date: 1,
  form: 0.9,
  start: 0.9,
  typo: 0.9,
  part: 0.9,
  label: 0.7,
  near: 0.6,
  kin: 0.4,
};
const BESIDE_THE_WORD = 0.6;
/** The shorter a word, the likelier another holds it by chance. */
const [SHORTEST_PART, SHORTEST_SURE_PART] = [4, 7];
/** A word that this many notes hold is not looked for as two. */
const USUALLY_JOINED = 20;
const LONGEST_HALF = 30;
const [SHORTEST_START, SHORTEST_TYPO, SHORTEST_KIN, SHORTEST_TWO_TYPOS] = [3, 4, 5, 7];
/** A word that notes hold is still taken for a typo of one that is this many times as common. */
const COMMONER = 20;
/** A run without spaces that no note holds is taken for a sentence from this many letters on. */
const SHORTEST_SENTENCE = 5;
/** So that a pasted text leaves clauses for its words. */
const MOST_JOINED = 8;
/** People mostly write of a thing in the days after it. */
const [DAYS_BEFORE, DAYS_AFTER] = [1, 10];
/** A date narrows a search more than a word that as many notes hold. */
const DATE_IMPORTANCE = 2;
/** Among keywords, "April" or "2000" may as well be a name or a number. */
const DOUBTFUL_DATE_IMPORTANCE = 0.25;

export interface Way extends Holders {
  how: keyof typeof WEIGHTS;
  phrase?: Phrase;
}

export interface Clause {
  /** As the query spells it. */
  said: string;
  /** Its bit in the notes' masks. */
  bit: number;
  rarity: number;
  /** `joined`: see `Query`. `near`: the days around a date, which lift a hit but make none. */
  role: "word" | "joined" | "required" | "date" | "near";
  ways: Way[];
  /** Only a guess at a typo found anything. */
  isGuess?: boolean;
}

export function clausesOf(query: Query, matches: Matches): Clause[] {
  const finder = new ClauseFinder(matches);
  for (const phrase of query.phrases) finder.addPhrase(phrase, "required");
  for (const { said, span } of query.dates) {
    const isDoubtful = !query.isSentence && /^\w+$/.test(said);
    finder.addDate(said, span, isDoubtful ? DOUBTFUL_DATE_IMPORTANCE : DATE_IMPORTANCE);
    // A note that says "last week" means another week.
    if (!isRelative(said) || query.words.some(({ isTelling }) => isTelling)) finder.addPhrase(said, "word");
  }
  for (const said of query.joined.slice(0, MOST_JOINED)) finder.addPhrase(said, "joined");
  for (const word of wordsThatCount(query, matches)) {
    if (isUnspaced(word.folded)) finder.addRun(word);
    else finder.addWord(word, query);
  }
  return finder.clauses;
}

/** Stop words count only where there is nothing else. Of a long text, the rarest words do. */
function wordsThatCount({ words, phrases, dates }: Query, { index }: Matches): QueryWord[] {
  const distinct = [...new Map(words.map((word) => [termOf(word.folded), word])).values()];
  const telling = distinct.filter(({ isTelling }) => isTelling);
  const counted = telling.length + phrases.length + dates.length > 0 ? telling : distinct;
  if (counted.length <= MOST_CLAUSES) return counted;
  const holders = ({ folded }: QueryWord): number => index.holders(termOf(folded)) || Number.MAX_SAFE_INTEGER;
  return counted.sort((a, b) => holders(a) - holders(b));
}

class ClauseFinder {
  readonly clauses: Clause[] = [];
  private ways: Way[] = [];
  /** Of the open clause: the notes that the first fruitful way found. */
  private holders = 0;

  constructor(private readonly matches: Matches) {}

  addWord(word: QueryWord, { isSentence, isOpen, words }: Query): void {
    if (this.isFull) return;
    const { spelling, folded } = word;
    const { index, columns } = this.matches;
    const term = termOf(folded);
    this.try("word", { terms: this.numbersOf([term]) });
    this.try("label", { notes: columns.labelledWith(term) });
    this.try("form", { terms: this.numbersOf(prefixedForms(folded)) });
    if (this.holders < USUALLY_JOINED) this.tryApart(word);
    const isKnown = this.holders > 0;
    const mayBeStart =
      isOpen && folded === words.at(-1)?.folded
        ? folded.length > 1 || !isKnown
        : folded.length >= SHORTEST_START && !(isSentence && isKnown);
    if (mayBeStart)
      this.try(
        "start",
        { terms: index.vocabulary.spellings.startingWith(folded) },
        isKnown ? BESIDE_THE_WORD : 1,
      );
    const isNumber = /\d/.test(folded);
    const isSurePart = folded.length >= SHORTEST_SURE_PART;
    if (isSurePart || (folded.length >= SHORTEST_PART && (isNumber || !(isKnown || isSentence)))) {
      const terms = index.vocabulary.spellings.holding(folded, isSurePart);
      this.try("part", { terms }, isKnown ? BESIDE_THE_WORD : 1);
    }
    // A number that is one digit off is another number.
    if (!isNumber) {
      if (folded.length >= SHORTEST_TYPO) this.guessAt(folded, term, isKnown);
      if (isSentence) this.try("kin", { terms: this.kinOf(folded, term) });
    }
    this.close(spelling, "word");
  }

  addRun({ spelling, folded }: QueryWord): void {
    if (this.isFull) return;
    const { likely, possible } = koreanStems(folded);
    this.tryPhrase("phrase", spelling);
    this.try("label", { notes: this.matches.columns.labelledWith(folded) });
    for (const stem of likely) this.tryPhrase("form", stem);
    for (const stem of possible) if (this.holders === 0) this.tryPhrase("form", stem);
    if (this.close(spelling, "word") || [...folded].length < SHORTEST_SENTENCE) return;
    for (const pair of new Set(bigramsOf(folded))) this.addPhrase(pair, "word");
  }

  addPhrase(said: string, role: Clause["role"]): void {
    if (this.isFull) return;
    this.tryPhrase("phrase", said);
    const words = foldedWords(said);
    if (role === "joined") this.try("form", { terms: this.numbersOf([termOf(words.join(""))]) });
    if (role === "word" && words.length === 1)
      this.try("label", { notes: this.matches.columns.labelledWith(termOf(fold(said))) });
    this.close(said, role);
  }

  addDate(said: string, span: Span, importance: number): void {
    if (this.isFull) return;
    const { days, filled } = this.matches.columns;
    const wider = widened(span, DAYS_BEFORE, DAYS_AFTER);
    const [within, near]: number[][] = [[], []];
    for (let seq = 0; seq < filled; seq++)
      if (isWithin(days[seq], wider)) (isWithin(days[seq], span) ? within : near).push(seq);
    this.try("date", { notes: within });
    const dated = this.holders;
    this.close(said, "date", importance);
    if (this.isFull) return;
    this.try("near", { notes: near });
    if (this.holders > 0) this.holders = dated || this.holders;
    this.close(said, "near", importance);
  }

  /** "wifi" for "Wi-Fi", "adr0005" for "ADR-0005". Beside the word itself, "notable" is not "not able". */
  private tryApart({ spelling, folded }: QueryWord): void {
    const { terms } = this.matches.index.vocabulary.spellings;
    const isKnown = this.holders > 0;
    const parts = partsOf(spelling);
    if (parts.length > 0 && !/^v\d/.test(folded)) this.tryPhrase("form", parts.join(" "));
    for (let cut = 1; cut < Math.min(folded.length, LONGEST_HALF); cut++) {
      const halves = [folded.slice(0, cut), folded.slice(cut)];
      if (halves.every((half) => terms.has(half) && !(isKnown && isStopWord(half))))
        this.tryPhrase("form", halves.join(" "));
    }
  }

  /** From the safest guess on, and the bolder ones only while nothing is found. */
  private guessAt(folded: string, term: string, isKnown: boolean): void {
    const { index } = this.matches;
    const { spellings } = index.vocabulary;
    if (this.holders > 0) {
      if (isKnown && (folded.length === SHORTEST_TYPO || this.holders > 2)) return;
      const least = isKnown ? COMMONER * this.holders : 0;
      const terms = spellings.oneSlipFrom(folded).filter((other) => index.count(other) >= least);
      this.try("typo", { terms }, 0.4);
      return;
    }
    this.try("typo", { terms: spellings.oneSlipFrom(folded) });
    if (this.holders === 0 && term.length > SHORTEST_TYPO)
      this.try("typo", { terms: this.numbersOf(slipsOf(term)) });
    if (this.holders === 0 && folded.length >= SHORTEST_TWO_TYPOS)
      this.try("typo", { terms: spellings.twoSlipsFrom(folded) }, 0.8);
  }

  /** Words that the stemmer keeps apart, though one starts the other: "mentor" and "mentorship". */
  private kinOf(folded: string, term: string): number[] {
    const { spellings } = this.matches.index.vocabulary;
    const kin = term.length >= SHORTEST_TYPO ? spellings.startingWith(term) : [];
    for (let length = SHORTEST_KIN; length < folded.length; length++) {
      const start = folded.slice(0, length);
      if (spellings.terms.has(start) && !isStopWord(start)) kin.push(spellings.terms.get(start) as number);
    }
    return kin;
  }

  private get isFull(): boolean {
    return this.clauses.length >= MOST_CLAUSES;
  }

  private numbersOf(terms: string[]): number[] {
    return terms.flatMap((term) => this.matches.index.vocabulary.numberOf(term) ?? []);
  }

  private tryPhrase(how: Way["how"], said: string): void {
    const phrase = new Phrase(said);
    this.try(how, { phrase, notes: phrase.holders(this.matches.index, this.matches.view.state) });
  }

  private try(how: Way["how"], found: Omit<Way, "how" | "weight">, share = 1): void {
    if (!found.terms?.length && !found.notes?.length) return;
    const way = { ...found, how, weight: share * WEIGHTS[how] };
    const holders = this.matches.meet(way);
    this.holders ||= holders;
    if (holders > 0) this.ways.push(way);
  }

  private close(said: string, role: Clause["role"], importance = 1): boolean {
    const { matches, ways, holders } = this;
    [this.ways, this.holders] = [[], 0];
    if (holders === 0 && role !== "required") return false;
    const bit = matches.close(holders, importance);
    const rarity = matches.rarities.at(-1) as number;
    this.clauses.push({ said, bit, rarity, role, ways, isGuess: ways[0]?.how === "typo" });
    return holders > 0;
  }
}
