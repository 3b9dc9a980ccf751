/** Orders notes by meaning and words together. */
import { compareEntries, type Entry } from "../../log/state/entry.ts";
import type { HostedView } from "../host.ts";
import { indexOf } from "../index/text-index.ts";
import { type Candidate, poolOf } from "../meaning/pool.ts";
import { type Patience, type Sense, senseOf } from "../meaning/sense.ts";
import { wordingsOfQuery } from "../meaning/wordings.ts";
import type { Clause } from "../query/clauses.ts";
import type { Matches } from "../query/matches.ts";
import { isLiteral, type Query } from "../query/query.ts";
import { compareScored, LOOKED_AT, type Scored } from "./best.ts";
import { type Ranked, subjectTest, type WordSearch } from "./ranking.ts";

/** A rare word's worth against a cosine: little where no note holds more than one, as that is often chance. */
const [ONE_WORD, SEVERAL_WORDS] = [0.08, 0.2];
/** The best note's words, in rare words, between which that worth rises. */
const [FROM_WORDS, TO_WORDS] = [1.1, 1.6];
/** For holding every one of a few keywords, for opening with the name asked about, and for each literal. */
const [EVERY_WORD, SUBJECT, LITERAL] = [0.15, 0.08, 2];
/** A note that says more answers more often, for each doubling of its length. One that asks seldom does. */
const [LONGER, ASKS] = [0.02, 0.1];
/** If no note is this near, with a little for its words, the query is on a subject that the notebook lacks. */
const [ON_THE_SUBJECT, WORD_IN_THAT] = [0.2, 0.1];
/** Whoever asks about "my" or "our" things hardly asks about the stars. */
const [FIRST_PERSON, ON_ONES_OWN] = [/\b(?:i|me|my|we|our)\b/i, 0.14];
/** Off the subject, the hits by words stand only if one of them holds this share of the query's words. */
const MOST_WORDS = 0.6;
/** At most so many hits share no word with the query, and each is at least this share as near as the nearest. */
const [MOST_UNWORDED, LEAST_SHARE] = [10, 0.5];
/** So many of the best hits draw the query towards them. */
const LEADERS = 3;
/** What is shorter is mostly a word of its own. */
const [SHORTEST_SURE_START, SHORTEST_SURE_TYPO] = [4, 5];

export interface Joined extends Scored {
  /** How it scored by words alone, if it was among the best by those. */
  ranked?: Ranked;
  /** The two parts of `score`, if meaning had a say in it. */
  parts?: { meaning: number; words: number };
}

/** Gives the hits best first, with the number of all. */
type Joiner = (byWords: Joined[], search: WordSearch) => { hits: Joined[]; total: number };

/** Undefined where words must do. */
export async function joinerForQuery(
  view: HostedView,
  query: Query,
  patience: Patience,
): Promise<Joiner | undefined> {
  const wordings = wordingsOfQuery(query, await indexOf(view.state), view.state.entries.length);
  const sense = wordings.length > 0 ? await senseOf(view, wordings, patience) : undefined;
  return sense && ((byWords, search) => joinMeaning(sense, byWords, search));
}

function joinMeaning(sense: Sense, byWords: Joined[], search: WordSearch): ReturnType<Joiner> {
  const { matches, query, filter } = search;
  const guessed = isGuesswork(search) ? byWords.filter(({ entry }) => shareOfWords(entry, search) >= 1) : [];
  const pool = poolOf(
    sense,
    matches,
    byWords,
    (seq) => matches.creditedFor(seq).filter(filter.allows, filter),
    (first) =>
      scored(first, byWords, search)
        .sort(compareScored)
        .slice(0, LEADERS)
        .map(({ entry }) => entry),
  );
  const least = FIRST_PERSON.test(query.text) ? ON_ONES_OWN : ON_THE_SUBJECT;
  if (!pool.some(({ nearness, words }) => nearness + WORD_IN_THAT * words >= least)) {
    const isSure = ({ entry }: Joined): boolean =>
      literalsIn(entry, search) > 0 ||
      shareOfWords(entry, search) >= MOST_WORDS ||
      !sense.vectors.of(entry.seq);
    const stands = query.phrases.length + query.dates.length > 0 || byWords.slice(0, LOOKED_AT).some(isSure);
    return stands || guessed.length > 0
      ? { hits: byWords, total: filter.notes.length }
      : { hits: [], total: 0 };
  }

  const nearest = Math.max(...pool.map(({ nearness }) => nearness));
  const joined = scored(pool, byWords, search)
    .filter(({ entry }, at) => filter.passes(entry.seq) || pool[at].nearness >= LEAST_SHARE * nearest)
    .sort(compareScored);
  const unworded = joined.filter(({ entry }) => !filter.passes(entry.seq));
  const dropped = new Set(unworded.slice(MOST_UNWORDED));
  const leaders = newestTwinFirst(
    joined.filter((hit) => !dropped.has(hit)),
    matches,
  );
  const first = new Map([...guessed, ...leaders].map((hit) => [hit.entry, hit]));
  return {
    hits: [...first.values(), ...byWords.filter(({ entry }) => !first.has(entry))],
    total: filter.notes.length + unworded.length - dropped.size,
  };
}

