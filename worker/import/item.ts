/** One bullet, paragraph or line as notes: its date, its tags, and what it strikes. */

import { DAY, formatTime, parseTime } from "../language/time.ts";
import { BASES, KINDS, oneOf, type Shelf } from "../log/format/records.ts";
import { type Calendar, dateAt, type Spelled } from "./dates/dates.ts";
import { firstDate, laterDate, leadingDate } from "./dates/dating.ts";
import {
  askDateOrder,
  type Content,
  type FileNote,
  hasWords,
  oneLine,
  reportBadDate,
  skip,
} from "./reading.ts";
import { isEvent, isOrder, isPersonal, isThirdPerson, lasts, standingShelf } from "./shelves.ts";

/** What an item inherits from where it stands. */
export interface Setting {
  calendar: Calendar;
  section?: string;
  leadIn?: string;
  /** Of its lead-in, its heading or its file. */
  date?: Spelled;
  /** Set where the heading or the front matter says so. */
  shelf?: Shelf;
  kind?: FileNote["kind"];
  /** A date on the item says when it was saved, and does not make it an event. */
  standing?: boolean;
  /** The inherited date says when the text was last checked, and does not make it an event. */
  dateIsStamp?: boolean;
  /** The inherited date is a heading's, and may be that of events or that of writing a fact down. */
  dateMayBeStamp?: boolean;
  fromChat?: boolean;
  /** Orders here are meant for the agent, and are no list of things to do. */
  instructs?: boolean;
  label?: string;
  private?: boolean;
  struck?: boolean;
  /** Any `[word]` in front is a category, as in basic-memory. */
  categories?: boolean;
}

type Said = Omit<FileNote, "line"> & { date?: Spelled };

