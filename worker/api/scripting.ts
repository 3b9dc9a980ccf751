/** The scripting interface, `window.carryover`. Programs rely on these names and shapes: add, never change. */

import type { NewNote, Note, Scope } from "../notes/note.ts";
import type { Problem, Report } from "../report.ts";
import type { Hit } from "../search/hit.ts";
import type { RemoteSettings } from "../sync/settings.ts";
import type { Block } from "../tree/block.ts";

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
  /** The current notes that a text seems to be about, nearest first: three at most, unless `limit` says otherwise. */
  nearest(text: string, o?: Scope & { limit?: number }): Promise<{ note: Note }[]>;
  /** The few notes that matter for a task or its files, as a hook would give them; mostly none. */
  relevant(text: string, o?: Scope & { files?: string[] }): Promise<{ hits: { note: Note }[] }>;
  /** The files of a sentence model's folder. From then on this device also searches by meaning. */
  useModel(files: File[]): Promise<void>;
  /** Resolves when every note has its vector; at once without a model. */
  indexed(): Promise<void>;
  /** Which of the notes without a project its agents get. A new project gets only the rules. */
  setProject(name: string, settings: { general: "rules" | "all" }): Promise<void>;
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

/** The calls that a face on the notebook passes on. */
export const SCRIPTING_CALLS =
  `note notes recall context cover zoom similar nearest relevant useModel indexed setProject retract
  erase importFiles applyReply exportLog sync`.split(/\s+/) as Exclude<keyof Carryover, "version">[];
