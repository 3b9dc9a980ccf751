/** A note from named fields: a row of a CSV file or an object in JSON, as other tools write them. */

import { BASES, IMPORTANCES, KINDS, oneOf, SHELVES } from "../../log/format/records.ts";
import { checkedProjectName } from "../../log/state/projects.ts";
import { spellCondition } from "../../notes/condition.ts";
import { dateOfField, isUsable } from "../dates/dates.ts";
import { ENDED, hides, isFlag, keyOf, NO, PATH_FIELDS, pathsIn, retires, SHELF_TAGS } from "../flags.ts";
import {
  askDateOrder,
  type Content,
  type FileNote,
  oneLine,
  reportBadDate,
  skip,
  type TextFile,
  wellFormed,
  withoutControls,
} from "../reading.ts";

/** For each role, the names that fields go by, the likeliest first. */
const NAMES = {
  text: "text memory note notes content memories observation entry body message description fact memo comment notiz notizen inhalt texte nota notas texto заметка текст 内容 笔记 备注 メモ 내용 메모",
  date: "date at createdat created createdon datecreated creationdate datesaved dateadded day timestamp ts datetime time createtime creationtime savedat addedat recordedat validat validfrom updatedat updated datum fecha data дата 日期 日付 날짜",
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

/** A date by such a name says when the row was saved, and does not make it an event. */
const STAMP = /creat|saved|added|updated|recorded|valid/;
/** Bookkeeping of the tool that wrote the file. */
const UNWANTED = /^(?:id|uuid|hash|score|embedding|vector|userid|(?:created|updated|modified)(?:at|on)?)$/;
const REASON = /^(?:reason|rationale|why|facts)$/;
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
  /** For what a program wrote: collects the fields that hold no prose, and so are not saved. */
  unsaved?: Set<string>;
}

/** Fields without a role follow the text, with their names, so that nothing is saved unseen. */
export function addFields(
  content: Content,
  { names, columns, values, line, subject = -1, unsaved }: Fields,
  { calendar }: TextFile,
): FileNote | undefined {
  const used = new Set([columns.text]);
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
      if (isUsable(date)) return date;
      if (/\d/.test(value)) reportBadDate(content, value, line);
    });
  const [date, until] = [dateIn("date"), dateIn("until")];
  const open = [date, until].find((found) => found?.ambiguous);
  if (open) return askDateOrder(content, open.spelling, line);

  const draft: FileNote = {
    text: withoutControls(values[columns.text ?? -1] ?? "")
      .replace(/[^\S\n]+$/gm, "")
      .trim(),
    line,
    at: date?.at,
    until: until?.at,
    project: take("project", (value) => (value === "" || value === "-" ? undefined : wellFormed(value))),
    section:
      columns.text === undefined ? undefined : take("section", (value) => value.slice(0, 500) || undefined),
    shelf: choice("shelf", SHELVES) ?? take("kind", (value) => SHELF_TAGS.get(value.toLowerCase())),
    kind: choice("kind", KINDS),
    importance: choice("importance", IMPORTANCES),
    basis: choice("basis", BASES),
    private: take("private", (value) => !NO.test(value)),
    struck: take("status", (value) => ENDED.test(value) || undefined),
  };
  const keys = names.map(keyOf);
  draft.private ||= keys.some((key, column) => hides(key, values[column]?.trim() ?? ""));
  const cell = (...named: string[]): string => {
    const column = keys.findIndex((key, at) => named.includes(key) && values[at]?.trim());
    used.add(column);
    return oneLine(values[column] ?? "");
  };
  if (columns.text !== undefined) {
    draft.struck ||= isRetired(names, values);
    used.add(subject);
    const first = oneLine(values[subject] ?? "") || cell(...SUBJECTS);
    const name = oneLine(`${first} ${first && cell("lastname", "surname")}`).slice(0, 100);
    const paths = pathsIn(
      cell(...PATH_FIELDS, /[*/]/.test(values[keys.indexOf("scope")] ?? "") ? "scope" : ""),
    );
    draft.until ??= dateOfField(values[keys.indexOf("enddate")] ?? "", calendar)?.at;
    draft.about = paths.length > 0 ? paths : undefined;
    draft.lead = spellCondition(paths) || undefined;
    // "Annual review" does not name Ann, and a value under its key names nothing.
    const isNamed =
      names.length > 0 && draft.text.startsWith(name) && !/^\p{LC}/u.test(draft.text.slice(name.length));
    draft.subject = name && (isNamed ? name : `${name}:`);
    if (draft.text && draft.subject !== name) draft.text = `${name}: ${draft.text}`;
  }
  const rest = values.flatMap((value, column) => {
    const key = keys[column] ?? "";
    if (
      used.has(column) ||
      value.trim() === "" ||
      (columns.text !== undefined && (UNWANTED.test(key) || isFlag(key)))
    )
      return [];
    if (unsaved && !REASON.test(key) && !/^[^=]*\p{L} \p{L}/u.test(value))
      return unsaved.add(names[column]) && [];
    return names[column] ? `${oneLine(names[column]).slice(0, 100)}: ${oneLine(value)}` : oneLine(value);
  });
  if (columns.text === undefined && rest.length > 1 && names.length > 0) draft.subject = `${rest[0]};`;
  if (columns.text === undefined || draft.text)
    draft.text = [draft.text, rest.join("; ")].filter(Boolean).join(/[.!?]$/.test(draft.text) ? " " : "; ");
  if (draft.text === "" && names[columns.section ?? -1]?.toLowerCase() === "title")
    [draft.text, draft.section] = [draft.section ?? "", undefined];
  if (draft.text === "") return skip(content, "a row without text.", line);
  try {
    if (draft.project) checkedProjectName(draft.project);
  } catch (error) {
    return skip(content, (error as Error).message, line);
  }
  draft.remark = date?.time;
  draft.shelf ??= draft.at && !STAMP.test(keys[columns.date ?? -1]) ? "journal" : "fact";
  content.drafts.push(draft);
  return draft;
}

export function isRetired(names: readonly string[], values: readonly string[]): boolean {
  return names.map(keyOf).some((key, column) => retires(key, values[column]?.trim() ?? ""));
}
