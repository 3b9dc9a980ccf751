/** The query language. docs/reference/search.md describes it. */

import { findDates, recurs, type Span } from "../../language/dates.ts";
import { tellingAmong } from "../../language/function-words.ts";
import { findWords, fold, foldedWords } from "../../language/words.ts";
import { KINDS, type Kind, SHELVES, type Shelf } from "../../log/format/records.ts";
import { invalid } from "../../refusal.ts";

const MAX_QUERY = 4000;

/** Several values of one filter widen it; different filters narrow each other. */
export interface Filters {
  /** Names as typed; "-" for the notes without a project. */
  projects: string[];
  shelves: Shelf[];
  kinds: Kind[];
  days?: Span;
}

export interface QueryWord {
  spelling: string;
  folded: string;
  /** It is no stop word. */
  isTelling: boolean;
}

export interface Query {
  pattern?: RegExp;
  words: QueryWord[];
  phrases: string[];
  /** Words that signs join, such as 10.0.1.2, ADR-0005 or a path. Their parts are among `words`. */
  joined: string[];
  dates: { said: string; span: Span }[];
  filters: Filters;
  include: (typeof INCLUDES)[number][];
  /** All that stands outside filters and quotes. */
  text: string;
  /** A question or a sentence, not a few keywords. */
  isSentence: boolean;
  /** The last word may be half typed. */
  isOpen: boolean;
}

const INCLUDES = ["struck", "forgotten"] as const;
/** What the screens call the shelves. */
const ON_SCREEN: Record<string, string> = { journal: "event", state: "task" };
const FILTER = `(project|shelf|kind|on|after|before|since|until|include):(?:["“]([^"”]*)["”]?|(\\S*))`;
const FILTER_OR_PHRASE = new RegExp(`(?<!\\S)${FILTER}|(?<!\\d)["“„]([^"“”]*)(["“”]|$)`, "gi");
const FILTER_FIRST = new RegExp(`^${FILTER}\\s+`, "i");
const FILTER_LAST = new RegExp(`\\s${FILTER}$`, "i");
const PATTERN = /^\/(.+)\/(?:g?i?|ig)$/s;
/** Anything but spaces and ASCII's signs. */
const LETTER = "[^\\s!-/:-@[-`{-~]";
const JOINED = new RegExp(`(?<!${LETTER})${LETTER}+(?:(?:[-_./\\\\:@#]+|(?<=\\d),(?=\\d))${LETTER}+)+`, "g");
const ALL_DAYS: Span = { from: 0, to: 99_991_231 };

/** `today` is the asker's day. Throws InvalidInput for a broken pattern or filter. */
export function parseQuery(typed: string, today: string): Query {
  if (typed.length > MAX_QUERY)
    throw invalid(`The query is longer than ${MAX_QUERY} characters. Shorten it.`);
  const query: Query = {
    words: [],
    phrases: [],
    joined: [],
    dates: [],
    filters: { projects: [], shelves: [], kinds: [] },
    include: [],
    text: "",
    isSentence: false,
    isOpen: false,
  };
  const { source, rest } = splitPattern(typed.normalize("NFC"));
  if (source !== undefined) query.pattern = compile(source);
  const text = rest.replace(FILTER_OR_PHRASE, (_, name, quoted, bare, phrase, closed) => {
    if (name) addFilter(query, name.toLowerCase(), quoted ?? bare, today);
    else if (!closed) return ` ${phrase}`;
    else if (phrase.trim() !== "") query.phrases.push(phrase.trim());
    return " ";
  });
  const dates = findDates(text, today);
  const isInDate = (start: number): boolean => dates.some((date) => date.start <= start && start < date.end);
  const words = findWords(text).filter(({ start }) => !isInDate(start));
  const all = foldedWords(text);
  query.text = text.trim();
  if (all.length === 0 && query.text.length > 1) query.phrases.push(query.text);
  const isTelling = tellingAmong(all);
  query.words = words.map(({ spelling }) => ({
    spelling,
    folded: fold(spelling),
    isTelling: isTelling(fold(spelling)),
  }));
  query.joined = [...new Set(text.match(JOINED))].filter(
    (said) => !dates.some(({ start, end }) => text.slice(start, end).includes(said)),
  );
  query.dates = dates.map(({ span, start, end }) => ({ span, said: text.slice(start, end) }));
  query.isSentence =
    all.length >= 4 && (all.filter((word) => !isTelling(word)).length >= 2 || /[?？]$/.test(query.text));
  query.isOpen = words.length > 0 && query.text.endsWith(words[words.length - 1].spelling);
  return query;
}

