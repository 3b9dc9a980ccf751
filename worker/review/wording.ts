/** A text as a row of words that can be compared with another's. */
import { MONTHS, WEEKDAYS } from "../language/dates.ts";
import { isStopWord, termOf } from "../language/terms.ts";
import { findWords, fold, isUnspaced } from "../language/words.ts";

export interface Word {
  spelling: string;
  /** Equal for two forms of one word. */
  key: string;
  /** A `small` word says nothing by itself. An `amount` is a number, a currency, a month or a weekday. */
  kind: "small" | "amount" | "name" | "plain";
}

const NUMBERS = "zero one two three four five six seven eight nine ten eleven twelve".split(" ");
const UNITS: Record<string, string> = { s: "second", m: "minut", h: "hour" };
const DENIAL = /n['’]t\b|\b(?:can['’]t|cannot|never|no longer|no|without|stopped|quit)\b/gi;
/** A note says the same without them. */
const IMPLIED =
  /^(?:the|an?|i|we|my|our|user|s|do|does|gets?|please|always|ever|every|really|still|currently)$/;
/** What stands between a subject and its value. Each has the key "is". */
const LINK = /^(?:[:=—是は]|is|are|am|m|ist|es|est)$/;
/** A number in one piece, and the signs that mean something. */
const NO_WORD = /((?:(?<!\S)-)?\d+(?:[.,:]\d+)*|[:=—%<>$€£¥])/;

export function wordsOf(text: string): Word[] {
  const spellings = text
    .normalize("NFKC")
    .replace(DENIAL, " not")
    .replace(/(?<=\d)(?:st|nd|rd|th)\b/g, "")
    .replace(
      /\b(\d\d?)(:\d\d)? ?([ap])\.?m\b/gi,
      (_, hour, minutes = "", half) => `${(hour % 12) + (/p/i.test(half) ? 12 : 0)}${minutes}`,
    )
    .split(NO_WORD)
    .flatMap((part, at) => (at % 2 ? part : findWords(part).map(({ spelling }) => spelling)))
    .flatMap((spelling) => (isUnspaced(spelling) ? [...spelling] : spelling));
  const hasNames = text !== text.toUpperCase();
  return spellings.flatMap((spelling, at): Word | [] => {
    const word = fold(spelling);
    const isUnit = /\d/.test(spellings[at - 1] ?? "");
    if (isUnit && /^(?:s|secs?|mins?|h)$/.test(word)) return { spelling, key: UNITS[word[0]], kind: "plain" };
    const isName = hasNames && at > 0 && /\p{Lu}/u.test(spelling) && word !== "i";
    if (IMPLIED.test(word) && !(isName && word === "a")) return [];
    if (LINK.test(word)) return { spelling, key: "is", kind: "small" };
    if (NUMBERS.includes(word)) return { spelling, key: String(NUMBERS.indexOf(word)), kind: "amount" };
    if (/[\d$€£¥]/.test(word))
      return { spelling, key: word.replace(/^0(?=\d:)|:00$|,(?=\d{3})/g, ""), kind: "amount" };
    if (word === "not") return { spelling, key: word, kind: "plain" };
    const key = termOf(americanOf(word));
    if ([...MONTHS, ...WEEKDAYS].includes(word.replace(/s$/, ""))) return { spelling, key, kind: "amount" };
    return {
      spelling,
      key,
      kind:
        isStopWord(word) && !/^(?:a|might|could|only|off)$/.test(word) ? "small" : isName ? "name" : "plain",
    };
  });
}

function americanOf(word: string): string {
  return word
    .replace(/(?<=...)our/, "or")
    .replace(/(?<=...[iy])s(?=e|ing|ation)/, "z")
    .replace(/(?<=..)tre\b/, "ter");
}

export function isTerm({ kind }: Word): boolean {
  return kind !== "small";
}

export function without(words: Word[], others: Word[]): Word[] {
  return words.filter(({ key }) => !others.some((other) => other.key === key));
}