export const CHECKBOX = /^\[[ xX]\] /;
/** Logseq and Org mode mark a task with a word. */
const OPEN_TASK = /^(?:\[ \]|TODO:?|DOING|NOW|LATER|WAITING) /;
const RULES_FOLLOW =
  /\b(?:rules?|guidelines|conventions|instructions|always|never|do not|don['’]ts?|avoid|must(?: follow)?|requirements)\W*$|^under no circumstances/i;
const SAYS_RETIRED =
  /^[[(](?:deprecated|outdated|obsolete|superseded)[\])]|[[(](?:outdated|obsolete|superseded|no longer true)[\])]\.?$/i;
/** A heading under which a line without a subject is about the user. */
const OF_THE_USER = /user|\bme\b|\bmy\b|profile|style|work|memory|about|general|communicat/i;
const TAG = /^\[([\p{L}][\p{L} _-]{1,24})\]:? (?=\S)/u;
const SHELF_TAGS = new Map<string, Shelf>([
  ["rule", "rule"],
  ["preference", "rule"],
  ["instruction", "rule"],
  ["lesson", "rule"],
  ["fact", "fact"],
]);
/** As a project's zip spells them, before the note's date. */
const DETAILS =
  / \{(?=true until |source: )(?:true until ([\d-]{10})(?:; )?)?(source: .{1,300})?\}(?=(?: \([\d-]{10}\))?$)/;
const STRIKE = /~~(?!\s)((?:[^~]|~(?!~)){1,5000})~~|`[^`]*`/g;
const WHY_STRUCK =
  /^(?:[([（]|\W*(?:superse|replaced|obsolete|outdated|deprecated|no longer|retracted|removed|dropped|cancel|wrong|done|fixed|resolved|completed|ended|until|struck|stale|已|устарел))/i;

/** Adds the item's notes to the content, or reports why it has none. */
export function addItem(content: Content, text: string, line: number, setting: Setting): undefined {
  const box = CHECKBOX.exec(text)?.[0].toLowerCase() ?? "";
  const [details = "", until, remark] = DETAILS.exec(text) ?? [];
  const whole = {
    text: text.slice(box.length).replace(details, ""),
    until: dateAt(until ?? "", 0, {})?.at,
    remark,
  };
  const versions = versionsOf(labelled(whole, setting), setting);
  const dates = versions.map(({ date }) => (date?.at || date?.ambiguous ? date : setting.date));
  const open = dates.find((date) => date?.ambiguous);
  if (open) return askDateOrder(content, open.spelling, line);
  // A lead-in to a bare date, or to nothing, is still what the person wrote.
  if (versions.length === 0 && setting.leadIn)
    return addItem(content, `${setting.leadIn} ${text}`.trim(), line, { ...setting, leadIn: undefined });
  if (versions.length === 0) return skip(content, "markup without words.", line);
  let earlier: FileNote | undefined;
  for (const [index, { date, ...said }] of versions.entries()) {
    if (date && !date.at && !date.yearless) reportBadDate(content, date.spelling, line);
    const shelf = said.shelf ?? shelfOf({ ...said, text: box + said.text }, Boolean(date?.at), setting);
    const at = date?.at ?? dayBefore(said.ended, setting.date?.at) ?? dates[index]?.at;
    const draft: FileNote = {
      label: setting.label,
      leadIn: setting.leadIn,
      private: setting.private,
      struck: setting.struck || SAYS_RETIRED.test(text),
      isStamped: !date?.at && setting.dateIsStamp,
      ...said,
      text: `${setting.leadIn ? `${setting.leadIn} ` : ""}${box}${said.text}`,
      line,
      // With the day on which its file was made, an open task would be overdue on arrival.
      at: shelf === "state" ? undefined : at,
      section: setting.section,
      kind: said.kind ?? setting.kind,
      shelf,
    };
    if (earlier) earlier.successor = draft;
    content.drafts.push(draft);
    earlier = draft;
  }
}

function shelfOf(said: Said, hasOwnDate: boolean, setting: Setting): Shelf {
  const { text } = said;
  const { leadIn = "", fromChat } = setting;
  const isOfDay = setting.date !== undefined && !setting.dateIsStamp;
  const named = setting.shelf ?? (!isOfDay && RULES_FOLLOW.test(leadIn) ? "rule" : undefined);
  const isOpen = OPEN_TASK.test(text);
  if (isOpen && named !== "rule" && !hasOwnDate && (!isOfDay || setting.dateMayBeStamp)) return "state";
  if (named) return named === "rule" && isPersonal(text, fromChat) ? "fact" : named;
  if (isOpen || CHECKBOX.test(text) || text.startsWith("DONE ")) return "journal";
  const isStanding = setting.standing || said.basis || said.struck || /^(?:the )?user\b/i.test(text);
  if (hasOwnDate && !isStanding) return "journal";
  if (isOfDay && !(setting.dateMayBeStamp && lasts(text))) return "journal";
  if (setting.date && !isStanding && isEvent(text)) return "journal";
  if (said.kind || (isThirdPerson(text) && !OF_THE_USER.test(setting.section ?? "user") && !fromChat))
    return "fact";
  return setting.instructs && (isOrder(text) || isOrder(leadIn)) ? "rule" : standingShelf(text, fromChat);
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
    else if (SHELF_TAGS.has(tag)) next.shelf = SHELF_TAGS.get(tag);
    else if (tag === "private") next.private = true;
    else if (categories && !next.remark && leadingDate(next.text, calendar).text === next.text)
      next.remark = tag;
    else break;
    next.text = next.text.slice(match[0].length);
  }
  return next;
}

/** One version, or a struck one and what the same line puts in its place. */
function versionsOf(said: Said, setting: Setting): Said[] {
  const dated = (version: Said): Said =>
    version.date ? version : { ...version, ...laterDate(version.text, setting.calendar) };
  const worded = (versions: Said[]): Said[] => versions.filter(({ text }) => hasWords(text));
  const strikes = said.text.includes("~~") ? [...said.text.matchAll(STRIKE)].filter((match) => match[1]) : [];
  if (strikes.length === 0) return worded([dated(said)]);

  const rest = oneLine(said.text.replace(STRIKE, (whole, struck) => (struck ? " " : whole)));
  const old = strikes.map((match) => match[1].trim()).join(" ");
  const after = said.text.slice((strikes.at(-1)?.index ?? 0) + (strikes.at(-1)?.[0].length ?? 0)).trim();
  const ending = firstDate(after, setting.calendar);
  const endsIt = !hasWords(after.replace(ending?.spelling ?? "", "")) || WHY_STRUCK.test(after);
  const before = said.text.slice(0, strikes[0].index);
  if (hasWords(before) && !(endsIt && /[:：]\s*$/.test(before))) {
    const text = rest.replace(/ (?:→|->|=>) /, " ").replace(/ (?=[.,;])/g, "");
    return worded([dated({ ...said, text, remark: `was: ${old}` })]);
  }
  const struck = dated(labelled({ ...said, text: before + old, struck: true }, setting));
  if (!endsIt) {
    const text = after.replace(/^(?:→|-+>|=>|[-–—:])\s*/, "");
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
