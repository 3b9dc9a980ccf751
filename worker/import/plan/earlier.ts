/** What earlier imports of a file left in the notebook. Notes name their file in their source, so no list of imports is stored. */

import { isImport } from "../../log/format/attributes.ts";
import { hashOf, textHalf } from "../../log/format/ids.ts";
import { parseLine } from "../../log/format/parse.ts";
import type { NoteRecord } from "../../log/format/records.ts";
import { type Entry, isListed, PLAIN } from "../../log/state/entry.ts";
import type { State } from "../../log/state/state.ts";
import { type Reading, wellFormed } from "../reading.ts";

/** The mark on a note whose line was missing from its file at the last import. */
export const GONE = "gone";
const SOURCE = /^(.*?):(\d+)(?: \(|$)/s;
const ORIGIN = /^(?: \((.*)\))?(?: #(\d+))?(?: @(\w+))?$/s;

/** The notes of one file that was imported before. */
export interface EarlierFile {
  path: string;
  /** Counts unrelated files of one path, from 1. */
  copy: number;
  title?: string;
  place?: string;
  entries: Entry[];
}

export function sourceFor(file: string, line: number, remark?: string): string {
  return remark ? `${file}:${line} (${wellFormed(remark.slice(0, 1000))})` : `${file}:${line}`;
}

export function originFor({ name, title, place }: Reading, copy: number): string {
  return `${name}${title ? ` (${wellFormed(title.slice(0, 500))})` : ""}${copy > 1 ? ` #${copy}` : ""}${place ? ` @${place}` : ""}`;
}

/** The person may have given the note another source, but its line still has the first. */
export function placeOf(entry: Entry): { file: string; line: number } | undefined {
  const { source, via } = entry.attributes;
  if (!isImport(via)) return undefined;
  const match =
    SOURCE.exec(source ?? "") ??
    (entry.standing !== PLAIN && SOURCE.exec((parseLine(entry.line) as NoteRecord).attributes.source ?? ""));
  return match ? { file: match[1], line: +match[2] } : undefined;
}

export function isGone(state: State, entry: Entry): boolean {
  return state.marks.value(entry.lineId, GONE) === "yes";
}

/** An edit keeps the source but has a random id. */
export function isAsImported({ id, text }: Entry): boolean {
  return textHalf(id) === hashOf([text], 8);
}

/** Without folders, and without the "(1)" that a browser adds to a second download. */
export function baseName(path: string): string {
  return path
    .slice(path.lastIndexOf("/") + 1)
    .replace(/ ?\(\d+\)(?=\.\w+$|$)/, "")
    .toLowerCase();
}

/** The files with these base names whose notes are listed, by base name. */
export function earlierFiles(state: State, bases: ReadonlySet<string>): Map<string, EarlierFile[]> {
  const byBase = new Map([...bases].map((base) => [base, [] as EarlierFile[]]));
  const byPath = new Map<string, EarlierFile[] | undefined>();
  const byCopy = new Map<string, EarlierFile>();
  for (const entry of bases.size > 0 ? state.entries : []) {
    const path = entry && isListed(entry) ? placeOf(entry)?.file : undefined;
    if (!entry || path === undefined) continue;
    if (!byPath.has(path)) byPath.set(path, byBase.get(baseName(path)));
    const namesakes = byPath.get(path);
    if (!namesakes) continue;
    const [, title, copy = "1", place] = ORIGIN.exec(entry.attributes.origin?.slice(path.length) ?? "") ?? [];
    let file = byCopy.get(`${copy} ${path}`);
    if (!file) {
      file = { path, copy: +copy, entries: [] };
      byCopy.set(`${copy} ${path}`, file);
      namesakes.push(file);
    }
    file.title = title;
    file.place = place ?? file.place;
    file.entries.push(entry);
  }
  return byBase;
}