export function hasFilters({ projects, shelves, kinds, days }: Filters): boolean {
  return projects.length + shelves.length + kinds.length > 0 || days !== undefined;
}

/** A number, an id, a path or an identifier: something that is only itself, however near another may seem. */
export function isLiteral(said: string): boolean {
  return /[\d_./\\@#]|[a-z][A-Z]/.test(said) && !/\s/.test(said);
}

/** Filters may stand before and after a pattern. */
function splitPattern(typed: string): { source?: string; rest: string } {
  let [middle, rest] = [typed.trim(), ""];
  while (middle.includes("/")) {
    const source = PATTERN.exec(middle)?.[1];
    if (source !== undefined) return { source, rest };
    const filter = FILTER_FIRST.exec(middle) ?? FILTER_LAST.exec(middle);
    if (!filter) break;
    rest += ` ${filter[0]}`;
    middle = (filter.index === 0 ? middle.slice(filter[0].length) : middle.slice(0, filter.index)).trim();
  }
  return { rest: typed };
}

/** Unicode mode is slower and refuses escapes such as `\-`, so it is used only where the pattern needs it. */
function compile(source: string): RegExp {
  try {
    return new RegExp(source, /\\[pPu]\{|[\u{10000}-\u{10ffff}]/u.test(source) ? "iu" : "i");
  } catch (error) {
    const cause = (error as Error).message.split(": ").at(-1)?.toLowerCase();
    throw invalid(
      `This is not a valid regular expression: ${cause}. Mend the pattern, or leave out the slashes to search for its words.`,
    );
  }
}

function addFilter({ filters, include }: Query, name: string, value: string, today: string): void {
  if (value === "") return;
  if (name === "project") filters.projects.push(value);
  else if (name === "shelf") filters.shelves.push(...chosen(name, value, SHELVES, ON_SCREEN));
  else if (name === "kind") filters.kinds.push(...chosen(name, value, KINDS));
  else if (name === "include") include.push(...chosen(name, value, INCLUDES));
  else {
    const { from, to } = spanOf(name, value, today);
    const days = filters.days ?? ALL_DAYS;
    const first = { on: from, since: from, after: to + 1 }[name] ?? days.from;
    const last = { on: to, until: to, before: from - 1 }[name] ?? days.to;
    filters.days = { from: Math.max(days.from, first), to: Math.min(days.to, last) };
  }
}

/** The start of a value is enough, so that results keep up with typing, and so is its plural. */
function chosen<T extends string>(
  name: string,
  values: string,
  known: readonly T[],
  also: Record<string, string> = {},
): T[] {
  return values
    .toLowerCase()
    .split(",")
    .filter(Boolean)
    .flatMap((value) => {
      const found = known.filter((each) =>
        [each, also[each] ?? each].some((word) => `${word}s`.startsWith(value)),
      );
      if (found.length > 0) return found;
      throw invalid(
        `“${name}:” takes ${known.join(", ")}, not “${value}”. Choose one, or put it all in quotes to search for the words.`,
      );
    });
}

function spanOf(name: string, value: string, today: string): Span {
  const [date] = findDates(value, today);
  if (date?.start === 0 && date.end === value.length && !recurs(date.span)) return date.span;
  throw invalid(
    `“${value}” is no date. Write ${name}:2026-03-09, ${name}:2026-03, ${name}:2026 or ${name}:"last week".`,
  );
}
