/** Whether a later text says an earlier one again or makes it untrue, by the words in which the two differ. */
import { differInCode } from "../language/code-case.ts";
import { MONTHS, WEEKDAYS } from "../language/dates.ts";
import { PLAIN_FORMS } from "../language/english.ts";
import { proposeShelf } from "../language/proposed-shelf.ts";
import { isStopWord, termOf } from "../language/terms.ts";
import { findWords, fold, isUnspaced } from "../language/words.ts";

export type Relation = "repeats" | "replaces";

interface Word {
  spelling: string;
  /** Equal for two forms of one word. */
  key: string;
  /** A `small` word says nothing by itself. An `amount` is a number, a currency, a month or a weekday. */
  kind: "small" | "amount" | "name" | "plain";
}

/** In characters. A longer note is no single statement. */
export const LONGEST_STATEMENT = 400;
const MOST_WORDS_OF_VALUE = 3;
const NUMBERS = "zero one two three four five six seven eight nine ten eleven twelve".split(" ");
const DENIAL = /n['’]t\b|\b(?:can['’]t|cannot|never|no longer|no|without|stopped|quit)\b/gi;
const SETS_ASIDE = /\b(?:instead of|rather than|(?:mov|switch|chang|migrat)\w+ .*\bfrom(?= .+ to ))(.+)/i;
/** A note says the same without them. */
const IMPLIED =
  /^(?:the|an?|i|we|my|our|user|s|do|does|gets?|please|always|ever|every|still|currently|now|new)$/;
/** What stands between a subject and its value. */
const LINK = /^(?:[:=—是は]|is|are|am|ist|es|est)$/;
/** A number in one piece, and the signs that mean something. */
const NO_WORD = /((?:(?<!\S)-)?\d+(?:[.,:]\d+)*|[:=—%<>$€£¥])/;

export function relationOf(earlier: string, later: string): Relation | undefined {
  if (earlier === later) return "repeats";
  const [was, is] = [wordsOf(earlier), wordsOf(later)];
  if (/[?？]\s*$/.test(earlier) !== /[?？]\s*$/.test(later) || !was.some(isTerm)) return undefined;
  if (saySame(was, is)) return differInCode(earlier, later) ? "replaces" : "repeats";
  const changes =
    hasNewValue(was, is) || hasNewAmount(was, is) || denies(was, is) || setsAside(was, is, later);
  const lasts = !tellsOfEvent(earlier) && proposeShelf(earlier).shelf !== "state";
  return changes && lasts && earlier.length <= LONGEST_STATEMENT ? "replaces" : undefined;
}

/** What happened stays true, whatever happens next. */
export function tellsOfEvent(text: string): boolean {
  const { kind } = proposeShelf(text);
  const isPast = PLAIN_FORMS.has(text.toLowerCase().split(" ", 1)[0]) || /\b(?:was|were)\b/.test(text);
  return kind === "action" || kind === "error" || isPast;
}

/** Small words may be left out, but not exchanged. Where three words come in the opposite order, A no longer owes B. */
function saySame(was: Word[], is: Word[]): boolean {
  const letters = (words: Word[]): string =>
    words
      .map(({ spelling, key, kind }) => (kind === "amount" ? ` ${key} ` : key === "is" ? "" : fold(spelling)))
      .join("");
  if (letters(was) === letters(is)) return true;
  const [gone, come] = [without(was, is), without(is, was)];
  if ((gone.length > 0 && come.length > 0) || [...gone, ...come].some(isTerm)) return false;
  const places = [...new Set(was.map(({ key }) => key))]
    .filter((key) => key !== "is" && key !== "_and")
    .map((key) => is.findIndex((word) => word.key === key))
    .filter((place) => place >= 0);
  const isBetween = (place: number, at: number): boolean =>
    Math.max(...places.slice(0, at)) > place && Math.min(...places.slice(at)) < place;
  return keysOf(was.filter(isNumber)) === keysOf(is.filter(isNumber)) && !places.some(isBetween);
}

/** The same sentence but for one stretch, in a place that holds one answer at a time. */
function hasNewValue(was: Word[], is: Word[]): boolean {
  const start = was.findIndex(({ key }, at) => key !== is[at]?.key);
  const end = was.toReversed().findIndex(({ key }, at) => key !== is.at(-1 - at)?.key);
  const values = [was, is].map((words) => words.slice(start, words.length - end));
  const subject = was.slice(0, Math.max(0, start)).filter(isTerm).length;
  if (subject === 0 || values.some(({ length }) => length === 0 || length > MOST_WORDS_OF_VALUE))
    return false;
  const isOneWord = values.every(({ length }) => length === 1);
  const areNames = values.flat().every(({ kind }) => kind === "name");
  const { key, kind } = was[start - 1];
  if (key === "is") return areNames || (isOneWord && subject > 1);
  // "Lives in Porto" and "tabs for indentation", but not "speaks Polish": a verb's own object is one of many.
  if (kind === "small") return areNames && (subject > 1 || key === "_in" || key === "_at");
  return isOneWord && subject === 1 && was[start + 1]?.key === "_for";
}

