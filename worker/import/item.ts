/** One bullet, paragraph or line as notes: its date, its tags, and what it strikes. */

import { DAY, formatTime, parseTime } from "../language/time.ts";
import { BASES, KINDS, oneOf, type Shelf } from "../log/format/records.ts";
import { type Calendar, dateAt, isUsable, type Spelled } from "./dates/dates.ts";
import { firstDate, laterDate, leadingDate } from "./dates/dating.ts";
import { SHELF_TAGS } from "./flags.ts";
import { isRemark, successorIn } from "./histories.ts";
import {
  askDateOrder,
  type Content,
  type FileNote,
  hasWords,
  oneLine,
  reportBadDate,
  skip,
} from "./reading.ts";

/** What an item inherits from where it stands. */
export interface Setting
  extends Pick<
    FileNote,
    | "title"
    | "section"
    | "lead"
    | "subject"
    | "shelf"
    | "kind"
    | "about"
    | "when"
    | "private"
    | "struck"
    | "governs"
  > {
  calendar: Calendar;
  /** The headings that make up its section. */
  path: string[];
  /** Of its lead-in, its heading or its file. */
  date?: Spelled;
  /** That date heads a day's events. Any other says only when something was written down. */
  isDay?: boolean;
  /** A date on the item says when it was saved, and does not make it an event. */
  fromChat: boolean;
  /** It is an instruction file, whose lines are taken as they are. */
  instructs?: boolean;
  /** It is a file of an agent's memory folder. */
  isMemory?: boolean;
  /** Any `[word]` in front is a category, as in basic-memory. */
  categories?: boolean;
}

type Said = Omit<FileNote, "line"> & { date?: Spelled };

export const CHECKBOX = /^\[[ xX]\] /;
/** Logseq and Org mode mark a task with a word. */
const OPEN_TASK = /^(?:\[ \]|TODO:?|DOING|NOW|LATER|WAITING) /;
const SAYS_RETIRED =
  /^[[(](?:deprecated|outdated|obsolete|superseded)[\])]|[[(](?:outdated|obsolete|superseded|no longer true)[\])]\.?$/i;
const TAG = /^\[(\p{L}[\p{L}\p{N} _-]{1,24})\]:? (?=\S)/u;
/** As a project's zip spells them, before the note's date. */
const DETAILS =
  / \{(?=true until |source: )(?:true until ([\d-]{10})(?:; )?)?(source: .{1,300})?\}(?=(?: \([\d-]{10}\))?$)/;
