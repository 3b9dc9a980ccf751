/** A set of lines as a file: an export, a backup, or the inside of a segment. */
import { inSlices, type Job } from "../../jobs/slices.ts";
import { parseLine } from "./parse.ts";
import { FORMAT_VERSION, type LogRecord } from "./records.ts";

const HEADER = /^carryover-log version=(\d+)(?: .*)?$/;
const FOOTER = /^end lines=(\d+)$/;
const BEYOND_PRINTABLE_ASCII = /[^ -~]/;
const LINES_PER_PART = 2000;
/** Far above any line that we write, and low enough that no line can stall a reader. */
export const MAX_LINE = 1_000_000;

/** The same lines give the same bytes. In parts, as a long log outgrows one string. `extra` joins the header. */
export function formatDocument(lines: readonly string[], extra = ""): string[] {
  const sorted = lines.toSorted();
  const parts = [`carryover-log version=${FORMAT_VERSION}${extra && ` ${extra}`}\n`];
  for (let from = 0; from < sorted.length; from += LINES_PER_PART) {
    parts.push(`${sorted.slice(from, from + LINES_PER_PART).join("\n")}\n`);
  }
  parts.push(`end lines=${sorted.length}\n`);
  return parts;
}

export interface LineProblem {
  /** Counted from 1. */
  line: number;
  message: string;
}

export interface Document {
  /** The lines that are whole. */
  records: LogRecord[];
  problems: LineProblem[];
  /** Why the file as a whole cannot be trusted; it is among the problems too. */
  fault?: "foreign" | "newer" | "truncated";
}

export function isDocumentStart(text: string): boolean {
  return /^\s*carryover-log\sversion=/.test(text.slice(0, 200));
}

/** Takes the file's lines without their ends. It forgives what editors do: edge spaces, blank lines, NFD. */
export async function parseDocument(lines: readonly string[], job?: Job): Promise<Document> {
  const start = Math.max(0, lines.findIndex(hasContent));
  const version = HEADER.exec(tidy(lines[start] ?? ""))?.[1];
  if (version === undefined) {
    const message =
      "This is not a Carryover log: it does not start with “carryover-log”. Choose a file that Export made.";
    return { records: [], problems: [{ line: start + 1, message }], fault: "foreign" };
  }
  if (Number(version) > FORMAT_VERSION) {
    const message = `This log is in format ${version}, from a newer Carryover. Update the app, then try again.`;
    return { records: [], problems: [{ line: start + 1, message }], fault: "newer" };
  }
  const last = lines.findLastIndex(hasContent);
  const whole = FOOTER.test(tidy(lines[last]));
  const document: Document = { records: [], problems: [] };
  const report = (index: number, message: string): void =>
    void document.problems.push({ line: index + 1, message });
  let found = 0;
  const readLine = (index: number): void => {
    const given = lines[index];
    const isPlain = given.length <= MAX_LINE && !BEYOND_PRINTABLE_ASCII.test(given);
    const line = isPlain ? given.trim() : given.length > MAX_LINE ? given : tidy(given);
    // Without the closing count, the last line may be cut anywhere.
    if (line === "" || HEADER.test(line) || (!whole && index === last)) return;
    const counted = FOOTER.exec(line)?.[1];
    if (counted !== undefined) {
      if (Number(counted) !== found) {
        report(
          index,
          `The log counts ${counted} lines but holds ${found}. If you did not edit it, import another copy too.`,
        );
      }
      found = 0;
      return;
    }
    found++;
    try {
      document.records.push(isPlain ? parseLine(line) : parseUndamaged(line));
    } catch (error) {
      report(index, `${(error as Error).message} The line was skipped; mend it or import another copy.`);
    }
  };
  const readLines = (from: number, to: number): void => {
    for (let index = from; index < to; index++) readLine(index);
  };
  await inSlices(last + 1, readLines, { job, step: "Reading" });
  if (!whole) {
    document.fault = "truncated";
    report(
      last,
      "The log is truncated: it breaks off here, before its closing “end” line. Export or copy it again.",
    );
  }
  return document;
}

function parseUndamaged(line: string): LogRecord {
  if (line.length > MAX_LINE)
    throw new Error(`This line is longer than ${MAX_LINE.toLocaleString("en")} characters.`);
  // We escape these, so bare ones come from a wrong encoding or a damaged disk.
  if (/[\ufffd\0\r\n]/.test(line) || !line.isWellFormed()) {
    throw new Error("This line holds characters that were damaged when the file was saved.");
  }
  return parseLine(line);
}

function hasContent(line: string): boolean {
  return line.trim() !== "";
}

/** We escape non-breaking spaces, so a bare one was a space before an editor changed it. */
function tidy(line: string): string {
  const trimmed = line.trim();
  return /[\u0080-\uffff]/.test(trimmed) ? trimmed.replace(/[\u00a0\u202f]/g, " ").normalize("NFC") : trimmed;
}
