/** Orders the notes that match: by the terms that they hold, then by a closer look at the best of them. */

import type { Entry } from "../../log/state/entry.ts";
import { listedNotes } from "../../log/state/timeline.ts";
import { AGES } from "../index/columns.ts";
import type { Clause } from "../query/clauses.ts";
import type { HitFilter } from "../query/filter.ts";
import type { Matches } from "../query/matches.ts";
import { Phrase } from "../query/phrases.ts";
import type { Query } from "../query/query.ts";
import { Best, compareScored, LOOKED_AT, type Scored } from "./best.ts";

/** The most that salience can add, as a share. It stays below the gap between a word and a guess at it. */
const NUDGE = 0.08;
/** Shares that are added: for words side by side, for the query as typed, for opening with a name. */
const [PAIR, VERBATIM, SUBJECT] = [0.25, 0.15, 0.3];
/** What a note lends to those one and two places after and before it. */
const LENT: [step: number, share: number][] = [
  [1, 0.55],
  [2, 0.4],
  [-1, 0.5],
  [-2, 0.4],
];
/** A note of more words holds terms by chance. Up to here length is no matter, so that equals stay equal. */
const LONG = 60;

/** `score` is the sum of the points, times the factors. */
export interface Ranked extends Scored {
  points: { terms: number; pairs: number; verbatim: number; neighbours: number };
  factors: { subject: number; length: number; salience: number };
}

/** A search by words, once its matches are known. */
export interface WordSearch {
  matches: Matches;
  clauses: Clause[];
  query: Query;
  filter: HitFilter;
}

export function rank(search: WordSearch, count: number): Ranked[] {
  const { matches, clauses, query, filter } = search;
  const { scores, index, view, columns } = matches;
  const lengthOf = (seq: number): number =>
    index.lengths[seq] > LONG ? (LONG / index.lengths[seq]) ** 0.1 : 1;
  const nudgeOf = (seq: number): number => {
    const score = columns.salience(seq, view.now);
    return 1 + (NUDGE * score) / (score + 1);
  };

  // A closer look changes nothing where there is one word.
  const isPlain = clauses.length === 1 && query.words.length <= 1;
  const best = new Best(view.state.entries, isPlain ? count : Math.max(count, LOOKED_AT));
  offerEach(filter.notes, matches, best, (seq) => scores[seq] * lengthOf(seq) * nudgeOf(seq));

  const ranked = new Map<Entry, Ranked>();
  const hitOf = (entry: Entry): Ranked => {
    const hit = ranked.get(entry) ?? {
      entry,
      score: 0,
      points: { terms: scores[entry.seq], pairs: 0, verbatim: 0, neighbours: 0 },
      factors: { subject: 1, length: lengthOf(entry.seq), salience: nudgeOf(entry.seq) },
    };
    ranked.set(entry, hit);
    return hit;
  };
  const all = best.sorted().map(({ entry }) => hitOf(entry));
  const leaders = all.slice(0, LOOKED_AT);
  if (query.words.length > 1) creditVerbatim(leaders, search);
  if (clauses.length > 1) {
    const clauseOf = clausesByTerm(clauses);
    for (const hit of leaders) hit.points.pairs = pairPoints(hit, search, clauseOf);
    const borrowers = leaders.flatMap((hit) => lend(hit, search, hitOf));
    const isSubject = subjectTest(search);
    for (const hit of new Set([...leaders, ...borrowers]))
      if (isSubject(hit.entry)) hit.factors.subject += SUBJECT;
  }
  for (const hit of ranked.values()) {
    const { terms, pairs, verbatim, neighbours } = hit.points;
    const { subject, length, salience } = hit.factors;
    hit.score = (terms + pairs + verbatim + neighbours) * subject * length * salience;
  }
  return [...ranked.values()].sort(compareScored).slice(0, count);
}

/** Most notes are passed over by a bound on their score. */
function offerEach(notes: Int32Array, matches: Matches, best: Best, scoreOf: (seq: number) => number): void {
  const { scores, columns, view } = matches;
  const { flags, lastMet } = columns;
  const fadedBefore = columns.fadedBefore(view.now);
  let { floor } = best;
  // From the end, where the newest mostly are, so that the floor rises early.
  for (let i = notes.length - 1; i >= 0; i--) {
    const seq = notes[i];
    if (scores[seq] * (1 + NUDGE) < floor) continue;
    if (scores[seq] < floor && flags[seq] & AGES && lastMet[seq] < fadedBefore) continue;
    best.offer(seq, scoreOf(seq));
    floor = best.floor;
  }
}

