/** What every reader makes of a file. No reader looks at the notebook. */

import type { Job } from "../jobs/slices.ts";
import type { LineProblem } from "../log/format/document.ts";
import type { LogRecord } from "../log/format/records.ts";
import type { WrittenAttributes } from "../log/format/spell.ts";
import type { Calendar } from "./dates/dates.ts";

/** A file as readers get it: decoded, in NFC, with plain spaces. */
export interface TextFile {
  name: string;
  lines: string[];
  calendar: Calendar;
  /** It is a chat assistant's answer, whose dates say when something was saved, not when it happened. */
  fromChat: boolean;
  /** The folder of its repository that a nested AGENTS.md speaks for. */
  scope?: string;
  /** Give the texts that release 1 made of it, by which its notes and its erased lines are known again. */
  asRelease1?: boolean;
  job: Job;
}

type Attributes = {
  -readonly [Name in Exclude<keyof WrittenAttributes, "replaces">]?: WrittenAttributes[Name];
};

export interface FileNote extends Attributes {
  text: string;
  line: number;
  /** Whom it is about, or where it holds. It goes in front of the text. */
  label?: string;
  /** Its lead-in and its step's number, with which the text starts. */
  leadIn?: string;
  /** Its date is when its file was saved, and moves with every edit. */
  isStamped?: boolean;
  /** A project that another file of the same account names. */
  projectId?: string;
  /** The file shows it as no longer true. */
  struck?: boolean;
  /** The day on which a struck one stopped being true. */
  ended?: string;
  /** The draft that took a struck one's place. */
  successor?: FileNote;
  /** What the file says about the note, such as why it was struck. It joins the source. */
  remark?: string;
  /** Only Carryover's own exports have this. */
  carried?: Carried;
}

export interface Carried {
  id: string;
  written?: string;
  n?: number;
  replaces: string[];
  marks: { key: string; value: string }[];
  /** It stays struck even if what replaced it is missing from the file. */
  replaced: boolean;
}

export interface DraftSummary {
  drafts: FileNote[];
  text: string;
  file: string;
  line: number;
}

/** What the person can settle, so that more of the file comes in. */
export type Question =
  | { about: "dateOrder"; example: string }
  | { about: "passphrase" }
  | { about: "leftOut" }
  | { about: "truncated"; wholeLines: number };

export interface Skipped extends LineProblem {
  /** What was passed over, if a note could be made of it. */
  text?: string;
  /** The person asked for it after all. */
  kept?: boolean;
}

export interface Content {
  /** In plain words: "CSV". */
  format: string;
  drafts: FileNote[];
  skipped: Skipped[];
  /** It is what a chat remembers of the person. */
  fromChat?: boolean;
  /** Each download of an account has another name, and is the same source. */
  fromAccount?: boolean;
  /** By the `projectId` of drafts. */
  projectNames?: Map<string, string>;
  /** Lines that may hold notes could not be read. */
  incomplete?: boolean;
  /** The heading above all others. It joins the origin. */
  title?: string;
  /** The lines of a Carryover log. */
  records?: LogRecord[];
  /** Smaller blocks first. */
  summaries?: DraftSummary[];
  question?: Question;
}

export interface Reading extends Content {
  name: string;
  /** Why nothing of the file comes in. */
  refused?: { line?: number; message: string };
  /** The project that its repository was given. */
  project?: string;
  /** Where it lies, for a host that knows. */
  place?: string;
  draftsOfRelease1?(): Promise<FileNote[]>;
}

/** The file as a whole cannot be read. The message names the cause and the next step. */
export class Unreadable extends Error {
  constructor(
    message: string,
    readonly line?: number,
    readonly question?: Question,
  ) {
    super(message);
  }
}

export function emptyContent(format: string): Content {
  return { format, drafts: [], skipped: [] };
}

/** Reports each line from `first` to `last`. */
export function skip(content: Content, why: string, first: number, last = first): undefined {
  for (let line = first; line <= last; line++) content.skipped.push({ line, message: `Skipped: ${why}` });
}

/** As `skip`, for a part of a line. */
export function skipText(content: Content, why: string, line: number, text: string): undefined {
  content.skipped.push({ line, message: `Skipped: ${why}`, text: text.trim() });
}

/** As `skip`, for lines that may well hold notes. */
export function skipUnread(content: Content, why: string, first: number, last = first): undefined {
  content.incomplete = true;
  skip(content, why, first, last);
}

/** The line waits until the person says which way round its date is. */
export function askDateOrder(content: Content, example: string, line: number): undefined {
  content.question ??= { about: "dateOrder", example };
  const why = `the date ${example} is ambiguous, as either the day or the month may come first. Give the date order, or write it as YYYY-MM-DD.`;
  skipUnread(content, why, line);
}

export function reportBadDate(content: Content, spelling: string, line: number): void {
  const message = `“${spelling.slice(0, 40)}” cannot be read as a date, so the note does not take it. Write it as YYYY-MM-DD.`;
  content.skipped.push({ line, message });
}

/** Without a terminal's colour codes, and without the NULs that pad a field. */
export function withoutControls(text: string): string {
  // biome-ignore lint/suspicious/noControlCharactersInRegex: these are what it takes out
  return text.replace(/\x1b\[[\d;]{0,20}m|(?<!\0)\0{1,300}(?=$|[",;\t])/gm, "");
}

export function oneLine(text: string): string {
  return withoutControls(text).replace(/\s+/g, " ").trim();
}

/** Half an emoji, which a cut leaves behind, makes a model's API refuse the whole request. */
export function wellFormed(text: string): string {
  return text.isWellFormed() ? text : text.replace(/\p{Cs}/gu, "").trim();
}

export function hasWords(text: string): boolean {
  return /[\p{L}\p{N}\p{Extended_Pictographic}]/u.test(text);
}