function scored(pool: Candidate[], byWords: Joined[], search: WordSearch): Joined[] {
  const { matches, clauses, query } = search;
  const rise = (Math.max(...pool.map(({ words }) => words)) - FROM_WORDS) / (TO_WORDS - FROM_WORDS);
  const wordWorth = ONE_WORD + (SEVERAL_WORDS - ONE_WORD) * Math.min(1, Math.max(0, rise));
  // A start or a typo scores less than this.
  const wordForWord = clauses.reduce(
    (sum, { role, rarity }) => sum + (role === "word" ? 0.99 * rarity : 0),
    0,
  );
  const rankings = new Map(byWords.map(({ entry, ranked }) => [entry, ranked]));
  const isSubject = subjectTest(search);
  return pool.map(({ entry, words, meaning }) => {
    const ranked = rankings.get(entry);
    const holdsAll =
      !query.isSentence && shareOfWords(entry, search) >= 1 && matches.scores[entry.seq] >= wordForWord;
    const parts = {
      meaning:
        meaning + LONGER * Math.log2(entry.text.length / 100) - ASKS * Number(/[?？]$/.test(entry.text)),
      words:
        wordWorth * words +
        EVERY_WORD * Number(holdsAll) +
        SUBJECT * Number(isSubject(entry)) +
        LITERAL * literalsIn(entry, search),
    };
    return { entry, ranked, score: parts.meaning + parts.words, parts };
  });
}

/** Keywords of which one is half typed or misspelt. The model makes nothing of such a word, so the guess at it leads. */
function isGuesswork({ clauses, query }: WordSearch): boolean {
  const isGuess = ({ said, ways: [way] }: Clause): boolean =>
    (way?.how === "start" && said.length >= SHORTEST_SURE_START) ||
    (way?.how === "typo" && said.length >= SHORTEST_SURE_TYPO);
  return !query.isSentence && clauses.some(isGuess);
}

function shareOfWords({ seq }: Entry, { matches, clauses, query }: WordSearch): number {
  const asked = new Set(query.words.flatMap(({ folded, isTelling }) => (isTelling ? folded : [])));
  return clauses.filter(({ role, bit }) => role === "word" && matches.masks[seq] & bit).length / asked.size;
}

function literalsIn({ seq }: Entry, { matches, clauses, query }: WordSearch): number {
  const isDate = (said: string): boolean => query.dates.some((date) => date.said === said);
  return clauses.filter(({ said, bit }) => matches.masks[seq] & bit && isLiteral(said) && !isDate(said))
    .length;
}

/** Meaning cannot tell which of two statements still holds. Of those with the best hit's words, the newest leads. */
function newestTwinFirst(hits: Joined[], { masks, scores, greatestRarity }: Matches): Joined[] {
  const seq = hits[0]?.entry.seq;
  if (seq === undefined || masks[seq] === 0 || scores[seq] <= greatestRarity) return hits;
  const [newest] = hits
    .slice(0, 10)
    .filter(({ entry }) => masks[entry.seq] === masks[seq] && scores[entry.seq] >= scores[seq])
    .sort((a, b) => compareEntries(b.entry, a.entry));
  return [newest, ...hits.filter((hit) => hit !== newest)];
}
