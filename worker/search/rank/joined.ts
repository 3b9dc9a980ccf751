/** Orders notes by meaning and words together. docs/reference/meaning.md gives the reasons for each part. */
import { compareEntries } from "../../log/state/entry.ts";
import { type Candidate, poolOf } from "../meaning/pool.ts";
import type { Sense } from "../meaning/sense.ts";
import type { Clause } from "../query/clauses.ts";
import type { HitFilter } from "../query/filter.ts";
import type { Matches } from "../query/matches.ts";
import { isLiteral, type Query } from "../query/query.ts";
import { compareScored, type Scored } from "./best.ts";
import type { Ranked } from "./ranking.ts";

/** A rare word's worth against a cosine: little where no note holds more than one, as that is often chance. */
const [ONE_WORD, SEVERAL_WORDS] = [0.08, 0.2];
/** For holding every word of a few keywords, and for each number, path or identifier. */
const [EVERY_WORD, LITERAL] = [0.15, 2];
/** A note that says more answers more often, for each doubling of its length. One that asks seldom does. */
const [LONGER, ASKS] = [0.02, 0.1];
/** If no note is this near, with a little for its words, the query is on a subject that the notebook lacks. */
const [ON_THE_SUBJECT, WORD_IN_THAT] = [0.22, 0.1];
/** Then only a note that holds this share of the query's words is a hit. */
const MOST_WORDS = 0.6;
/** At most so many hits share no word with the query, and each is at least this share as near as the nearest. */
const [MOST_UNWORDED, LEAST_SHARE] = [10, 0.5];

export interface Joined extends Scored {
  /** How it scored by words alone, if it was among the best by those. */
  ranked?: Ranked;
  /** The two parts of `score`, if meaning had a say in it. */
  parts?: { meaning: number; words: number };
}

export interface WordSearch {
  matches: Matches;
  clauses: Clause[];
  query: Query;
  filter: HitFilter;
}

/** Best first, with the number of all hits. */
export function joinMeaning(
  sense: Sense,
  byWords: Joined[],
  { matches, clauses, query, filter }: WordSearch,
): { hits: Joined[]; total: number } {
  const pool = poolOf(sense, matches, byWords, (seq) =>
    matches.creditedFor(seq).filter(filter.allows, filter),
  );
  const isOnTheSubject = pool.some(
    ({ nearness, words }) => nearness + WORD_IN_THAT * words >= ON_THE_SUBJECT,
  );
  const telling = new Set(query.words.filter(({ isTelling }) => isTelling).map(({ folded }) => folded)).size;
  const wordClauses = clauses.filter(({ role }) => role === "word");
  const held = ({ entry }: Pick<Candidate, "entry">, among: Clause[]): number =>
    among.filter(({ bit }) => matches.masks[entry.seq] & bit).length;
  const literals = clauses.filter(
    ({ said, role }) => isLiteral(said) && !query.dates.some((date) => date.said === said) && role !== "near",
  );
  const isSure = (hit: Joined): boolean =>
    held(hit, literals) > 0 ||
    held(hit, wordClauses) >= MOST_WORDS * telling ||
    !sense.vectors.of(hit.entry.seq);
  if (!isOnTheSubject) {
    const stands =
      query.phrases.length + query.dates.length > 0 || byWords.slice(0, pool.length).some(isSure);
    return stands ? { hits: byWords, total: filter.notes.length } : { hits: [], total: 0 };
  }

  const bestWords = Math.max(...pool.map(({ words }) => words));
  const wordWorth = ONE_WORD + (SEVERAL_WORDS - ONE_WORD) * Math.min(1, Math.max(0, (bestWords - 1.1) / 0.5));
  const allWords = wordClauses.reduce((sum, { rarity }) => sum + rarity, 0);
  const nearest = Math.max(...pool.map(({ nearness }) => nearness));
  const rankedBy = new Map(byWords.map((hit) => [hit.entry, hit]));
  const joined = pool
    .filter(({ entry, nearness }) => filter.passes(entry.seq) || nearness >= LEAST_SHARE * nearest)
    .map((candidate): Joined => {
      const { entry, words, meaning } = candidate;
      const hit = rankedBy.get(entry);
      const holdsAll =
        !query.isSentence &&
        held(candidate, wordClauses) >= telling &&
        matches.scores[entry.seq] >= 0.99 * allWords;
      const parts = {
        meaning:
          meaning + LONGER * Math.log2(entry.text.length / 100) - ASKS * Number(/[?？]$/.test(entry.text)),
        words: wordWorth * words + EVERY_WORD * Number(holdsAll) + LITERAL * held(candidate, literals),
      };
      return { entry, ranked: hit?.ranked, score: parts.meaning + parts.words, parts };
    })
    .sort(compareScored);
  const unworded = joined.filter(({ entry }) => !filter.passes(entry.seq));
  const dropped = new Set(unworded.slice(MOST_UNWORDED));
  const leaders = newestTwinFirst(
    joined.filter((hit) => !dropped.has(hit)),
    matches,
  );
  const pooled = new Set(leaders.map(({ entry }) => entry));
  return {
    hits: [...leaders, ...byWords.filter(({ entry }) => !pooled.has(entry))],
    total: filter.notes.length + unworded.length - dropped.size,
  };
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
