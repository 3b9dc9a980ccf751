/** A note from named fields: a row of a CSV file or an object in JSON, as other tools write them. */

import { BASES, IMPORTANCES, KINDS, oneOf, SHELVES } from "../../log/format/records.ts";
import { checkedProjectName } from "../../log/state/projects.ts";
import { dateOfField } from "../dates/dates.ts";
import { hides, keyOf, NO, PATH_FIELDS, pathsIn, retires, scopeLabel } from "../flags.ts";
import {
  askDateOrder,
  type Content,
  type FileNote,
  oneLine,
  reportBadDate,
  skip,
  type TextFile,
  wellFormed,
} from "../reading.ts";
import { lasts, standingShelf } from "../shelves.ts";

/** For each role, the names that fields go by, the likeliest first. */
const NAMES = {
  text: "text memory note notes content memories observation entry body message description fact memo comment notiz notizen inhalt texte nota notas texto заметка текст 内容 笔记 备注 メモ 내용 메모",
  date: "date at createdat created createdon datecreated creationdate datesaved dateadded day when timestamp ts datetime time createtime creationtime savedat addedat recordedat validat validfrom updatedat updated datum fecha data дата 日期 日付 날짜",
  project: "project projectname projekt projet proyecto projeto проект 项目",
  section: "section heading title category categories subject",
  until: "until expirationdate expires expiresat validuntil validto invalidat",
  shelf: "shelf",
  kind: "kind type",
  importance: "importance priority",
  basis: "basis",
  private: "private isprivate sensitive confidential",
  status: "status",
};

export type Role = keyof typeof NAMES;
export type Columns = Partial<Record<Role, number>>;

/** A row of a table may truly say that something is deprecated; these say that the row itself is over. */
export const ENDED = /^(?:replaced|retracted|superseded|deleted|expired|outdated|obsolete)$/i;
export const REASONS = ["reason", "rationale", "why"];
/** A date by such a name says when the row was saved, and does not make it an event. */
const STAMP = /creat|saved|added|updated|recorded|valid/;
/** Whom a row is about. */
const SUBJECTS = "name fullname person who contact entity about customer client firstname".split(" ");

/** Which field plays which role, whatever its case, spacing and place. */
export function columnsOf(names: readonly string[]): Columns {
  const keys = names.map(keyOf);
  const columns: Columns = {};
  for (const [role, known] of Object.entries(NAMES)) {
    const name = known.split(" ").find((candidate) => keys.includes(candidate));
    if (name) columns[role as Role] = keys.indexOf(name);
  }
  return columns;
}

export interface Fields {
  names: readonly string[];
  columns: Columns;
  values: readonly string[];
  line: number;
  /** The column that says whom a row is about, if none has a name that says so. */
  subject?: number;
}

/** Without a field for the text, the note is the row with its column names. Fields without a role join the source. */
export function addFields(
  content: Content,
  { names, columns, values, line, subject = -1 }: Fields,
  { calendar, asRelease1 }: TextFile,
): FileNote | undefined {
  const used = new Set<number | undefined>();
  const take = <T>(role: Role, read: (value: string) => T): T => {
    const result = read(oneLine(values[columns[role] ?? -1] ?? ""));
    if (result !== undefined) used.add(columns[role]);
    return result;
  };
  const choice = <T extends string>(role: Role, known: readonly T[]): T | undefined =>
    take(role, (value) => oneOf(known, value.toLowerCase()));
  const dateIn = (role: Role): ReturnType<typeof dateOfField> =>
    take(role, (value) => {
      const date = dateOfField(value, calendar);
      if (date?.at || date?.ambiguous) return date;
      if (/\d/.test(value)) reportBadDate(content, value, line);
    });
  const [date, until] = [dateIn("date"), dateIn("until")];
  const open = [date, until].find((found) => found?.ambiguous);
  if (open) return askDateOrder(content, open.spelling, line);

  const draft: FileNote = {
    text: take("text", String),
    line,
    at: date?.at,
    until: until?.at,
    project: take("project", (value) => (value === "" || value === "-" ? undefined : wellFormed(value))),
    section:
      columns.text === undefined ? undefined : take("section", (value) => value.slice(0, 500) || undefined),
    shelf: choice("shelf", SHELVES),
    kind: choice("kind", KINDS),
    importance: choice("importance", IMPORTANCES),
    basis: choice("basis", BASES),
    private: take("private", (value) => !NO.test(value)),
    struck: take("status", (value) => ENDED.test(value) || undefined),
  };
  const keys = names.map(keyOf);
  draft.private ||= keys.some((key, column) => hides(key, values[column]?.trim() ?? ""));
  if (columns.text !== undefined) {
    draft.struck ||= isRetired(names, values);
    const cell = (key = ""): string => values[keys.indexOf(key)] ?? "";
    const named = SUBJECTS.find((key) => keys.includes(key));
    const first = named ? cell(named) : (values[subject] ?? "");
    const name = oneLine(`${first} ${first && (cell("lastname") || cell("surname"))}`).slice(0, 100);
    draft.until ??= dateOfField(cell("enddate"), calendar)?.at;
    if (name) draft.shelf ??= draft.at ? "journal" : "fact";
    if (name && !draft.text.startsWith(name)) draft.label = name;
    const scope = /[*/]/.test(cell("scope")) ? cell("scope") : "";
    draft.label ??= scopeLabel(pathsIn(PATH_FIELDS.map((key) => oneLine(cell(key))).find(Boolean) ?? scope));
    const reason =
      asRelease1 || !draft.text ? -1 : keys.findIndex((key) => REASONS.includes(key) && cell(key).trim());
    if (reason >= 0) {
      draft.text = withReason(draft.text, `${names[reason]}: ${oneLine(values[reason])}`);
      used.add(reason);
    }
  }
  const rest = values.flatMap((value, column) => {
    if (used.has(column) || value.trim() === "") return [];
    return names[column] ? `${oneLine(names[column]).slice(0, 100)}: ${oneLine(value)}` : oneLine(value);
  });
  if (columns.text === undefined) draft.text = rest.splice(0).join("; ");
  if (draft.text === "" && names[columns.section ?? -1]?.toLowerCase() === "title")
    [draft.text, draft.section] = [draft.section ?? "", undefined];
  if (draft.text === "") return skip(content, "a row without text.", line);
  try {
    if (draft.project) checkedProjectName(draft.project);
  } catch (error) {
    return skip(content, (error as Error).message, line);
  }
  draft.remark = [date?.time, ...rest].filter(Boolean).join("; ") || undefined;
  const isStanding = !draft.at || (STAMP.test(keys[columns.date ?? -1]) && lasts(draft.text));
  draft.shelf ??= isStanding ? standingShelf(draft.text) : "journal";
  content.drafts.push(draft);
  return draft;
}

export function withReason(text: string, reason: string): string {
  return `${text}${/[.!?]$/.test(text) ? "" : ";"} ${reason}`;
}

export function isRetired(names: readonly string[], values: readonly string[]): boolean {
  return names.map(keyOf).some((key, column) => retires(key, values[column]?.trim() ?? ""));
}
