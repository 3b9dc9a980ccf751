/** What every reader makes of a file. No reader looks at the notebook. */

import { inSlices, type Job } from "../jobs/slices.ts";
import type { LineProblem } from "../log/format/document.ts";
import type { LogRecord } from "../log/format/records.ts";
import type { WrittenAttributes } from "../log/format/spell.ts";
import { isRefusal } from "../refusal.ts";
import type { Calendar } from "./dates/dates.ts";

/** A file as readers get it: decoded, in NFC, with plain spaces. */
export interface TextFile {
  name: string;
  lines: string[];
  calendar: Calendar;
  /** It is a chat assistant's answer, whose dates say when something was saved, not when it happened. */
  fromChat: boolean;
  /** Where it lies, as far as that is known. Its folders say what kind of file it is. */
  path?: string;
  /** The folder of its repository that it speaks for, if it holds instructions. Empty for the root. */
  scope?: string;
  /** An instruction file takes it in with `@`. */
  isReferred?: boolean;
  job: Job;
}

type Attributes = {
  -readonly [Name in Exclude<keyof WrittenAttributes, "replaces" | "line">]?: WrittenAttributes[Name];
};

export interface FileNote extends Attributes {
  text: string;
  line: number;
  /** The start of a row's text, which says whom or what it is about. A row about another is never its new version. */
  subject?: string;
  /** The file of a memory folder that this line of its index stands for. */
  indexes?: string;
  /** A project that another file of the same account names. */
  projectId?: string;
  /** The file shows it as no longer true. */
  struck?: boolean;
  /** The day on which a struck one stopped being true. */
  ended?: string;
  /** The draft that took a struck one's place. */
  successor?: FileNote;
  /** What the file says about the note, such as why it was struck. It joins the source, and the preview shows it. */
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
  /** Its text, as the file spells it, has a private mark at either end or opens with a strike. */
  looksMarked: boolean;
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
  /** Tells that account from others, if the file does. */
  account?: string;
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
  references?: Reference[];
}

/** `@docs/style.md` in an instruction file. */
export interface Reference {
  line: number;
  path: string;
  /** Its line says nothing else. */
  isAlone: boolean;
}

/** What only a host with a file system knows of a file. */
export interface Location {
  path: string;
  /** Where a link leads. Files in different places are different sources. */
  target?: string;
  /** That of its repository. */
  root?: string;
  /** Its notes' `file`, if not its name. */
  file?: string;
  /** It holds for all of the person's work, wherever it is imported from. */
  isGeneral?: boolean;
}

export interface Reading extends Content {
  name: string;
  /** Why nothing of the file comes in. */
  refused?: { line?: number; message: string };
  location?: Location;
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

export function refused(name: string, error: Error): Reading {
  const { line, question } = error instanceof Unreadable ? error : ({} as Partial<Unreadable>);
  const isWorded = error instanceof Unreadable || isRefusal(error);
  const message = isWorded
    ? error.message
    : `Reading this file failed (${(error as Error).message}). Try again, or save it as plain text.`;
  return { ...emptyContent(""), name, question, incomplete: true, refused: { line, message } };
}

export function emptyContent(format: string): Content {
  return { format, drafts: [], skipped: [] };
}

/** With pauses, in which other calls run and the job can be cancelled. */
export function readEach<T>(
  items: readonly T[],
  job: Job,
  read: (item: T, index: number) => void,
): Promise<void> {
  const slice = (from: number, to: number): void => {
    for (let index = from; index < to; index++) read(items[index], index);
  };
  return inSlices(items.length, slice, { job, step: "Reading" });
}

/** Reports each line from `first` to `last`. */
export function skip(content: Content, why: string, first: number, last = first): undefined {
  for (let line = first; line <= last; line++) content.skipped.push({ line, message: `Skipped: ${why}` });
}

/** Reports what the person should know of a line that may well come in. */
export function remark(content: Content, message: string, line: number): void {
  content.skipped.push({ line, message });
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
