/** What earlier imports of a file left in the notebook. Notes name their file in their source, so no list of imports is stored. */

import { hashOf, textHalf } from "../../log/format/ids.ts";
import type { Entry } from "../../log/state/entry.ts";
import { isListed } from "../../log/state/entry.ts";
import type { State } from "../../log/state/state.ts";

/** The mark on a note whose line was missing from its file at the last import. */
export const GONE = "gone";
const SOURCE = /^(.*?):(\d+)(?: \(|$)/s;

export function sourceFor(file: string, line: number, remark?: string): string {
  return remark ? `${file}:${line} (${remark.slice(0, 1000).toWellFormed()})` : `${file}:${line}`;
}

export function placeOf({ attributes }: Entry): { file: string; line: number } | undefined {
  const match = attributes.source && SOURCE.exec(attributes.source);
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

/** The listed notes that came from files with these base names: by base name, then by path. */
export function notesByFile(state: State, bases: ReadonlySet<string>): Map<string, Map<string, Entry[]>> {
  const byBase = new Map([...bases].map((base) => [base, new Map<string, Entry[]>()]));
  const byPath = new Map<string, Entry[] | undefined>();
  for (const entry of bases.size > 0 ? state.entries : []) {
    const file = entry && isListed(entry) ? placeOf(entry)?.file : undefined;
    if (!entry || file === undefined) continue;
    if (!byPath.has(file)) byPath.set(file, byBase.get(baseName(file))?.set(file, []).get(file));
    byPath.get(file)?.push(entry);
  }
  return byBase;
}
