import type { Entry } from "../../log/state/entry.ts";
import type { Union } from "../readers/own-log.ts";
import type { Reading, Skipped } from "../reading.ts";
import type { Identified } from "./identify.ts";

/** The name that the page gives to pasted text. No paste is a version of another. */
export const PASTED = "pasted.md";

/** What a file now says of a line that the notebook already has. */
export type Update = "private" | "struck" | "until";

export interface Step {
  note: Identified;
  /** The id that stands for the line in the notebook. */
  id: string;
  change: "new" | "known" | "changed" | "back" | "erased";
  /** What a changed line, or one that is back, would replace. */
  replaces: Entry[];
  /** The line is as it was: release 1 misread it, or what it stands under has changed. */
  isReread?: boolean;
  updates?: Update[];
}

export interface FilePlan {
  reading: Reading;
  /** Tells it from unrelated files of the same path. */
  copy: number;
  steps: Step[];
  /** The notes whose lines have left the file since its last import, reworded ones too. */
  left: Entry[];
  union?: Union;
  problems: Skipped[];
}
