/** Days, months and years as people write them in English: "last March", "13 October 2023", "2026-03". */
import { DAY } from "./time.ts";

/** Both ends count. A day is a number such as 20260309; without a year (309) the span recurs every year. */
export interface Span {
  from: number;
  to: number;
}

export interface FoundDate {
  span: Span;
  start: number;
  end: number;
}

export const MONTHS =
  "january february march april may june july august september october november december".split(" ");
export const WEEKDAYS = "sunday monday tuesday wednesday thursday friday saturday".split(" ");
const NUMBERS = "a two three four five six seven eight nine ten".split(" ");
const MONTH = `(${MONTHS.join("|")}|jan|feb|mar|apr|jun|jul|aug|sept?|oct|nov|dec)\\b\\.?`;
const ORDINAL = "(\\d\\d?)(?:st|nd|rd|th)?";
const YEAR = "((?:19|20)\\d\\d)";
const AND_YEAR = `(?:(?:, ?| )${YEAR})?`;
const COUNT = `(\\d{1,3}|${NUMBERS.join("|")})`;
const UNIT = "(day|week|month|year)";
const YEARLESS = 10_000;

type Reader = (parts: string[], today: Date) => Span | undefined;

/** The first form that reads a stretch of text has it. */
const FORMS = (
  [
    ["(\\d{4})-(\\d\\d)(?:-(\\d\\d))?", ([year, month, day]) => spanOf(year, +month, day)],
    [`${YEAR}[./](\\d\\d?)[./](\\d\\d?)`, ([year, month, day]) => spanOf(year, +month, day)],
    [`(?<!\\.)(\\d\\d?)\\. ?(\\d\\d?)\\. ?${YEAR}`, ([day, month, year]) => spanOf(year, +month, day)],
    // 3/4/2026 is March in one country and April in the next.
    [`(\\d\\d?)[/-](\\d\\d?)[/-]${YEAR}`, ([one, other, year]) => eitherWay(year, +one, +other)],
    [`${ORDINAL} (?:of )?${MONTH}${AND_YEAR}`, ([day, month, year]) => spanOf(year, monthOf(month), day)],
    [`${MONTH} ${ORDINAL}\\b${AND_YEAR}`, ([month, day, year]) => spanOf(year, monthOf(month), day)],
    [`${MONTH},? (?:of )?${YEAR}`, ([month, year]) => spanOf(year, monthOf(month))],
    [`(last|this) ${MONTH}`, ([which, month], today) => recentMonth(which, monthOf(month), today)],
    [`(?<=\\b(?:in|of|during|early|late|mid)[ -])${MONTH}`, ([month]) => spanOf("", monthOf(month))],
    // Alone, "may" is mostly the verb.
    [`(?!may)(${MONTHS.join("|")})`, ([month]) => spanOf("", monthOf(month))],
    [
      `(?:last|past) ${COUNT} ${UNIT}s`,
      ([count, unit], today) => between(back(today, unit, countOf(count)), today),
    ],
    [`${COUNT} ${UNIT}s? ago`, ([count, unit], today) => around(back(today, unit, countOf(count)), unit)],
    [`(last|this) ${UNIT}`, ([which, unit], today) => around(back(today, unit, +(which === "last")), unit)],
    ["(today|yesterday)", ([word], today) => around(back(today, "day", +(word === "yesterday")), "day")],
    [
      `last (${WEEKDAYS.join("|")})`,
      ([name], today) =>
        around(back(today, "day", ((today.getUTCDay() - WEEKDAYS.indexOf(name) + 6) % 7) + 1), "day"),
    ],
    [YEAR, ([year]) => ({ from: +`${year}0101`, to: +`${year}1231` })],
  ] satisfies [string, Reader][]
).map(([source, read]): [RegExp, Reader] => [new RegExp(`(?<![\\w-])${source}(?![\\w+#])`, "gi"), read]);

/** Most texts hold no date, and compiling the forms takes a short command longer than its search. */
const PART_OF_A_DATE = /\d|day|week|month|year|\b(?:jan|feb|mar|apr|may|ju[nl]|aug|sep|oct|nov|dec)/i;

