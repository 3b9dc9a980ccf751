/** A note as callers see it. Scripts rely on these shapes: add, never change. */
import type { AttributeName, Attributes, NameWith, ValueOf } from "../log/format/attributes.ts";
import type { Hold } from "../log/format/records.ts";
import type { Status } from "../log/state/entry.ts";
import type { Tier } from "../salience/score.ts";
import type { LessonProgress } from "./lessons.ts";

export interface Scope {
  /** A project's name; null for the notes without one. */
  project?: string | null;
  asOf?: string;
  includePrivate?: boolean;
}

/** log/format/attributes.ts declares the attributes. `project` is a name here. */
export type NewNote = { text: string } & {
  [Name in Exclude<AttributeName, NameWith<{ internal: true }>>]?: ValueOf<Name>;
};

export interface Note extends Omit<Attributes, "replaces"> {
  id: string;
  text: string;
  replaces: string[];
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
  occurrences: number;
  pinned: boolean;
  excluded: boolean;
  /** Why it waits for the person to say which agents may have it. */
  held?: Hold;
  /** Where it came from, in a person's words: the agent, "a chat" or a file. */
  from?: string;
  checked?: string;
  /** A state note that is more than three days old. */
  lastKnown: boolean;
  /** For an inferred or suggested rule. */
  lesson?: LessonProgress;
}
