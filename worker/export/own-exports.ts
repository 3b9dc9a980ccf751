/** Writes the notes as Markdown, JSON or CSV, in parts, as a large notebook outgrows one string. */

import { compareText, SHELVES } from "../log/format/records.ts";
import {
  DETAILS,
  EXPORT_FORMAT,
  EXPORT_VERSION,
  EXPORTED,
  escapeMarkdown,
  guardCell,
  ID_COLUMN,
  NO_PROJECT,
  type OwnRow,
} from "../notes/exported.ts";

const SHELF_HEADINGS = { rule: "Rules", fact: "Facts", state: "In progress", journal: "Journal" };
/** These keep their places, and a new attribute comes after them. */
const FIRST_COLUMNS =
  `text at project shelf kind importance basis section topic source origin until private pinned
  excluded confirmed checked imported stays replaces written n`.split(/\s+/);
const COLUMNS = [...new Set([...FIRST_COLUMNS, ...EXPORTED.map(([name]) => name), "id"])] as (keyof OwnRow)[];
/** What an editor would change, or a comment could not hold. */
const FRAGILE = /[\u007f-\u00a0\u1680\u2000-\u200a\u2028\u2029\u202f\u205f\u3000\ufeff\ufffd]/g;

export function* markdownOf(rows: readonly OwnRow[]): Generator<string> {
  yield `<!-- ${EXPORT_FORMAT} version=${EXPORT_VERSION} notes=${rows.length} -->\n`;
  const place = ({ shelf }: OwnRow): number => (SHELVES.indexOf(shelf) + 3) % 4;
  const sorted = rows.toSorted(
    (a, b) =>
      compareText(a.project ?? "", b.project ?? "") ||
      place(a) - place(b) ||
      (a.shelf === "journal" ? 0 : compareText(a.section ?? "", b.section ?? "")),
  );
  let before: OwnRow | undefined;
  for (const row of sorted) {
    const { text, status: _, kind, importance, ...details } = row;
    const isNewProject = !before || before.project !== row.project;
    const isNewShelf = isNewProject || before?.shelf !== row.shelf;
    const group = groupOf(row);
    const isNewGroup = isNewShelf || (before && groupOf(before) !== group);
    if (isNewProject) yield `\n# ${escapeMarkdown(row.project ?? NO_PROJECT)}\n`;
    if (isNewShelf) yield `\n## ${SHELF_HEADINGS[row.shelf]}\n`;
    if (isNewGroup) yield group || !isNewShelf ? `\n### ${escapeMarkdown(group ?? "Other")}\n\n` : "\n";
    const unusual = {
      kind: kind === "observation" ? undefined : kind,
      importance: importance === "normal" ? undefined : importance,
    };
    const comment = jsonLine({ ...details, ...unusual }).replace(/[<>]/g, unicodeEscape);
    yield `- ${escapeMarkdown(text)}${DETAILS}${comment} -->\n`;
    before = row;
  }
}

export function* jsonOf(rows: readonly OwnRow[]): Generator<string> {
  yield `{"format":"${EXPORT_FORMAT}","version":${EXPORT_VERSION},"notes":[`;
  for (const [index, row] of rows.entries()) yield `${index === 0 ? "" : ","}\n  ${jsonLine(row)}`;
  yield "\n]}\n";
}

/** The byte-order mark makes Excel read it as UTF-8. */
export function* csvOf(rows: readonly OwnRow[]): Generator<string> {
  yield `\ufeff${COLUMNS.map((column) => (column === "id" ? ID_COLUMN : column)).join(",")}\r\n`;
  for (const row of rows) {
    const cells = COLUMNS.map((column) =>
      guardCell(row[column] === true ? "yes" : String(row[column] ?? "")),
    );
    // A semicolon is quoted too: where it parts cells, what follows it would start one.
    yield `${cells.map((cell) => (/[",;]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell)).join(",")}\r\n`;
  }
}

function groupOf({ shelf, at, written, section }: OwnRow): string | undefined {
  return shelf === "journal" ? (at ?? written).slice(0, 10) : section;
}

/** A combining mark after an escape is escaped too, or normalising the file would join it to the escape's last letter. */
function jsonLine(value: object): string {
  return JSON.stringify(value)
    .replace(FRAGILE, unicodeEscape)
    .replace(/(?<=\\(?:[bfnrt]|u[0-9a-f]{4})|[<>])\p{M}+/gu, (marks) =>
      marks.replace(/[\s\S]/g, unicodeEscape),
    );
}

function unicodeEscape(unit: string): string {
  return `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`;
}
