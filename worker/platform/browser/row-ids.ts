/** Which ids each row names, so that erasing reads only the rows that it may change. */
import type { Table } from "dexie";
import { fnv } from "../../log/flat/fnv.ts";
import { linesOf } from "../../log/rows.ts";

/** Whichever note is erased, a summary may have to go with it. */
const SUMMARY = 0;
/** Of their keys among the database's `meta`. */
const PREFIX = "ids/";

export interface Row {
  key: number;
  lines: string;
}

interface Listed {
  key: number;
  hashes: Uint32Array;
}

/** Only a row that has another after it is listed: it never grows, and redaction only takes ids away. */
export class RowIds {
  constructor(private readonly meta: Table<Listed, string>) {}

  list(rows: Row[]): Promise<unknown> {
    const listed = rows.map(
      ({ key, lines }): Listed => ({ key, hashes: Uint32Array.from(linesOf(lines), hashOf) }),
    );
    return this.meta.bulkPut(
      listed,
      listed.map(({ key }) => PREFIX + key),
    );
  }

  /** For the last row. Where a damaged store has lost rows, its key may have been listed before. */
  unlist(key: number): Promise<void> {
    return this.meta.delete(PREFIX + key);
  }

  /** Of the rows up to `last`: those that are not listed, and those that may name one of the ids. */
  async suspects(ids: readonly string[], last: number): Promise<{ unlisted: number[]; naming: number[] }> {
    const listed = await this.meta.where(":id").startsWith(PREFIX).toArray();
    const [wanted, known] = [
      new Set([SUMMARY, ...ids.map((id) => fnv(id))]),
      new Set(listed.map(({ key }) => key)),
    ];
    return {
      unlisted: Array.from({ length: last }, (_, index) => index + 1).filter((key) => !known.has(key)),
      naming: listed.filter(({ hashes }) => hashes.some((hash) => wanted.has(hash))).map(({ key }) => key),
    };
  }
}

function hashOf(line: string): number {
  const type = line.indexOf(" ") + 1;
  const id = line.indexOf(" ", type) + 1;
  return line.startsWith("summary ", type) ? SUMMARY : fnv(line.slice(id, id + 16));
}
