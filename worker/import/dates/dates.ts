/** The spellings of a date. Ids derive from the result, so it never depends on the device's clock, zone or language. */
import { formatTime, parseTime } from "../../language/time.ts";
import { monthOf } from "./months.ts";

export type DateOrder = "day-first" | "month-first";

/** What the rest of the file says about a date that leaves something open. */
export interface Calendar {
  order?: DateOrder;
  year?: number;
}

export interface Spelled {
  spelling: string;
  /** Missing if there is no such day, or if the order or the year is open. */
  at?: string;
  /** Day and month could be either way round. */
  ambiguous?: boolean;
  yearless?: boolean;
  /** A time of day without an offset, which `at` cannot hold. */
  time?: string;
}

const WEEKDAY = /(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?\.?,? /iy;
const YEAR_FIRST = /(\d{4})([-/.])(\d\d?)\2(\d\d?)/y;
const EAST_ASIAN = /(?:(\d{4}) ?[年년] ?)?(\d\d?) ?[月월] ?(\d\d?) ?[日일号]/y;
const YEAR_LAST = /(\d\d?)([-/.])(\d\d?)\2(\d{4}|\d\d)/y;
const DAY_MONTH =
  /(\d\d?)(?:st|nd|rd|th|er|\.)?[ /-]?(?:of |de )?(\p{L}{3,10})(?!\p{L})(?:\.?,?[ /-]?(?:de )?(\d{4})(?: года| г\.)?|-(\d\d))?/iuy;
const MONTH_DAY = /(\p{L}{3,10})\.? (\d\d?)(?:st|nd|rd|th)?(?:,? (\d{4}))?/iuy;
const TIME =
  /(T|,? (?:at )?)(\d\d?):(\d\d)(:\d\d(?:\.\d{1,9})?)?(?: ?([ap])m\b)?(?: ?(Z\b|UTC\b|GMT\b)?([+-]\d\d(?::?\d\d)?\b)?)/iy;
/** A date inside a version, an address or a file name is none. */
const GOES_ON = /[\da-z_]|[-./][\da-z]/iy;
const NUMERIC_DATES = /(?<![\w./-])(\d\d?)(?:([-./])(\d\d?)\2\d{4}|[/-](\d\d?)[/-]\d\d)(?![\w/-]|\.\d)/g;

/** The date that starts exactly there. */
export function dateAt(text: string, from: number, calendar: Calendar): Spelled | undefined {
  const start = from + (matchAt(WEEKDAY, text, from)?.[0].length ?? 0);
  const day = dayAt(text, start, calendar);
  if (!day) return undefined;
  const clock = matchAt(TIME, text, start + day.spelling.length);
  const timed = clock ? withTime(day, clock) : day;
  const end = start + timed.spelling.length;
  return !clock && matchAt(GOES_ON, text, end) ? undefined : { ...timed, spelling: text.slice(from, end) };
}

/** A cell or a field that holds a date and nothing else. Here a bare number can be one too. */
export function dateOfField(value: string, calendar: Calendar): Spelled | undefined {
  const spelling = value.trim().replace(/^'/, "");
  const number = /^\d+(?:[.,]\d+)?$/.test(spelling) ? Number(spelling.replace(",", ".")) : Number.NaN;
  if (/^(?:19|20)\d{6}$/.test(spelling))
    return { spelling, at: isoDay(+spelling.slice(0, 4), +spelling.slice(4, 6), +spelling.slice(6)) };
  // A spreadsheet counts days from 30 December 1899.
  if (number > 25_569 && number < 73_051)
    return { spelling, at: formatTime((Math.floor(number) - 25_569) * 86_400_000, 0).slice(0, 10) };
  const millis = number < 1e11 ? number * 1000 : number;
  if (millis > 3e11 && millis < 4e12) return { spelling, at: formatTime(Math.round(millis), 0) };
  const found = dateAt(spelling, 0, calendar);
  return found?.spelling.length === spelling.trimEnd().length ? found : undefined;
}

/** It names a day, or will once the order is known. */
export function isUsable(date: Spelled | undefined): date is Spelled {
  return Boolean(date?.at || date?.ambiguous);
}

/** A date such as 25/03/2026 settles its whole file, unless another speaks against it. */
export function orderShownBy(lines: readonly string[]): DateOrder | undefined {
  const shown = new Set<DateOrder>();
  for (const line of lines) {
    for (const match of line.matchAll(NUMERIC_DATES)) {
      const [first, second] = [+match[1], +(match[3] ?? match[4])];
      if (first > 12 && first <= 31 && second <= 12) shown.add("day-first");
      if (second > 12 && second <= 31 && first <= 12) shown.add("month-first");
    }
  }
  return shown.size === 1 ? [...shown][0] : undefined;
}

export function isoDay(year: number, month: number, day: number): string | undefined {
  const iso = `${year}-${twoDigits(month)}-${twoDigits(day)}`;
  return Number.isNaN(parseTime(iso)) ? undefined : iso;
}

function dayAt(text: string, from: number, calendar: Calendar): Spelled | undefined {
  const day = (spelling: string, year: string | undefined, month: number, date: string): Spelled => {
    const full = year ? fullYear(year) : calendar.year;
    return { spelling, at: full ? isoDay(full, month, +date) : undefined, yearless: !year };
  };
  let match = matchAt(YEAR_FIRST, text, from);
  if (match) return day(match[0], match[1], +match[3], match[4]);
  match = matchAt(YEAR_LAST, text, from);
  if (match) return numericDay(match, calendar);
  match = matchAt(EAST_ASIAN, text, from);
  if (match) return day(match[0], match[1], +match[2], match[3]);
  match = matchAt(DAY_MONTH, text, from);
  const monthAfter = match && monthOf(match[2]);
  if (match && monthAfter) return day(match[0], match[3] ?? match[4], monthAfter, match[1]);
  match = matchAt(MONTH_DAY, text, from);
  const monthBefore = match && monthOf(match[1]);
  return match && monthBefore ? day(match[0], match[3], monthBefore, match[2]) : undefined;
}

function numericDay(match: RegExpExecArray, { order }: Calendar): Spelled | undefined {
  const [spelling, first, separator, second, year] = match;
  // 3.11.10 is a version.
  if (separator === "." && year.length === 2 && spelling.length < 8) return undefined;
  const dayFirst = isoDay(fullYear(year), +second, +first);
  const monthFirst = isoDay(fullYear(year), +first, +second);
  if (!dayFirst || !monthFirst || dayFirst === monthFirst) return { spelling, at: dayFirst ?? monthFirst };
  // Wherever dates are written with dots, the day comes first.
  const settled = order ?? (separator === "." ? "day-first" : undefined);
  if (!settled) return { spelling, ambiguous: true };
  return { spelling, at: settled === "day-first" ? dayFirst : monthFirst };
}

function withTime(day: Spelled, clock: RegExpExecArray): Spelled {
  const [whole, joint, hours, minutes, seconds = "", half, utc, offset] = clock;
  const hour = half ? (+hours % 12) + (half.toLowerCase() === "p" ? 12 : 0) : +hours;
  const time = `${twoDigits(hour)}:${minutes}`;
  // 09:30-10:30 is a span.
  const isSpan = offset && !utc && !seconds && joint !== "T";
  if (isSpan) return day;
  const zone = offset ? offset.replace(/^(...):?(..)?$/, (_, h, m = "00") => `${h}:${m}`) : utc && "Z";
  const instant = `${day.at}T${time}${seconds || ":00"}${zone}`;
  const spelling = day.spelling + whole.trimEnd();
  if (!Number.isNaN(parseTime(instant))) return { ...day, spelling, at: instant };
  return { ...day, spelling, time: time === "00:00" ? undefined : time };
}

function fullYear(year: string): number {
  return year.length === 4 ? +year : +year + (+year < 70 ? 2000 : 1900);
}

function twoDigits(value: number): string {
  return String(value).padStart(2, "0");
}

function matchAt(pattern: RegExp, text: string, from: number): RegExpExecArray | null {
  pattern.lastIndex = from;
  return pattern.exec(text);
}
