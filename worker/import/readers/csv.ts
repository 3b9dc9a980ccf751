/** Tables with commas, semicolons or tabs. */
/// <reference path="./papaparse.d.ts" />
import Papa from "papaparse/papaparse.min.js";
import { ID_COLUMN, unguardCell } from "../../notes/exported.ts";
import { dateOfField } from "../dates/dates.ts";
import { keyOf } from "../flags.ts";
import { type Content, emptyContent, readEach, skip, skipUnread, type TextFile } from "../reading.ts";
import { addFields, type Columns, columnsOf } from "./fields.ts";
import { addOwnRow } from "./own-rows.ts";

const DELIMITERS = ["\t", ";", ",", "|"];
const SAMPLE = 30;
const MOST_RESTARTS = 20;
const UNCLOSED = "a quote in this row is not closed. Close it, or double it if it is part of the text.";
const PAIR_HEADER = /^(?:key|field|attribute|property|setting|name) +value$/i;
/** What a profile lists. In a table's first column, such words are no values. */
const ATTRIBUTE =
  /(?:^|[ _])(?:name|vorname|nom|nombre|stadt|ville|ciudad|beruf|age|city|country|location|address|job|occupation|role|employer|language|timezone|e-?mail|phone|birthday|partner|pets?|hobby|hobbies|diet|allergy|allergies|favou?rite)(?:$|[ _])/i;

export interface Layout {
  delimiter: string;
  /** The index of the first line after the header. */
  body: number;
  names: string[];
  columns: Columns;
  /** Set where each row is a name and its value. */
  keyColumn?: number;
  hasHeader?: boolean;
}

interface Row {
  cells: string[];
  first: number;
  last: number;
  broken: boolean;
}