/** Other amounts after the same subject. In "Room 101 has a projector", the number says which. */
function hasNewAmount(was: Word[], is: Word[]): boolean {
  const [gone, come] = [without(was, is), without(is, was)].map((words) => words.filter(isTerm));
  const at = was.indexOf(gone[0]);
  if (gone[0]?.kind !== "amount" || !come.some(isAmount) || was.findIndex(isTerm) === at) return false;
  if ((at === 1 && was.length > 3) || was.findIndex(({ key }) => key === "is") > at) return false;
  const isUnitIn = (words: Word[], word: Word): boolean => /\d/.test(words[words.indexOf(word) - 1]?.key);
  const lost = gone.filter((word) => !isAmount(word) && !isUnitIn(was, word)).length;
  const won = come.filter((word) => !isAmount(word) && !isUnitIn(is, word)).length;
  // "Moved to 14:00" may bring its verb.
  return lost + won === 0 || (lost <= 1 && won <= 1 && keysOf(without(is, was)).includes("_to"));
}

/** The later text says "not" of most of what the earlier says, and nothing else. */
function denies(was: Word[], is: Word[]): boolean {
  const denied = is.filter((word) => isTerm(word) && word.key !== "not");
  const isMost = 2 * denied.length >= was.filter(isTerm).length;
  return keysOf(without(is, was).filter(isTerm)) === "not" && isMost;
}

/** "B instead of A" and "moved from A to B", where the earlier text has A, on the same subject. */
function setsAside(was: Word[], is: Word[], later: string): boolean {
  const old = wordsOf(SETS_ASIDE.exec(later)?.[1] ?? "").find(isTerm);
  const [gone, come] = [without(was, is), without(is, was)].map((words) => words.filter(isTerm).length);
  return !!old && without([old], was).length === 0 && gone <= 1 && come > 1 && come <= MOST_WORDS_OF_VALUE;
}

function wordsOf(text: string): Word[] {
  const spellings = text
    .normalize("NFKC")
    .replace(DENIAL, " not")
    .replace(/(?<=\d)(?:st|nd|rd|th)\b/g, "")
    .replace(
      /\b(\d\d?)(:\d\d)? ?([ap])\.?m\b/gi,
      (_, hour, rest = "", half) => `${(hour % 12) + (/p/i.test(half) ? 12 : 0)}${rest}`,
    )
    .split(NO_WORD)
    .flatMap((part, at) => (at % 2 ? part : findWords(part).map(({ spelling }) => spelling)))
    .flatMap((spelling) => (isUnspaced(spelling) ? [...spelling] : spelling));
  return spellings.flatMap((spelling, at): Word | [] => {
    const number = NUMBERS.indexOf(fold(spelling));
    const word = number < 0 ? fold(spelling) : String(number);
    if (IMPLIED.test(word) && !(spelling === "A" && at > 0)) return [];
    if (LINK.test(word)) return { spelling, key: "is", kind: "small" };
    if (/[\d$€£¥]/.test(word) || [...MONTHS, ...WEEKDAYS].includes(word.replace(/s$/, "")))
      return { spelling, key: word.replace(/^0(?=\d:)|:00$|,(?=\d{3})|s$/g, ""), kind: "amount" };
    if (/^(?:not|a|might|could|only|off)$/.test(word)) return { spelling, key: word, kind: "plain" };
    const isName = at > 0 && /\p{Lu}/u.test(spelling) && text !== text.toUpperCase();
    return { spelling, key: termOf(word), kind: isStopWord(word) ? "small" : isName ? "name" : "plain" };
  });
}

function without(words: Word[], others: Word[]): Word[] {
  return words.filter(({ key }) => !others.some((other) => other.key === key));
}

const isTerm = ({ kind }: Word): boolean => kind !== "small";
const isAmount = ({ kind }: Word): boolean => kind === "amount";
const isNumber = ({ key }: Word): boolean => /\d/.test(key);
const keysOf = (words: Word[]): string => words.map(({ key }) => key).join(" ");
