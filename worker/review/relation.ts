/** Whether a later text says an earlier one again or makes it untrue, by the words in which the two differ. */
import { differInCode } from "../language/code-case.ts";
import { PLAIN_FORMS } from "../language/english.ts";
import { proposeShelf } from "../language/proposed-shelf.ts";
import { isTerm, type Word, without, wordsOf } from "./wording.ts";

export type Relation = "repeats" | "replaces";

/** In characters. A longer note is no single statement. */
export const LONGEST_STATEMENT = 400;
const MOST_WORDS_OF_VALUE = 3;
const SETS_ASIDE = /\b(?:instead of|rather than|(?:mov|switch|chang|migrat)\w+ .*\bfrom(?= .+ to ))(.+)/i;

export function relationOf(earlier: string, later: string): Relation | undefined {
  if (earlier === later) return "repeats";
  const asks = (text: string): boolean => /[?？]\s*$/.test(text);
  if (asks(earlier) !== asks(later)) return undefined;
  const [was, is] = [wordsOf(earlier), wordsOf(later)];
  if (!was.some(isTerm) || !is.some(isTerm)) return undefined;
  if (saySame(was, is)) return differInCode(earlier, later) ? "replaces" : "repeats";
  if (Math.max(earlier.length, later.length) > LONGEST_STATEMENT) return undefined;
  const changes =
    hasNewValue(was, is) || hasNewAmount(was, is) || denies(was, is) || setsAside(was, is, later);
  return changes && !tellsOfEvent(earlier) && proposeShelf(earlier).shelf !== "state"
    ? "replaces"
    : undefined;
}

/** What happened stays true, whatever happens next. */
export function tellsOfEvent(text: string): boolean {
  const { kind } = proposeShelf(text);
  const isPast = PLAIN_FORMS.has(text.toLowerCase().split(" ", 1)[0]) || /\b(?:was|were)\b/.test(text);
  return kind === "action" || kind === "error" || isPast;
}

function saySame(was: Word[], is: Word[]): boolean {
  const [letters, otherLetters] = [was, is].map((words) =>
    words
      .filter(({ key }) => key !== "is")
      .map(({ spelling, key, kind }) => (kind === "amount" ? ` ${key} ` : spelling.toLowerCase()))
      .join(""),
  );
  if (letters === otherLetters) return true;
  const [gone, come] = [without(was, is), without(is, was)];
  // A small word may be left out, but not exchanged: "before" is not "after", nor "was" "is".
  const isExchanged =
    gone.length > 0 && come.length > 0 && !/^(?:is _ha\w+|_ha\w+ is)$/.test(keysOf([...gone, ...come]));
  if (isExchanged || [...gone, ...come].some(isTerm)) return false;
  const amounts = (words: Word[]): string => keysOf(words.filter(({ key }) => /\d/.test(key)));
  return amounts(was) === amounts(is) && !swapsRoles(was, is);
}

/** "A owes B" against "B owes A": some three words come in the opposite order. */
function swapsRoles(was: Word[], is: Word[]): boolean {
  const places = [...new Set(was.map(({ key }) => key))]
    .filter((key) => key !== "is" && key !== "_and")
    .map((key) => is.findIndex((word) => word.key === key))
    .filter((place) => place >= 0);
  return places.some(
    (place, at) =>
      places.slice(0, at).some((before) => before > place) && places.slice(at).some((after) => after < place),
  );
}

/** The same sentence but for one stretch, in a place that holds one answer at a time. */
function hasNewValue(was: Word[], is: Word[]): boolean {
  const [start, end] = [sharedStart(was, is), sharedStart(was.toReversed(), is.toReversed())];
  const values = [was, is].map((words) => words.slice(start, words.length - end));
  if (values.some(({ length }) => length === 0 || length > MOST_WORDS_OF_VALUE)) return false;
  const [before, after] = [was.slice(0, start), was.slice(was.length - end)];
  const subject = before.filter(isTerm).length;
  if (subject === 0) return false;
  const isOneWord = values.every(({ length }) => length === 1);
  const areNames = values.every(([{ kind }]) => kind === "name") && !values.flat().some(isPlain);
  const { key, kind } = before[start - 1];
  if (key === "is") return areNames || (isOneWord && subject > 1);
  // "Lives in Porto", but not "speaks Polish": a verb's own object is one of many.
  if (kind === "small") return areNames && (subject > 1 || key === "_in" || key === "_at");
  // "Tabs for indentation": the purpose is the same.
  return isOneWord && subject === 1 && after[0]?.key === "_for";
}

/** Other amounts, with the same words around them, or after a "to" or "now" that tells of the change. */
function hasNewAmount(was: Word[], is: Word[]): boolean {
  const [gone, come] = [without(was, is).filter(isTerm), without(is, was).filter(isTerm)];
  if (!gone.some(isAmount) || !come.some(isAmount)) return false;
  const subject = was.slice(0, was.indexOf(gone.find(isAmount) as Word));
  const kept = without(subject, gone).filter(isTerm);
  // In "Room 101 has a projector" and "Weight on 1 May: 80 kg", the number says which.
  const isLabel =
    (subject.length === 1 && was.length > 3) || was.findIndex(({ key }) => key === "is") > subject.length;
  if (kept.length === 0 || kept[0] !== was.find(isTerm) || isLabel) return false;
  const [lost, won] = [wordingIn(gone, was), wordingIn(come, is)];
  const tellsOfChange = without(is, was).some(({ key }) => /^(?:_to|now|new)$/.test(key));
  return tellsOfChange ? lost <= 1 && won <= 1 : lost + won === 0;
}

/** How many of these words are neither an amount nor its unit. */
function wordingIn(some: Word[], all: Word[]): number {
  return some.filter((word) => !isAmount(word) && !/\d/.test(all[all.indexOf(word) - 1]?.key)).length;
}

/** One says "not" of most of what the other says, and nothing else. */
function denies(was: Word[], is: Word[]): boolean {
  const [no, yes] = is.some(isNot) ? [is, was] : [was, is];
  const denied = no.filter((word) => isTerm(word) && !isNot(word));
  const isMost =
    2 * denied.length >= yes.filter(isTerm).length && (no === is || !without(yes, no).some(isTerm));
  return no.some(isNot) && !yes.some(isNot) && isMost && without(denied, yes).length === 0;
}

/** "B instead of A" and "moved from A to B", where the earlier text has A, on the same subject. */
function setsAside(was: Word[], is: Word[], later: string): boolean {
  const old = wordsOf(SETS_ASIDE.exec(later)?.[1] ?? "").find(isTerm);
  if (!old || without([old], was).length > 0 || was.some(isNot)) return false;
  const [gone, come] = [without(was, is).filter(isTerm), without(is, was).filter(isTerm)];
  return gone.length <= 1 && come.length > 1 && come.length <= MOST_WORDS_OF_VALUE;
}

function sharedStart(one: Word[], other: Word[]): number {
  const first = one.findIndex(({ key }, at) => key !== other[at]?.key);
  return first < 0 ? one.length : first;
}

const keysOf = (words: Word[]): string => words.map(({ key }) => key).join(" ");
const isAmount = ({ kind }: Word): boolean => kind === "amount";
const isPlain = ({ kind }: Word): boolean => kind === "plain";
const isNot = ({ key }: Word): boolean => key === "not";
