/** Bytes to text, however an editor saved them. */

import { breathe, type Job, stopIfCancelled } from "../jobs/slices.ts";
import { MAX_LINE } from "../log/format/document.ts";
import { Unreadable } from "./reading.ts";

const BYTES_AT_ONCE = 1 << 20;
const LINE_END = /\r\n|\r|\n/;
const [LF, CR] = [10, 13];
const utf8 = new TextDecoder("utf-8", { ignoreBOM: true });

type Encoding = "utf-8" | "utf-16le" | "utf-16be";

/** UTF-8, UTF-16 or Windows-1252, without a byte-order mark. Damage shows as U+FFFD. */
export function decodeText(bytes: Uint8Array): string {
  const encoding = encodingOf(bytes);
  const text = new TextDecoder(encoding).decode(bytes);
  if (encoding !== "utf-8" || !text.includes("\ufffd") || isMostlyUtf8(text)) return text;
  // Streaming avoids a shortcut in some engines that takes Windows-1252 for Latin-1.
  const western = new TextDecoder("windows-1252").decode(bytes, { stream: true });
  return isWestern(western) && !isValidUtf8(bytes) ? western : text;
}

export function linesOfText(text: string): string[] {
  return text.includes("\r") ? text.split(LINE_END) : text.split("\n");
}

/** The lines of a log, which may outgrow one string. A log is never taken for Windows-1252, which loses text. */
export async function decodeLines(file: Blob, mostLines: number, job: Job): Promise<string[]> {
  const encoding = encodingOf(await bytesOf(file.slice(0, 4096)));
  const lines: string[] = [];
  let next = wholeLinesAt(file, 0, encoding);
  for (let from = 0; from < file.size; ) {
    job.progress("Reading", from, file.size);
    const bytes = await next;
    if (!bytes) throw lineTooLong(lines.length + 1);
    from += bytes.length;
    // The browser reads on meanwhile. A failure shows when its turn comes.
    next = wholeLinesAt(file, from, encoding);
    next.catch(() => {});
    await breathe();
    stopIfCancelled(job);
    const more =
      encoding === "utf-8" ? utf8Lines(bytes) : linesOfText(new TextDecoder(encoding).decode(bytes));
    if (more.at(-1) === "") more.pop();
    for (const line of more) lines.push(line);
    if (lines.length > mostLines) throw tooManyLines(mostLines);
  }
  return lines;
}

export async function bytesOf(blob: Blob): Promise<Uint8Array<ArrayBuffer>> {
  try {
    return new Uint8Array(await blob.arrayBuffer());
  } catch {
    throw new Unreadable("The browser could not read this file. If it moved or changed, choose it again.");
  }
}

export function lineTooLong(line: number): Unreadable {
  const limit = MAX_LINE.toLocaleString("en");
  return new Unreadable(`This line is longer than the limit of ${limit} characters. Break it up.`, line);
}

export function tooManyLines(limit: number): Unreadable {
  return new Unreadable(
    `The file has more than ${limit.toLocaleString("en")} lines, which is the limit. Split it.`,
  );
}

function encodingOf(bytes: Uint8Array): Encoding {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return "utf-16le";
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return "utf-16be";
  // Without a mark, UTF-16 shows by the zero half of its spaces, digits and line ends.
  const zeros = [0, 0];
  const sample = bytes.subarray(0, 4096);
  for (const [index, byte] of sample.entries()) if (byte === 0) zeros[index % 2]++;
  const [fewer, more] = [Math.min(...zeros), Math.max(...zeros)];
  if (more < sample.length / 40 || more < 2 || fewer > more / 4) return "utf-8";
  return zeros[1] > zeros[0] ? "utf-16le" : "utf-16be";
}

/** One bad byte in a UTF-8 file must not turn all its other accents into nonsense. */
function isMostlyUtf8(text: string): boolean {
  let lead = 0;
  for (let index = 0; index < text.length; index++) {
    const code = text.charCodeAt(index);
    if (code > 127) lead += code === 0xfffd ? -1 : 1;
  }
  return lead >= 0;
}

function isValidUtf8(bytes: Uint8Array): boolean {
  try {
    new TextDecoder("utf-8", { fatal: true }).decode(bytes);
    return true;
  } catch {
    return false;
  }
}

/** Western accents stand alone or in pairs. Long runs of them are Cyrillic or CJK in a code page of its own. */
function isWestern(text: string): boolean {
  const accents = text.replace(/[\0-\x7f\xa0]+/g, "").length;
  const inRuns = text.length - text.replace(/[^\0-\x7f\xa0•–—…]{4,}/g, "").length;
  return inRuns <= accents / 2;
}

/** The next stretch that ends with a line or with the file. Undefined if no line end is in reach. */
async function wholeLinesAt(file: Blob, from: number, encoding: Encoding): Promise<Uint8Array | undefined> {
  const width = encoding === "utf-8" ? 1 : 2;
  const low = encoding === "utf-16be" ? 1 : 0;
  for (const size of [BYTES_AT_ONCE, 4 * MAX_LINE]) {
    const bytes = await bytesOf(file.slice(from, from + size));
    if (from + size >= file.size) return bytes;
    const unitAt = (at: number): number => bytes[at + low] + (width === 2 ? bytes[at + 1 - low] << 8 : 0);
    for (let at = size - 2 * width; at >= 0; at -= width) {
      if (unitAt(at) === LF || (unitAt(at) === CR && unitAt(at + width) !== LF))
        return bytes.subarray(0, at + width);
    }
  }
}

/** One wide character doubles a whole string and all its slices, so lines that hold one are decoded apart. */
function utf8Lines(bytes: Uint8Array): string[] {
  if (bytes.includes(CR)) return linesOfText(utf8.decode(bytes));
  const lines: string[] = [];
  const decodeRun = (from: number, to: number): void => {
    for (const line of utf8.decode(bytes.subarray(from, to)).split("\n")) lines.push(line);
  };
  let from = 0;
  for (let at = 0; at < bytes.length; at++) {
    if (bytes[at] < 128) continue;
    const before = bytes.lastIndexOf(LF, at);
    if (before >= from) decodeRun(from, before);
    const after = bytes.indexOf(LF, at);
    at = after < 0 ? bytes.length : after;
    decodeRun(before + 1, at);
    from = at + 1;
  }
  if (from <= bytes.length) decodeRun(from, bytes.length);
  return lines;
}