/** Undefined if the file is no table. Its name only decides where the content leaves doubt. */
export function layoutOf({ name, lines, calendar }: TextFile): Layout | undefined {
  const top = lines.slice(0, SAMPLE).map((line) => line.slice(0, 5000));
  const isNamed = /\.[ct]sv$/i.test(name);
  const firstMarkup = top.findIndex((line) => /^(?:[-*] |```|\||---)/.test(line));
  const tables = DELIMITERS.map((delimiter) => ({
    delimiter,
    rows: rowsOf(top, 0, delimiter).filter(({ cells }) => cells.some((cell) => cell.trim() !== "")),
  }));
  const isDate = (cell: string): boolean => dateOfField(cell, calendar) !== undefined;
  const isName = (cell: string): boolean => cell.length <= 40 && !isDate(cell) && !/[.!?]$/.test(cell);
  for (const { delimiter, rows } of isNamed ? tables : []) {
    const below = belowTitle(rows);
    const hasHeader = PAIR_HEADER.test(below[0]?.cells.join(" ").trim() ?? "");
    const keyColumn = hasHeader
      ? 0
      : keyColumnOf(
          below.map(({ cells }) => cells.map((cell) => cell.trim())),
          isDate,
        );
    if (keyColumn === undefined) continue;
    const body = hasHeader ? below[0].last : below[0].first - 1;
    return { delimiter, body, names: [], columns: { text: 1 - keyColumn }, keyColumn, hasHeader };
  }
  const headers = tables.flatMap(({ delimiter, rows }) =>
    rows.slice(0, 10).flatMap((row, index) => {
      if ((firstMarkup >= 0 && firstMarkup < row.first) || !row.cells.every(isName)) return [];
      const columns = columnsOf(row.cells);
      const roles = Object.keys(columns).length;
      const below = rows.slice(index + 1);
      const fitting = below.filter(({ cells }) => cells.length === row.cells.length).length;
      const isRegular = below.length > 0 && fitting >= below.length * 0.8;
      const isTable =
        filled(row) > 1
          ? (isNamed && roles > 0 && rows.length === 1) ||
            (roles > 1 && (isNamed || fitting > 0 || roles === filled(row))) ||
            (isRegular &&
              (isNamed ||
                delimiter === "\t" ||
                (roles > 0 && row.cells.every((cell) => !cell.startsWith(" ")))))
          : isNamed && columns.text !== undefined && delimiter === ",";
      const layout = { delimiter, body: row.last, names: row.cells, columns };
      return isTable ? [{ layout, roles, score: 2 * roles + Math.min(filled(row), 2) }] : [];
    }),
  );
  const best = headers.sort((a, b) => b.score - a.score)[0];
  if (best && best.roles > 0) return best.layout;

  for (const { delimiter, rows: all } of isNamed ? tables : []) {
    const rows = belowTitle(all);
    const date = rows[0]?.cells.findIndex(isDate) ?? -1;
    const width = rows[0]?.cells.length ?? 0;
    if (date < 0 || width < 2 || rows.some(({ cells }) => cells.length !== width)) continue;
    return { delimiter, body: rows[0].first - 1, names: [], columns: { date }, hasHeader: false };
  }
  return best?.layout;
}

function filled({ cells }: Row): number {
  return cells.filter((cell) => cell.trim() !== "").length;
}

function belowTitle(rows: Row[]): Row[] {
  const start = rows.findIndex((row) => filled(row) > 1);
  return rows.slice(Math.max(0, start));
}

/** Where the names are, if there is no header and the first row is a name and its value like the others. */
function keyColumnOf(rows: readonly string[][], isDate: (cell: string) => boolean): number | undefined {
  if (rows.length < 2 || rows[0].length < 2) return undefined;
  const column = (index: number): string[] => rows.map((cells) => cells[index] ?? "");
  const isProfile = (keys: string[]): boolean =>
    ATTRIBUTE.test(keys[0]) &&
    2 * keys.filter((key) => key.length < 30 && ATTRIBUTE.test(key)).length > keys.length;
  if (Object.keys(columnsOf(rows[0].slice(0, 2))).length > 0) return undefined;
  const named = [0, 1].find((index) => isProfile(column(index)));
  if (named !== undefined || rows.some((cells) => cells.slice(2).some(Boolean))) return named;
  const isKey = (cell: string): boolean => /^\p{Ll}[\p{Ll}\d _.-]{0,39}$/u.test(cell) && !isDate(cell);
  const [, value] = rows[0];
  return value && column(0).every(isKey) && (!isKey(value) || value.split(" ").length > 2) ? 0 : undefined;
}

/** The column of users, if there are several; else, in front of the text, the first that holds names. */
function subjectOf({ names, columns }: Layout, rows: readonly Row[]): number | undefined {
  const valuesIn = (column: number): string[] =>
    rows.map(({ cells }) => cells[column]?.trim() ?? "").filter(Boolean);
  const users = names.findIndex((name) => /^user(?:id|name)?$/.test(keyOf(name)));
  if (users >= 0) return new Set(valuesIn(users).map(keyOf)).size > 1 ? users : undefined;
  const roles = Object.values(columns);
  const isName = (value: string): boolean => /^[\p{Lu}\p{Lo}][^\d]{1,40}$/u.test(value);
  const column = names.findIndex((_, index) => !roles.includes(index) && valuesIn(index).every(isName));
  return column < (columns.text ?? -1) ? column : undefined;
}

/** What a spreadsheet adds below its rows: the word, and nothing but sums. */
function isTotal(cells: readonly string[]): boolean {
  const [label, ...sums] = cells.map((cell) => cell.trim()).filter(Boolean);
  return /^(?:grand |sub)?totals?:?$/i.test(label) && sums.every((sum) => /^[^\p{L}]+$/u.test(sum));
}

export async function readCsv(file: TextFile, layout: Layout): Promise<Content> {
  const { lines, calendar, job } = file;
  const { delimiter, body, names, columns } = layout;
  const keys = names.map((name) => name.trim().toLowerCase().replace(/\s+/g, "_"));
  const isOwn = keys.includes(ID_COLUMN);
  const content = emptyContent(isOwn ? "Carryover CSV" : "CSV");
  for (let index = 0; index < (layout.hasHeader === false ? body : body - 1); index++)
    if (/[^\s,;]/.test(lines[index])) skip(content, "a title above the header.", index + 1);
  const rows = rowsOf(lines, body, delimiter);
  const subject = layout.keyColumn ?? subjectOf(layout, rows);
  if (names.length === 2 && Object.keys(columns).length === 0 && rows.length > 2)
    content.skipped.push({
      line: body,
      message:
        "This row is taken for the names of the columns. If it is a name and its value like the rows below, put a row “key,value” above it.",
    });
  await readEach(rows, job, ({ cells, first, last, broken }) => {
    if (cells.every((cell) => cell.trim() === "")) return;
    const surplus = names.length > 0 && cells.slice(names.length).some((cell) => cell.trim() !== "");
    if (broken) return skipUnread(content, UNCLOSED, first, last);
    if (cells.join() === names.join()) return skip(content, "the header again.", first);
    if (layout.keyColumn === undefined && isTotal(cells)) return skip(content, "a row of totals.", first);
    if (isOwn && cells.length < keys.indexOf(ID_COLUMN) + 1)
      return skip(content, "the row is cut short. Export the file again.", first, last);
    if (surplus && (isOwn || columns.text !== names.length - 1)) {
      const why = `the row has ${cells.length} cells and the header ${names.length}. Put quotes around text that holds “${delimiter}”.`;
      return skipUnread(content, why, first, last);
    }
    if (isOwn) {
      const row = Object.fromEntries(keys.map((key, index) => [key, unguardCell(cells[index] ?? "")]));
      return addOwnRow(content, row, first, calendar);
    }
    const text = names.length - 1;
    const values = surplus ? [...cells.slice(0, text), cells.slice(text).join(delimiter)] : cells;
    addFields(content, { names, columns, values, line: first, subject }, file);
  });
  return content;
}

/** A stray quote swallows the rows after it, so reading starts again on the line below. */
function rowsOf(lines: readonly string[], start: number, delimiter: string): Row[] {
  const rows: Row[] = [];
  let next = start;
  for (let restarts = 0, again = true; again; restarts++) {
    again = false;
    Papa.parse(lines.slice(next).join("\n"), {
      delimiter,
      newline: "\n",
      // The fast mode splits the whole text once more.
      fastMode: false,
      step({ data: cells, errors }, parser) {
        const broken = errors.length > 0;
        const height = cells.reduce((sum, cell) => sum + cell.split("\n").length - 1, 1);
        again = broken && height > 1 && restarts < MOST_RESTARTS;
        const first = next + 1;
        next += again ? 1 : height;
        rows.push({ cells, first, last: next, broken });
        if (again) parser.abort();
      },
    });
  }
  return rows;
}
