/** Which date in a line, a heading or a file name says when it was noted. A deadline or a birthday does not. */
import { type Calendar, dateAt, dateOfField, isoDay, isUsable, type Spelled } from "./dates.ts";

export interface Dated {
  /** Without the date, if that was only a label. */
  text: string;
  date?: Spelled;
}

const NO_DATE = /^[[(](?:date )?(?:unknown|undated|no date|n\/a|not available|unavailable)(?: date)?[\])]/i;
const OPENING = /^[[(（【]?/;
const CLOSING = /^[\])）】]/;
const WEEKDAY_AFTER = /^ \((?:mon|tue|wed|thu|fri|sat|sun)[a-z]{0,6}\)/i;
const SEPARATOR = /^(?:\s*[:：,;|–—]|\.(?=\s)|\s*-(?=\s))?(?:\s+[-–—](?=\s))?\s*/;
const PART_OF_SENTENCE = /^\s*(?:is|was|will|to|through|until)\s/;
const BRACKETED = /[[(（【]([^[\]()（）【】]{4,60})[\])）】]/g;
const WORD_START = /(?<![\da-zÀ-ÿА-я_./-])[\d\p{L}]/giu;
const AHEAD =
  /\b(?:due|until|till|by|before|deadline|expires?|expiry|expired?|ends?|next|target|eta|born|birthday|dob|scheduled|planned|roadmap|expected|postponed|delayed|moved|booked|starts?|renews?)\b|(?:^|\s)(?:до|bis)\s|截止|到期/i;
/** At the end of a line. */
const AFTER_DASH = /\s[–—-] (?=[^–—]{6,40}$)/g;
/** 2026-02-11-0930.md, notes_20260211.txt; 2026/02/11.md; 2026-02-11/notes.md, 2026/02/11/notes.md. */
const DATED_NAME =
  /(?<![\da-z])((?:19|20)\d\d)([-_.]?)(\d\d)\2(\d\d)(?:(?:[01]\d|2[0-3])(?:[0-5]\d){1,2})?(?!\d)/i;
const DATED_LEAF = /(?:^|\/)((?:19|20)\d\d)([-/])(\d\d)(?:[-_ ]\p{L}+)?[/-](\d\d)\.\w+$/u;
const DATED_FOLDER = /(?:^|\/)((?:19|20)\d\d)([-_./]?)(\d\d)\2(\d\d)(?:[-_ ][^/.]*)?\//;
const CODE = /`[^`]*`/g;

export function startsWithDate(text: string, calendar: Calendar): boolean {
  if (NO_DATE.test(text)) return true;
  const date = dateAt(text, OPENING.exec(text)?.[0].length ?? 0, calendar);
  return date !== undefined && !date.yearless;
}

export function leadingDate(text: string, calendar: Calendar): Dated {
  const unknown = NO_DATE.exec(text);
  if (unknown) return { text: text.slice(unknown[0].length).replace(SEPARATOR, "") };
  const opening = OPENING.exec(text)?.[0].length ?? 0;
  const date = dateAt(text, opening, calendar);
  if (!date) return { text };
  const after = text.slice(opening + date.spelling.length);
  const isLabel =
    date.at && !date.yearless && (opening ? CLOSING.test(after) : !PART_OF_SENTENCE.test(after));
  if (date.yearless && (PART_OF_SENTENCE.test(after) || date.spelling.includes("may"))) return { text };
  if (!isLabel) return { text, date };
  const rest = after.slice(opening).replace(WEEKDAY_AFTER, "").replace(SEPARATOR, "");
  return { text: date.time && rest ? `${date.time} ${rest}` : rest, date };
}

/** A date in brackets, or after a dash at the end. One within a sentence is part of what it says. */
export function laterDate(text: string, calendar: Calendar): Dated {
  if (!/\d/.test(text)) return { text };
  const prose = text.replace(CODE, (code) => "`".repeat(code.length));
  for (const { 0: whole, 1: inside, index } of [...prose.matchAll(BRACKETED)].reverse()) {
    const date = firstDate(inside, calendar);
    if (!dates(date, prose.slice(0, index)) || AHEAD.test(inside)) continue;
    const after = text.slice(index + whole.length);
    if (date.spelling !== inside || date.time || !/^[.。]?$/.test(after)) return { text, date };
    const before = text.slice(0, index).trimEnd();
    return { text: /[.。!?]$/.test(before) ? before : before + after, date };
  }
  for (const { index } of prose.matchAll(AFTER_DASH)) {
    const date = dateOfField(prose.slice(index + 3).replace(/\.$/, ""), calendar);
    if (dates(date, prose.slice(0, index)) && /\D/.test(date.spelling)) return { text, date };
  }
  return { text };
}

export function firstDate(text: string, calendar: Calendar): Spelled | undefined {
  if (!/\d/.test(text)) return undefined;
  for (const { index } of text.matchAll(WORD_START)) {
    const date = dateAt(text, index, calendar);
    if (date) return date;
  }
}

export function dateOfHeading(heading: string, calendar: Calendar): Spelled | undefined {
  const date = firstDate(heading, calendar);
  const before = heading.slice(0, heading.indexOf(date?.spelling ?? ""));
  return isUsable(date) && !AHEAD.test(before.slice(-12))
    ? { ...date, at: date.at?.slice(0, 10) }
    : undefined;
}

function dates(date: Spelled | undefined, before: string): date is Spelled {
  return isUsable(date) && !date.yearless && !AHEAD.test(before.slice(-12));
}

/** The day of an export or a backup is not its notes'. */
export function dateOfPath(path: string, calendar: Calendar): Spelled | undefined {
  const name = path.slice(path.lastIndexOf("/") + 1);
  if (/export|backup|carryover/i.test(name)) return undefined;
  const inFolder = /export|backup|snapshot|(?:^|\/)(?:memory|agents|claude)\.md$/i.test(path)
    ? null
    : DATED_FOLDER.exec(path);
  const match = DATED_NAME.exec(name) ?? DATED_LEAF.exec(path) ?? inFolder;
  const at = match && isoDay(+match[1], +match[3], +match[4]);
  return at ? { spelling: match[0], at } : dateOfHeading(name.replace(/\.[a-z]+$/i, ""), calendar);
}
