import type { Job } from "../jobs/slices.ts";

/** How far a reader has read. Rewriting rows starts a new generation, which voids older cursors. */
export interface Cursor {
  generation: number;
  row: number;
  /** In characters: the last row may still grow. */
  length: number;
}

export const START: Cursor = { generation: 0, row: 0, length: 0 };

export interface Unread {
  /** Whole lines, each ending in a newline, in the order of their writing. */
  chunks: string[];
  /** The rows were rewritten, and `chunks` starts at the beginning of the log. */
  restarted: boolean;
  cursor: Cursor;
  /** A read may stop before this row: then ask again from `cursor`. A write's plan gets all. */
  lastRow: number;
}

export interface Write {
  lines: readonly string[];
  /** Applied to every stored line first; null drops the line. */
  redact?: (line: string) => string | null;
}

export interface KeyValues {
  get<T>(key: string): Promise<T | undefined>;
  set(key: string, value: unknown): Promise<void>;
  delete(key: string): Promise<void>;
}

export interface Store {
  read(since: Cursor): Promise<Unread>;
  /**
   * One transaction: `plan` sees what other tabs wrote, then all of its lines are stored, or none.
   * `restarted` in the result means that redaction changed a row.
   */
  write(
    since: Cursor,
    plan: (unread: Unread) => Write,
    job?: Job,
  ): Promise<{ cursor: Cursor; restarted: boolean }>;
  /** This device's own settings, such as a remote's credentials. Never a note's text. */
  local: KeyValues;
  /** Anything computed from the log. It is emptied whenever stored text is erased. */
  cache: KeyValues;
}
export interface Clock {
  now(): number;
  /** Minutes east of UTC at that instant. */
  offsetAt(millis: number): number;
}
