/** The five records of the log, as read from their lines. docs/reference/format.md has the grammar. */
import type { Attributes } from "./attributes.ts";
import { BASES, IMPORTANCES, KINDS, SHELVES } from "./choices.ts";

export { BASES, IMPORTANCES, KINDS, SHELVES };

export const FORMAT_VERSION = 1;
/** In characters (code points). */
export const MAX_TEXT = 2000;

/** Why a note is held back until the person answers. */
export const HOLDS = ["secret", "chain", "repeat", "damage", "wider"] as const;

export type Hold = (typeof HOLDS)[number];
export type Shelf = (typeof SHELVES)[number];
export type Kind = (typeof KINDS)[number];
export type Importance = (typeof IMPORTANCES)[number];
export type Basis = (typeof BASES)[number];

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
  chat?: string;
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