const INDEX_LINE = /^[^()\n]*?\(?([^\s()]+\.md)\)? [-–—:] (?=.*$)/;
const STRIKE = /~~(?!\s)((?:[^~]|~(?!~)){1,5000})~~|`[^`]*`/g;

/** Adds the item's notes to the content, or reports why it has none. */
export function addItem(content: Content, text: string, line: number, setting: Setting): undefined {
  const box = CHECKBOX.exec(text)?.[0].toLowerCase() ?? "";
  const [details = "", until, remark] = DETAILS.exec(text) ?? [];
  const whole = {
    text: text.slice(box.length).replace(details, ""),
    until: dateAt(until ?? "", 0, {})?.at,
    remark,
  };
  const isAsWritten = setting.instructs && !text.includes("~~");
  const versions = isAsWritten
    ? [withoutTags(whole, setting)].filter((said) => hasWords(said.text))
    : versionsOf(labelled(whole, setting), setting);
  const dates = versions.map(({ date }) => (isUsable(date) ? date : setting.date));
  const open = dates.find((date) => date?.ambiguous);
  if (open) return askDateOrder(content, open.spelling, line);
  const { lead, subject, title, section, about, when } = setting;
  // A lead-in to a bare date is still what the person wrote.
  if (versions.length === 0 && lead && hasWords(text))
    return addItem(content, `${lead} ${text}`, line, { ...setting, lead: undefined });
  if (versions.length === 0) return hasWords(text) ? skip(content, "a date without words.", line) : undefined;
  let earlier: FileNote | undefined;
  for (const [index, { date, ...said }] of versions.entries()) {
    if (date && !date.at && !date.yearless) reportBadDate(content, date.spelling, line);
    const shelf = said.shelf ?? shelfOf({ ...said, text: box + said.text }, Boolean(date?.at), setting);
    const at = date?.at ?? dayBefore(said.ended, setting.date?.at) ?? dates[index]?.at;
    const draft: FileNote = {
      line,
      lead,
      subject,
      title,
      section,
      about,
      when,
      private: setting.private,
      kind: setting.kind,
      struck: setting.struck || (!setting.instructs && SAYS_RETIRED.test(text)),
      ...said,
      shelf,
      text: box + said.text,
      indexes: setting.instructs ? undefined : INDEX_LINE.exec(said.text.slice(0, 400))?.[1],
      governs: (setting.governs && shelf !== "journal") || undefined,
      // With the day on which its file was made, an open task would be overdue on arrival.
      at: shelf === "state" ? undefined : at,
    };
    if (earlier) earlier.successor = draft;
    content.drafts.push(draft);
    earlier = draft;
  }
}

function shelfOf(
  { text, basis, struck }: Said,
  hasOwnDate: boolean,
  { shelf, isDay, fromChat }: Setting,
): Shelf {
  if (OPEN_TASK.test(text) && !hasOwnDate && !isDay && shelf !== "rule") return "state";
  if (shelf) return shelf;
  if (fromChat) return "fact";
  const isDone = CHECKBOX.test(text) || text.startsWith("DONE ");
  // A line that says how it is known, or that it is over, tells of what holds.
  return isDay || isDone || (hasOwnDate && !basis && !struck) ? "journal" : "fact";
}

/** Takes tags and a date off the front, in any order. */
function labelled(said: Said, setting: Setting): Said {
  const tagged = withoutTags(said, setting);
  const { text, date } = leadingDate(tagged.text, setting.calendar);
  return withoutTags({ ...tagged, text, date: date ?? said.date }, setting);
}

function withoutTags(said: Said, { categories, calendar }: Setting): Said {
  const next = { ...said };
  for (let count = 0; count < 5; count++) {
    const match = TAG.exec(next.text);
    if (!match) break;
    const tag = match[1].toLowerCase();
    if (oneOf(BASES, tag)) next.basis = oneOf(BASES, tag);
    else if (oneOf(KINDS, tag)) next.kind = oneOf(KINDS, tag);
    else if (SHELF_TAGS.has(tag) && !(categories && tag === "preference")) next.shelf = SHELF_TAGS.get(tag);
    else if (tag === "private") next.private = true;
    else if (categories && leadingDate(next.text, calendar).text === next.text)
      return { ...next, text: next.text.replace(TAG, "$1: ") };
    else break;
    next.text = next.text.slice(match[0].length);
  }
  return next;
}

/** One version, or a struck one and what the same line puts in its place. */
function versionsOf(said: Said, setting: Setting): Said[] {
  const isBlock = said.text.includes("\n");
  const dated = (version: Said): Said =>
    version.date || isBlock || setting.instructs
      ? version
      : { ...version, ...laterDate(version.text, setting.calendar) };
  const worded = (versions: Said[]): Said[] => versions.filter(({ text }) => hasWords(text));
  const strikes = said.text.includes("~~") ? [...said.text.matchAll(STRIKE)].filter((match) => match[1]) : [];
  // Among several lines, a strike shows as it was written.
  if (strikes.length === 0 || isBlock) return worded([dated(said)]);

  const rest = oneLine(said.text.replace(STRIKE, (whole, struck) => (struck ? " " : whole)));
  const old = strikes.map((match) => match[1].trim()).join(" ");
  const after = said.text.slice((strikes.at(-1)?.index ?? 0) + (strikes.at(-1)?.[0].length ?? 0)).trim();
  const ending = firstDate(after, setting.calendar);
  const before = said.text.slice(0, strikes[0].index);
  const endsIt = isRemark(after, setting.calendar);
  if (hasWords(before) && !(endsIt && /[:：]\s*$/.test(before))) {
    const text = rest.replace(/ (?:→|->|=>) /, " ").replace(/ (?=[.,;])/g, "");
    return worded([dated({ ...said, text, remark: `was: ${old}` })]);
  }
  const struck = dated(labelled({ ...said, text: before + old, struck: true }, setting));
  if (!endsIt) {
    const text = successorIn(after);
    return worded([struck, dated(labelled({ ...said, text }, setting))]);
  }
  const date = ending?.ambiguous ? ending : struck.date;
  return worded([
    {
      ...struck,
      date,
      ended: ending?.at,
      remark: hasWords(after) ? after.replace(/^\(([^()]*)\)$/, "$1") : undefined,
    },
  ]);
}

/** A struck line's date is when it ended, so it held the day before, unless its heading is dated earlier. */
function dayBefore(ended: string | undefined, inherited: string | undefined): string | undefined {
  if (!ended || (inherited && inherited < ended)) return undefined;
  return formatTime(parseTime(ended.slice(0, 10)) - DAY, 0).slice(0, 10);
}