/** `today` is the asker's day, as 2026-03-09. */
export function findDates(text: string, today: string): FoundDate[] {
  const found: FoundDate[] = [];
  if (!PART_OF_A_DATE.test(text)) return found;
  for (const [form, read] of FORMS) {
    for (let match = form.exec(text); match; match = form.exec(text)) {
      const [start, end] = [match.index, match.index + match[0].length];
      if (found.some((other) => other.start < end && start < other.end)) continue;
      const parts = match.slice(1).map((part = "") => part.toLowerCase());
      const span = read(parts, new Date(today));
      if (span) found.push({ span, start, end });
    }
  }
  return found.sort((a, b) => a.start - b.start);
}

/** Whether a date that `findDates` found depends on the day on which it is said. */
export function isRelative(said: string): boolean {
  return /^(?:last|past|this|today|yesterday)\b|\bago$/i.test(said);
}

/** Takes a string that starts with an ISO date. */
export function dayDigits(iso: string): number {
  let day = 0;
  for (let i = 0; i < 10; i++) if (i !== 4 && i !== 7) day = 10 * day + iso.charCodeAt(i) - 48;
  return day;
}

export function isWithin(day: number, { from, to }: Span): boolean {
  const compared = recurs({ from, to }) ? day % YEARLESS : day;
  return compared >= from && compared <= to;
}

export function recurs({ to }: Span): boolean {
  return to < YEARLESS;
}

/** The span with some days added at each end. One that recurs stays within its year. */
export function widened(span: Span, before: number, after: number): Span {
  const year = recurs(span) ? 2000 * YEARLESS : 0;
  const moved = (day: number, by: number): number => {
    const full = day + year;
    const date = new Date(0);
    date.setUTCFullYear(Math.floor(full / YEARLESS), (Math.floor(full / 100) % 100) - 1, (full % 100) + by);
    return numberOf(date) - year;
  };
  const [from, to] = [moved(span.from, -before), moved(span.to, after)];
  return year ? { from: Math.max(from, 101), to: Math.min(to, 1231) } : { from, to };
}

function spanOf(year: string, month: number, day = ""): Span | undefined {
  const last = new Date(Date.UTC(+year || 2000, month, 0)).getUTCDate();
  if (month < 1 || month > 12 || (day !== "" && (+day < 1 || +day > last))) return undefined;
  const start = +year * YEARLESS + month * 100;
  return { from: start + (+day || 1), to: start + (+day || last) };
}

function eitherWay(year: string, one: number, other: number): Span | undefined {
  const day = Math.max(one, other);
  return day > 12 || one === other ? spanOf(year, Math.min(one, other), String(day)) : undefined;
}

function recentMonth(which: string, month: number, today: Date): Span | undefined {
  const isOver = month < today.getUTCMonth() + 1;
  return spanOf(String(today.getUTCFullYear() - (which === "last" && !isOver ? 1 : 0)), month);
}

function back(today: Date, unit: string, count: number): Date {
  if (unit === "day" || unit === "week") return new Date(+today - count * (unit === "week" ? 7 : 1) * DAY);
  const [year, month] = [today.getUTCFullYear(), today.getUTCMonth() - count * (unit === "year" ? 12 : 1)];
  const last = new Date(Date.UTC(year, month + 1, 0)).getUTCDate();
  return new Date(Date.UTC(year, month, Math.min(today.getUTCDate(), last)));
}

/** The whole day, week (from Monday), month or year in which a date lies. */
function around(date: Date, unit: string): Span | undefined {
  const year = date.getUTCFullYear();
  if (unit === "year") return { from: year * YEARLESS + 101, to: year * YEARLESS + 1231 };
  if (unit === "month") return spanOf(String(year), date.getUTCMonth() + 1);
  if (unit === "day") return between(date, date);
  const monday = back(date, "day", (date.getUTCDay() + 6) % 7);
  return between(monday, back(monday, "day", -6));
}

function between(first: Date, last: Date): Span {
  return { from: numberOf(first), to: numberOf(last) };
}

function numberOf(date: Date): number {
  return date.getUTCFullYear() * YEARLESS + (date.getUTCMonth() + 1) * 100 + date.getUTCDate();
}

function monthOf(name: string): number {
  return MONTHS.findIndex((month) => month.startsWith(name)) + 1;
}

function countOf(word: string): number {
  return NUMBERS.indexOf(word) + 1 || +word;
}
