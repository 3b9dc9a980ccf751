/** A note as callers see it. Scripts rely on these shapes: add, never change. */
import type { Basis, Hold, Importance, Kind, Shelf } from "../log/format/records.ts";
import type { Status } from "../log/state/entry.ts";
import type { Tier } from "../salience/score.ts";
import type { LessonProgress } from "./visibility.ts";

export interface Scope {
  /** A project's name; null for the notes without one. */
  project?: string | null;
  asOf?: string;
  includePrivate?: boolean;
}

export interface NewNote {
  text: string;
  /** When it happened, if not now: an instant or a bare date. */
  at?: string;
  project?: string | null;
  shelf?: Shelf;
  kind?: Kind;
  importance?: Importance;
  basis?: Basis;
  section?: string;
  topic?: string;
  replaces?: string[];
  source?: string;
  origin?: string;
  until?: string;
  private?: boolean;
}

export interface Note extends NewNote {
  id: string;
  project: string | null;
  shelf: Shelf;
  kind: Kind;
  importance: Importance;
  replaces: string[];
  private: boolean;
  status: Status;
  conflictsWith: string[];
  salience: number;
  tier: Tier;
  /** The shortest unique prefix of the id, for now. */
  shortId: string;
  /** When it was written, with the writer's offset. */
  written: string;
  /** `at`, else `written`. */
  time: string;
  /** The writer's local day of `time`. */
  day: string;
  /** It was imported without a date. */
  imported: boolean;
  occurrences: number;
  pinned: boolean;
  excluded: boolean;
  /** It needs a newer release to be understood, and reaches no agent until then. */
  withheld: boolean;
  /** It reaches no agent until the person answers: it looks like a secret, or another version is private or erased. */
  held?: Hold;
  /** The agent that wrote it by itself. */
  by?: string;
  /** Where it came from, in a person's words: the agent, "a chat" or a file. */
  from?: string;
  /** An open task that does not expire by age. */
  stays?: boolean;
  checked?: string;
  /** A state note that is more than three days old. */
  lastKnown: boolean;
  /** For an inferred or suggested rule. */
  lesson?: LessonProgress;
}
