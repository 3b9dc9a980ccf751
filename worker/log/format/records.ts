/** The five records of the log, as read from their lines. docs/reference/format.md has the grammar. */

export const FORMAT_VERSION = 1;
/** In characters (code points). */
export const MAX_TEXT = 2000;

/** Each list starts with its default. */
export const SHELVES = ["journal", "rule", "fact", "state"] as const;
export const KINDS = ["observation", "action", "error", "decision", "correction"] as const;
export const IMPORTANCES = ["normal", "low", "high", "critical"] as const;
/** A note may have no basis. */
export const BASES = ["stated", "observed", "inferred", "suggested"] as const;

/** Why a note is held back until the person answers. */
export const HOLDS = ["secret", "chain"] as const;

export type Hold = (typeof HOLDS)[number];
export type Shelf = (typeof SHELVES)[number];
export type Kind = (typeof KINDS)[number];
export type Importance = (typeof IMPORTANCES)[number];
export type Basis = (typeof BASES)[number];

/** What a note's line says beside its text. Notes with equal attributes share one object: never mutate it. */
export interface Attributes {
  readonly project: string | null;
  readonly shelf: Shelf;
  readonly kind: Kind;
  readonly importance: Importance;
  readonly basis?: Basis;
  readonly section?: string;
  readonly topic?: string;
  readonly source?: string;
  readonly origin?: string;
  readonly at?: string;
  readonly until?: string;
  readonly private: boolean;
  /** It came from a file that gave it no date, so its time says only when it was imported. */
  readonly imported: boolean;
  /** An open task that does not expire by age. */
  readonly stays?: boolean;
  /** The agent that wrote it by itself. */
  readonly by?: string;
  readonly replaces: readonly string[];
  /** It carries a must-understand attribute that this version does not know. */
  readonly withheld: boolean;
}

interface Line {
  line: string;
  /** Milliseconds. */
  written: number;
  /** The record's own id, or for a mark or a signal its target. */
  id: string;
  /** The free text after the bar. */
  text: string;
}

interface Signed {
  /** The agent that wrote it by itself. */
  by?: string;
}

export interface NoteRecord extends Line {
  type: "note" | "erased";
  n: number;
  /** Milliseconds of `at`, else of the writing. */
  time: number;
  attributes: Attributes;
}

/** The target of marks on the notebook as a whole. */
export const NOTEBOOK = "-";

export interface MarkRecord extends Line, Signed {
  type: "mark";
  key: string;
  /** Narrows the key: a link's target, a setting's project. */
  of: string;
  /** Never a person's words: those go in `text`, which erasing drops. Empty unsets the key. */
  value: string;
  /** On an exclusion that the person did not choose. */
  why?: Hold;
}

/** Its text is the origin. */
export interface SignalRecord extends Line, Signed {
  type: "signal";
  /** Signals on one note with the same `once` count as one. */
  once: string;
}

/** A note's place in its project's journal. */
export interface Position {
  time: number;
  n: number;
  id: string;
}

export interface SummaryRecord extends Line, Signed {
  type: "summary";
  project: string | null;
  first: Position;
  last: Position;
  digest: string;
  /** Notes in the range that were already erased when it was written. */
  erased: readonly string[];
  /** The summaries that it was written from. */
  from: readonly string[];
}

export interface UnknownRecord extends Line {
  type: "unknown";
}

export type LogRecord = NoteRecord | MarkRecord | SignalRecord | SummaryRecord | UnknownRecord;

export function comparePositions(a: Position, b: Position): number {
  return a.time - b.time || a.n - b.n || compareText(a.id, b.id);
}

/** By code unit, so that no locale can change an order. */
export function compareText(a: string, b: string): number {
  return a < b ? -1 : a > b ? 1 : 0;
}

export function oneOf<T extends string>(values: readonly T[], value: unknown): T | undefined {
  return values.find((known) => known === value);
}
