/** The scripting interface, `window.carryover`. Programs rely on these names and shapes: add, never change. */

import type { Basis, Importance, Kind, Shelf } from "../log/format/records.ts";
import type { Status } from "../log/state/entry.ts";
import type { LessonProgress } from "../notes/visibility.ts";
import type { Tier } from "../salience/score.ts";

export interface Carryover {
  version: 1;
  note(input: NewNote): Promise<Note>;
  /** Oldest first, struck ones too; all of them without a limit. */
  notes(o?: Scope & { offset?: number; limit?: number }): Promise<{ total: number; notes: Note[] }>;
  /** `/…/` is a regular expression, in any case. */
  recall(query: string, o?: Scope & { limit?: number }): Promise<{ total: number; hits: Hit[] }>;
  context(
    o?: Scope & { tokens?: number; query?: string; instructions?: boolean },
  ): Promise<{ text: string; tokens: number; omitted: number }>;
  cover(o: Scope & { lines: number }): Promise<Block[]>;
  zoom(blockId: string): Promise<Block[]>;
  similar(text: string, o?: Scope): Promise<{ note: Note; relation: "repeats" | "replaces" }[]>;
  retract(id: string): Promise<void>;
  erase(id: string): Promise<void>;
  /** As "Accept all". A file's name may be a path: "TREE/2". */
  importFiles(
    files: File[],
    o?: Scope & { dateOrder?: "day-first" | "month-first"; passphrase?: string },
  ): Promise<Report>;
  /** As "Accept all", into the reply's own project. */
  applyReply(text: string, o?: Scope): Promise<Report>;
  exportLog(): Promise<Blob>;
  /** One round, in lines. `problems` is there only if files on the remote could not be read. */
  sync(remote: RemoteSettings): Promise<{ sent: number; received: number; problems?: Problem[] }>;
}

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
  checked?: string;
  /** A state note that is more than three days old. */
  lastKnown: boolean;
  /** For an inferred or suggested rule. */
  lesson?: LessonProgress;
}

export interface Hit {
  note: Note;
  /** What it replaced, in chain order. */
  earlier: Note[];
}

export interface Block {
  id: string;
  /** Struck, private and erased notes too. */
  count: number;
  text: string;
  written: boolean;
}

export interface Problem {
  file?: string;
  line?: number;
  message: string;
}

export interface Report {
  added: number;
  known: number;
  problems: Problem[];
}

export type RemoteSettings = { passphrase?: string } & (
  | { type: "webdav"; url: string; username?: string; password?: string }
  /** `url` is https://host/bucket/folder, or https://bucket.s3.region.host/folder. */
  | { type: "s3"; url: string; accessKeyId: string; secretAccessKey: string; region?: string }
  | { type: "folder"; handle: FileSystemDirectoryHandle }
);
