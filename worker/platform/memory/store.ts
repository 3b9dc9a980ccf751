import { type Job, stopIfCancelled, UNWATCHED } from "../../jobs/slices.ts";
import { packRows, redactRow } from "../../log/rows.ts";
import {
  CHECKPOINT,
  type Cursor,
  type KeptCheckpoint,
  type KeyValues,
  type Store,
  type Unread,
  type Write,
} from "../ports.ts";

export interface Memory {
  rows: string[];
  generation: number;
  local: Map<string, unknown>;
  cache: Map<string, unknown>;
}

/** A store that is gone with its host. Stores on one `memory` are as tabs on one database. */
export class MemoryStore implements Store {
  readonly local: KeyValues;
  readonly cache: KeyValues;
  /** Of the rows that were last read. */
  private generation?: number;

  constructor(readonly memory: Memory = { rows: [], generation: 0, local: new Map(), cache: new Map() }) {
    this.local = keyValues(memory.local, () => true);
    // A value computed before another writer erased a note may hold its text.
    this.cache = keyValues(memory.cache, () => (this.generation ?? memory.generation) === memory.generation);
  }

  async read(since: Cursor): Promise<Unread> {
    return this.unread(since);
  }

  async write(
    since: Cursor,
    plan: (unread: Unread) => Write,
    job: Job = UNWATCHED,
  ): ReturnType<Store["write"]> {
    const { memory } = this;
    const { lines, redaction } = plan(this.unread(since));
    stopIfCancelled(job);
    const rows = redaction ? memory.rows.map((row) => redactRow(row, redaction.redact)) : memory.rows;
    const restarted = rows !== memory.rows && rows.some((row, i) => row !== memory.rows[i]);
    if (restarted) {
      memory.generation++;
      memory.cache.clear();
    }
    [memory.rows, this.generation] = [rows, memory.generation];
    for (const row of packRows(lines)) rows.push(row);
    return { cursor: this.end(), restarted };
  }

  async checkpoint(): ReturnType<Store["checkpoint"]> {
    const kept = await this.cache.get<KeptCheckpoint>(CHECKPOINT);
    if (!kept || kept.cursor.row > this.memory.rows.length) return undefined;
    return { bytes: new Uint8Array(await kept.blob.arrayBuffer()), cursor: kept.cursor };
  }

  async keepCheckpoint(parts: Uint8Array[], cursor: Cursor): Promise<void> {
    if (cursor.generation === this.memory.generation)
      this.memory.cache.set(CHECKPOINT, {
        blob: new Blob(parts as BlobPart[]),
        cursor,
      } satisfies KeptCheckpoint);
  }

  private unread(since: Cursor): Unread {
    const { rows, generation } = this.memory;
    const restarted = since.generation !== generation;
    this.generation = generation;
    return {
      chunks: rows.slice(restarted ? 0 : since.row),
      restarted,
      cursor: this.end(),
      lastRow: rows.length,
    };
  }

  private end(): Cursor {
    return { generation: this.memory.generation, row: this.memory.rows.length, length: 0 };
  }
}

function keyValues(values: Map<string, unknown>, mayKeep: () => boolean): KeyValues {
  return {
    get: async <T>(key: string) => structuredClone(values.get(key)) as T | undefined,
    set: async (key, value) => void (mayKeep() && values.set(key, structuredClone(value))),
    delete: async (key) => void values.delete(key),
    keys: async (prefix) => [...values.keys()].filter((key) => key.startsWith(prefix)).sort(),
  };
}
