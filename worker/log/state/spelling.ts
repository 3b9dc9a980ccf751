/** How the fold's maps spell their values in a checkpoint. */
import type { Spelling } from "../flat/flat-map.ts";
import { parseLine } from "../format/parse.ts";
import type { LogRecord } from "../format/records.ts";

export const AS_IDS: Spelling<string[]> = {
  spell: (ids) => ids.join(),
  read: (spelled) => spelled.split(","),
};

export function asLines<Record extends LogRecord>(): Spelling<Record[]> {
  return {
    spell: (records) => records.map(({ line }) => line).join("\n"),
    read: (spelled) => (spelled === "" ? [] : (spelled.split("\n").map(parseLine) as Record[])),
  };
}
