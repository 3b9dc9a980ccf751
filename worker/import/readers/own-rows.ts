/** A note as Carryover's Markdown, JSON and CSV exports hold it. These names are a stored form: add, never change. */

import { formatTime, parseTime } from "../../language/time.ts";
import {
  type Attributes,
  attributesWhere,
  isWorded,
  readValue,
  spellValue,
} from "../../log/format/attributes.ts";
import { escapeText, unescapeText } from "../../log/format/escape.ts";
import { isId } from "../../log/format/ids.ts";
import { MAX_TEXT } from "../../log/format/records.ts";
import { stampOf } from "../../log/format/spell.ts";
import { type Entry, lastMet, statusOf } from "../../log/state/entry.ts";
import { checkedProjectName, projectName } from "../../log/state/projects.ts";
import type { View } from "../../log/state/view.ts";
import { heldFor, hidingOf } from "../../notes/audience.ts";
import { isCandidate, isLesson } from "../../notes/lessons.ts";
import { type Calendar, dateOfField } from "../dates/dates.ts";
import { askDateOrder, type Content, type FileNote, skip, Unreadable } from "../reading.ts";
import { type Json, spelled } from "./json-values.ts";

export const EXPORT_FORMAT = "carryover-notes";
export const EXPORT_VERSION = 1;
/** CSV's name for `id`, by which the file is known as ours. It is the last column, so a row that is cut lacks it. */
export const ID_COLUMN = "carryover_id";

const FLAGS = ["pinned", "excluded", "confirmed"] as const;
/** A spreadsheet runs a cell that starts with one of these. The apostrophe is among them so that guarding can be reversed. */
const FORMULA = /^[=+\-@＝＋－＠']/;

/** Not the agent's name, nor what holds in one checkout: a file cannot vouch for those. */
export const EXPORTED = attributesWhere(({ type }) => type !== "name" && type !== "ids").filter(
  ([name]) => name !== "file" && name !== "uncommitted",
);

export type OwnRow = ReturnType<typeof ownRowOf>;

export function ownRowOf(entry: Entry, { state, now }: View) {
  const { attributes, standing } = entry;
  const flag = (set: boolean): true | undefined => set || undefined;
  const [met, hiding] = [lastMet(entry), hidingOf(entry)];
  const exported = EXPORTED.map(([name, each]) => [
    name,
    (isWorded(each) ? spellValue(each, attributes[name]) : attributes[name]) || undefined,
  ]);
  return {
    text: entry.text,
    project: projectName(state, attributes.project) ?? undefined,
    ...(Object.fromEntries(exported) as Omit<Attributes, "project" | "replaces" | "by" | "withheld">),
    private: flag(hiding === "private" || hiding === "newer"),
    pinned: flag(standing.pinned),
    excluded: flag(
      (hiding !== undefined && !["private", "newer", "ended"].includes(hiding)) ||
        heldFor(entry) !== undefined,
    ),
    // Signals are not exported, so what they earned or kept alive is.
    confirmed: flag(standing.confirmed || (isLesson(entry) && !isCandidate(entry))),
    checked: attributes.shelf === "state" && met > entry.time ? formatTime(met, 0) : standing.checked,
    status: statusOf(entry, now),
    replaces: standing.replaces.length > 0 ? standing.replaces : undefined,
    written: stampOf(entry.line),
    n: entry.n,
    id: entry.id,
  };
}

/** A row without an id was added by hand, and comes in as a new note. */
export function addOwnRow(content: Content, fields: Json, line: number, calendar: Calendar): undefined {
  const row = Object.fromEntries(Object.entries(fields).map(([key, value]) => [key, spelled(value)]));
  const text = (row.text ?? "").normalize("NFC");
  const id = (row[ID_COLUMN] ?? row.id ?? "").trim();
  if (text.trim() === "") return skip(content, "a row without text.", line);
  if (id !== "" && !isId(id))
    return skip(content, "the note's id is damaged or cut short. Export the file again.", line);
  const isSet = (key: string): boolean => !/^(?:|no|false|0)$/i.test(row[key]?.trim() ?? "");
  const timeIn = (value = ""): string | undefined =>
    Number.isNaN(parseTime(value)) ? dateOfField(value, calendar)?.at : value;
  const unread = ["at", "until", "written", "checked"].find((key) => row[key]?.trim() && !timeIn(row[key]));
  const open = dateOfField(row[unread ?? ""] ?? "", calendar);
  if (open?.ambiguous) return askDateOrder(content, open.spelling, line);
  if (unread)
    return skip(
      content,
      `“${unread}” is not a clear date. Write it as YYYY-MM-DD, or export the file again.`,
      line,
    );
  const values = EXPORTED.map(([name, attribute]) => {
    const cell = row[name] ?? "";
    if (attribute.type === "flag") return [name, isSet(name) || undefined];
    if (attribute.type === "time") return [name, timeIn(cell)];
    return [name, readValue(attribute, isWorded(attribute) ? cell.slice(0, 2 * MAX_TEXT) : cell.trim())];
  });
  const draft: FileNote = { text, line, ...Object.fromEntries(values) };
  try {
    draft.project = row.project ? checkedProjectName(row.project) : id ? null : undefined;
  } catch (error) {
    return skip(content, (error as Error).message, line);
  }
  const marks = FLAGS.filter(isSet).map((key): { key: string; value: string } => ({ key, value: "yes" }));
  const [checked, written] = [timeIn(row.checked), timeIn(row.written)];
  if (checked) marks.push({ key: "checked", value: checked });
  if (row.status === "retracted") draft.struck = true;
  if (id) {
    draft.carried = {
      id,
      written: written?.length === 10 ? `${written}T00:00:00.000Z` : written,
      n: /^\d{1,9}$/.test(row.n ?? "") ? Number(row.n) : undefined,
      replaces: (row.replaces ?? "").split(/, ?/).filter(isId),
      marks,
      replaced: row.status === "replaced",
    };
  }
  content.drafts.push(draft);
}

export function refuseNewer(version: unknown): void {
  if (Number(version) > EXPORT_VERSION)
    throw new Unreadable("This export is from a newer Carryover. Update the app, then try again.", 1);
}

export function guardCell(value: string): string {
  const escaped = escapeText(value);
  return FORMULA.test(escaped) ? `'${escaped}` : escaped;
}

export function unguardCell(cell: string): string {
  const trimmed = cell.trim();
  return unescapeText(trimmed.startsWith("'") && FORMULA.test(trimmed.slice(1)) ? trimmed.slice(1) : trimmed);
}
