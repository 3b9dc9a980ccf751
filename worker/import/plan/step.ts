import type { ImportedIdentity } from "../../log/format/ids.ts";
import type { Entry } from "../../log/state/entry.ts";
import type { Draft } from "../../notes/inheritance.ts";
import type { Union } from "../readers/own-log.ts";
import type { FileNote, Reading, Skipped } from "../reading.ts";

export interface Source {
  file: string;
  place?: string;
  /** What it has been called, in this release and in earlier ones. */
  names: string[];
  /** The earlier files that it is, and whose lines it may replace. */
  same: string[];
  /** Those that it may be, which is enough to keep their privacy. */
  related: string[];
}

export interface Identified extends ImportedIdentity {
  id: string;
  draft: FileNote;
  /** A line of a paste or a chat whose nearest note is private. */
  isNearPrivate?: boolean;
}

export interface IdentifiedFile {
  reading: Reading;
  source: Source;
  notes: Identified[];
}

/** What a file now says of a line that the notebook already has. */
export const UPDATES = {
  private: "The file makes its note private.",
  struck: "The file shows its note as no longer true.",
  until: "The file gives its note an end date.",
  moved: "The file puts its note under another heading or on another shelf.",
};
export type Update = keyof typeof UPDATES;

/** Why a line starts private, though its file does not say so. */
export const CAUTIONS = {
  source: "This starts private, as its file has a note that is private or was erased.",
  retracted: "This starts private, as it may hold what you retracted, corrected or erased.",
  heading: "This becomes private, as its new heading has words of a note that is private or was erased.",
  moved: "This starts private, as a note that is private or was erased has just left another of these files.",
  alike: "This starts private, as it resembles a private note.",
};

export interface Step {
  note: Identified;
  /** The id that stands for the line in the notebook. */
  id: string;
  change: "new" | "known" | "changed" | "back" | "erased";
  /** What a changed line would replace. For a known one, the note whose correction it is. */
  replaces: Entry[];
  updates?: Update[];
  /** What its note takes over from where the line stands now. */
  patch?: Partial<Draft>;
  caution?: keyof typeof CAUTIONS;
}

export interface FilePlan extends Omit<IdentifiedFile, "notes"> {
  steps: Step[];
  /** The notes whose lines have left the file, reworded ones too. */
  left: Entry[];
  /** The ids of the erased notes whose lines have just left it. */
  erasedLeft: string[];
  union?: Union;
  problems: Skipped[];
}
