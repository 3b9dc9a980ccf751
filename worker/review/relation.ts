/** Whether a later statement says an earlier one again, or makes it untrue. */
import { differInCode } from "../language/code-case.ts";
import { changesIt, denies, endsIt, isAboutAnother, isNewRecord, refillsSlot } from "./changes.ts";
import { LIGHT_WORDS, LIKINGS, OPPOSITES } from "./lexicon.ts";
import { within, without } from "./overlap.ts";
import { phraseAt, type Statement } from "./statement.ts";
import type { Token } from "./words.ts";

export type Relation = "repeats" | "replaces";

export interface Verdict {
  relation: Relation;
  /** From 0 to 1. It orders suggestions, and is no probability. */
  strength: number;
}

/** The share of the longer statement's terms that a repeat holds. */
const REPEAT_SHARE = 0.8;
const RANKING = /\b(?:over|than|from|to|before|after|instead|rather|not)\b/;

export function relationOf(earlier: Statement, later: Statement): Verdict | undefined {
  const verdict = verdictOn(earlier, later);
  return verdict?.relation === "repeats" && differInCode(earlier.text, later.text) ? replaces(0.7) : verdict;
}

function verdictOn(earlier: Statement, later: Statement): Verdict | undefined {
  if (earlier.asks !== later.asks) return undefined;
  if (earlier.letters !== "" && earlier.letters === later.letters) return repeats(1);
  if (earlier.terms.length === 0 || later.terms.length === 0) return undefined;
  const [gone, come] = [without(earlier.terms, later.terms), without(later.terms, earlier.terms)];
  if (gone.length === 0 && come.length === 0) return ofSameTerms(earlier, later);
  if (earlier.task) return later.event && gone.length === 0 ? replaces(0.6) : undefined;
  if (earlier.event || later.task || later.adds || later.asks) return undefined;
  if (isNewRecord(earlier, later, gone, come)) return replaces(0.8);
  if (later.event) return undefined;
  // Two things can both be over.
  if (earlier.tokens[0].role === "end" && later.tokens[0].role === "end") return undefined;
  if (denies(earlier, later)) return replaces(0.9);
  if (later.changed && !isAboutAnother(earlier, later)) {
    if (endsIt(earlier, later)) return replaces(0.9);
    if (changesIt(earlier, later, gone, come)) return replaces(0.8);
  }
  if (earlier.negated !== later.negated) return undefined;
  const extra = [...gone, ...come];
  const isOneSided = gone.length === 0 || come.length === 0;
  if (isOneSided || extra.every(({ key }) => LIKINGS.includes(key))) {
    const telling = isOneSided ? extra.filter(({ key }) => !LIGHT_WORDS.includes(key)) : [];
    return ofNearlySameTerms(earlier, later, telling);
  }
  return !later.negated && refillsSlot(earlier, later, gone, come) ? replaces(0.7) : undefined;
}

function repeats(strength: number): Verdict {
  return { relation: "repeats", strength };
}

function replaces(strength: number): Verdict {
  return { relation: "replaces", strength };
}

/** One holds a few terms more than the other. */
function ofNearlySameTerms(earlier: Statement, later: Statement, extra: Token[]): Verdict | undefined {
  const share = 1 - extra.length / Math.max(earlier.terms.length, later.terms.length);
  // "The limit" and "the staging limit" are two things.
  const narrows = within(extra, [...earlier.subject, ...later.subject]).length > 0;
  if (share < REPEAT_SHARE || narrows || extra.some(({ type }) => type) || later.changed) return undefined;
  return oppositeIn(earlier, later) || isReranked(earlier, later) ? undefined : repeats(share - 0.2);
}

function ofSameTerms(earlier: Statement, later: Statement): Verdict | undefined {
  const [was, is] = [earlier, later].map(({ tokens }) => tokens.map(({ plain }) => plain).join(" "));
  if (earlier.task !== later.task) return earlier.task && later.event ? replaces(0.6) : undefined;
  if (was === is) return repeats(1);
  if (earlier.negated !== later.negated) return earlier.event ? undefined : replaces(1);
  const opposite = oppositeIn(earlier, later);
  if (opposite) return opposite.excludes && !earlier.event ? replaces(0.7) : undefined;
  if (keysOf(earlier.terms) !== keysOf(later.terms)) {
    const numbers = ({ terms }: Statement): string => keysOf(terms.filter(({ key }) => /^\d/.test(key)));
    if (isReranked(earlier, later) || numbers(earlier) !== numbers(later))
      return earlier.event ? undefined : replaces(0.7);
    if (swapsRoles(earlier, later)) return undefined;
  }
  const spelt = ({ terms }: Statement): string => terms.map(({ plain }) => plain).join();
  const isPast = ({ tokens }: Statement): boolean => tokens.some(({ role }) => role === "past");
  const tenseDiffers =
    earlier.event !== later.event && (spelt(earlier) !== spelt(later) || isPast(earlier) || isPast(later));
  return tenseDiffers ? undefined : repeats(0.9);
}

/** A small word that one has where the other has its opposite. */
function oppositeIn(earlier: Statement, later: Statement): (typeof OPPOSITES)[number] | undefined {
  const side = ({ tokens }: Statement, words: string[]): string[] =>
    words.filter((word) => tokens.some(({ plain }) => plain === word));
  return OPPOSITES.find(({ words }) => {
    const [was, is] = [side(earlier, words), side(later, words)];
    return was.length === 1 && is.length === 1 && was[0] !== is[0];
  });
}

/** "A over B" against "B over A". */
function isReranked(earlier: Statement, later: Statement): boolean {
  const [was, is] = [earlier, later].map(({ tokens }) =>
    keysOf(
      tokens.flatMap(({ plain }, at) => (RANKING.test(plain) ? phraseAt(tokens, at + 1).slice(0, 1) : [])),
    ),
  );
  return was !== "" && is !== "" && was !== is;
}

/** "A manages B" against "B manages A", but neither "B is managed by A" nor "B is A". */
function swapsRoles(earlier: Statement, later: Statement): boolean {
  const isPassive = ({ tokens }: Statement): boolean => tokens.some(({ plain }) => plain === "by");
  if (isPassive(earlier) !== isPassive(later) || earlier.verb?.role === "link") return false;
  if (earlier.subject.length > 0) return without(earlier.subject, later.value).length === 0;
  const moved = earlier.terms.filter(({ key }, at) => key !== later.terms[at]?.key);
  return moved.length === 2 && moved[0] === earlier.terms[0] && moved[1] !== earlier.terms[1];
}

function keysOf(terms: Token[]): string {
  return terms.map(({ key }) => key).join(" ");
}
