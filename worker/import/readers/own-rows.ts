/** A row of one of Carryover's own exports. Its id says which note it is. */

import { parseTime } from "../../language/time.ts";
import { isWorded, readValue } from "../../log/format/attributes.ts";
import { isId } from "../../log/format/ids.ts";
import { MAX_TEXT } from "../../log/format/records.ts";
import { checkedProjectName } from "../../log/state/projects.ts";
import { EXPORT_VERSION, EXPORTED, ID_COLUMN } from "../../notes/exported.ts";
import { FLAGS } from "../../notes/inheritance.ts";
import { type Calendar, dateOfField } from "../dates/dates.ts";
import { hides, keyOf, NO, retires } from "../flags.ts";
import { isRemark, successorIn } from "../histories.ts";
import { hasPrivateMark, MAY_BE_PRIVATE, takePrivateMarks } from "../private-text.ts";
import { askDateOrder, type Content, type FileNote, skip, Unreadable } from "../reading.ts";
import { type Json, spelled } from "./json-values.ts";

const MARKED_PRIVATE =
  /^(?:\[private\]|#private) | (?:\[private\]|#private)$|(?<!\\)<(?:private>|!-- *private)/i;

/** A row without an id was added by hand, and comes in as a new note. In `escaped`, a note's own words are no marks. */
export function addOwnRow(
  content: Content,
  fields: Json,
  line: number,
  calendar: Calendar,
  escaped = "",
): undefined {
  const row = Object.fromEntries(Object.entries(fields).map(([key, value]) => [key, spelled(value)]));
  const text = (row.text ?? "").normalize("NFC");
  const id = (row[ID_COLUMN] ?? row.id ?? "").trim();
  if (text.trim() === "") return skip(content, "a row without text.", line);
  if (id !== "" && !isId(id))
    return skip(content, "the note's id is damaged or cut short. Export the file again.", line);
  const isSet = (key: string): boolean => !NO.test(row[key]?.trim() ?? "");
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
  // The export's own "replaced" and "expired" follow from other fields.
  const said = Object.entries(row).filter(([, value]) => value !== "replaced" && value !== "expired");
  draft.struck = said.some(([key, value]) => retires(keyOf(key), value.trim()));
  draft.private ||= said.some(([key, value]) => hides(keyOf(key), value.trim())) || undefined;
  if (id) {
    draft.carried = {
      id,
      written: written?.length === 10 ? `${written}T00:00:00.000Z` : written,
      n: /^\d{1,9}$/.test(row.n ?? "") ? Number(row.n) : undefined,
      replaces: (row.replaces ?? "").split(/, ?/).filter(isId),
      marks,
      looksMarked: MARKED_PRIVATE.test(escaped || text) || (escaped || text).startsWith("~~"),
      replaced: row.status === "replaced",
    };
  }
  content.drafts.push(draft);
}

/** A mark counts where it was typed into a note. For a note that is not here, `exported` is unknown: the mark may be its own words, so they stay. */
export function takeTypedMarks(draft: FileNote, exported: string | undefined): void {
  if (exported === draft.text) return;
  if (exported === undefined) {
    if (!draft.carried?.looksMarked) return;
    if (MARKED_PRIVATE.test(draft.text) && hasPrivateMark(draft.text)) draft.private = true;
  } else if (MARKED_PRIVATE.test(draft.text) || !MAY_BE_PRIVATE.test(exported)) takePrivateMarks(draft);
  const [, old, after] = (!exported?.includes("~~") && /^~~(.+?)~~\s*(.*)/s.exec(draft.text)) || [];
  if (!old) return;
  draft.struck ||= isRemark(after, {});
  if (exported !== undefined) draft.text = draft.struck ? old : successorIn(after);
}

export function refuseNewer(version: unknown): void {
  if (Number(version) > EXPORT_VERSION)
    throw new Unreadable("This export is from a newer Carryover. Update the app, then try again.", 1);
}
