import { type Job, stopIfCancelled, UNWATCHED } from "../../jobs/slices.ts";
import { packRows, redactRow } from "../../log/rows.ts";
import type { Cursor, KeyValues, Store, Unread, Write } from "../ports.ts";

/** A store that is gone with its tab, for the sample notebook. */
export class MemoryStore implements Store {
  private rows: string[] = [];
  private generation = 0;
  private readonly cached = new Map<string, unknown>();
  readonly local = keyValues(new Map());
  readonly cache = keyValues(this.cached);

  async read(since: Cursor): Promise<Unread> {
    return this.unread(since);
  }

  async write(
    since: Cursor,
    plan: (unread: Unread) => Write,
    job: Job = UNWATCHED,
  ): ReturnType<Store["write"]> {
    const { lines, redact } = plan(this.unread(since));
    stopIfCancelled(job);
    const rows = redact ? this.rows.map((row) => redactRow(row, redact)) : this.rows;
    const restarted = rows !== this.rows && rows.some((row, i) => row !== this.rows[i]);
    if (restarted) {
      this.generation++;
      this.cached.clear();
    }
    this.rows = rows;
    for (const row of packRows(lines)) rows.push(row);
    return { cursor: this.end(), restarted };
  }

  private unread(since: Cursor): Unread {
    const restarted = since.generation !== this.generation;
    return {
      chunks: this.rows.slice(restarted ? 0 : since.row),
      restarted,
      cursor: this.end(),
      lastRow: this.rows.length,
    };
  }

  private end(): Cursor {
    return { generation: this.generation, row: this.rows.length, length: 0 };
  }
}

function keyValues(values: Map<string, unknown>): KeyValues {
  return {
    get: async <T>(key: string) => structuredClone(values.get(key)) as T | undefined,
    set: async (key, value) => void values.set(key, structuredClone(value)),
    delete: async (key) => void values.delete(key),
    keys: async (prefix) => [...values.keys()].filter((key) => key.startsWith(prefix)).sort(),
  };
}