/** For what terms cannot tell: that the query's stop words are there too, or that it is the whole note. */
function creditVerbatim(hits: Ranked[], { matches, clauses, query }: WordSearch): void {
  const { masks, index } = matches;
  const whole = new Phrase(query.text);
  const hasStopWords = query.words.some(({ isTelling }) => !isTelling);
  const everyWord = clauses.reduce(
    (bits, { bit, role }) => (role === "date" || role === "near" ? bits : bits | bit),
    0,
  );
  const length = query.words.length;
  for (const { entry, points } of hits) {
    if ((masks[entry.seq] & everyWord) !== everyWord) continue;
    if ((hasStopWords || index.lengths[entry.seq] === length) && whole.isIn(entry.text))
      points.verbatim = VERBATIM * points.terms;
  }
}

/** Pairs are words that follow each other in the query and, stop words aside, in the note, in either order. */
function pairPoints(hit: Ranked, { matches, clauses }: WordSearch, clauseOf: Map<number, number>): number {
  const mask = matches.masks[hit.entry.seq];
  if ((mask & (mask >> 1)) === 0) return 0;
  let [before, paired] = [-2, 0];
  for (const term of tellingTerms(hit.entry, matches)) {
    const at = clauseOf.get(term) ?? -2;
    if (at >= 0 && Math.abs(at - before) === 1) paired |= clauses[at].bit | clauses[before].bit;
    before = at;
  }
  return (PAIR * hit.points.terms * weightOf(clauses, paired)) / weightOf(clauses, mask);
}

/**
 * Whether a note opens with a name that a question asks about. A note mostly starts with whom it is about, and a
 * name that many notes hold has little weight as a term.
 */
export function subjectTest({ matches, clauses, query }: WordSearch): (entry: Entry) => boolean {
  if (!query.isSentence || clauses.length < 2) return () => false;
  const clauseOf = clausesByTerm(clauses);
  return (entry) => {
    const at = clauseOf.get(tellingTerms(entry, matches)[0]);
    return at !== undefined && /^\p{Lu}/u.test(clauses[at].said);
  };
}

/**
 * An answer often leaves out what the note before it asked. So a note lends the terms that its neighbours from
 * the same chat or file lack, if they match anything at all. Gives those that borrowed.
 */
function lend({ entry, points }: Ranked, search: WordSearch, hitOf: (entry: Entry) => Ranked): Ranked[] {
  const { matches, clauses, filter } = search;
  const { view, masks } = matches;
  const { project, origin } = entry.attributes;
  if (!origin) return [];
  const notes = listedNotes(view.state, project);
  const at = notes.positionOf(entry);
  const perWeight = (points.terms + points.pairs) / weightOf(clauses, masks[entry.seq]);
  return LENT.flatMap(([step, share]) => {
    const other = at + step >= 0 && at + step < notes.length ? notes.at(at + step) : undefined;
    if (other?.attributes.origin !== origin || !filter.passes(other.seq)) return [];
    const lent = share * perWeight * weightOf(clauses, masks[entry.seq] & ~masks[other.seq]);
    if (lent === 0) return [];
    const hit = hitOf(other);
    hit.points.neighbours = Math.max(hit.points.neighbours, lent) + Math.min(hit.points.neighbours, lent) / 2;
    return hit;
  });
}

function tellingTerms({ text }: Entry, { index: { vocabulary } }: Matches): number[] {
  return vocabulary.read(text).filter((term) => !vocabulary.isStopTerm(term));
}

function clausesByTerm(clauses: Clause[]): Map<number, number> {
  const clauseOf = new Map<number, number>();
  for (const [at, { ways }] of clauses.entries())
    for (const { terms = [] } of ways)
      for (const term of terms) if (!clauseOf.has(term)) clauseOf.set(term, at);
  return clauseOf;
}

function weightOf(clauses: Clause[], mask: number): number {
  let sum = 0;
  for (const { bit, rarity } of clauses) if (mask & bit) sum += rarity;
  return sum;
}
