/** A file's lines. */

import { breathe, type Job, stopIfCancelled } from "../jobs/slices.ts";
import { MAX_LINE } from "../log/format/document.ts";
import { type Guess, unicodeOf, WESTERN } from "./encoding.ts";
import { type Skipped, Unreadable } from "./reading.ts";

/** Of chardet's 100. */
const SURE = 25;
const BYTES_AT_ONCE = 1 << 20;
const LINE_FEED = 10;

export function linesOfText(text: string): string[] {
  return text.includes("\r") ? text.split(/\r\n|\r|\n/) : text.split("\n");
}

/** A log may outgrow one string. It is never taken for a code page, which would change its text. */
export async function linesOfLog(file: Blob, mostLines: number, job: Job): Promise<string[]> {
  const decoder = new TextDecoder(unicodeOf(await bytesOf(file.slice(0, 4096))));
  const lines: string[] = [];
  let rest = "";
  const take = (bytes: Uint8Array, stream: boolean): void => {
    const text = rest + decoder.decode(bytes, { stream });
    // Its line feed may be the next stretch's first character.
    const held = stream && text.endsWith("\r") ? "\r" : "";
    const more = linesOfText(held ? text.slice(0, -1) : text);
    rest = more.pop() + held;
    for (const line of more) lines.push(line);
  };
  for (let from = 0; from < file.size; from += BYTES_AT_ONCE) {
    job.progress("Reading", from, file.size);
    const bytes = await bytesOf(file.slice(from, from + BYTES_AT_ONCE));
    await breathe();
    stopIfCancelled(job);
    for (const piece of decoder.encoding === "utf-8" ? byWidth(bytes) : [bytes]) take(piece, true);
    if (rest.length > 2 * MAX_LINE) throw lineTooLong(lines.length + 1);
    if (lines.length > mostLines) throw tooManyLines(mostLines);
  }
  take(new Uint8Array(), false);
  if (rest !== "") lines.push(rest);
  return lines;
}

/** Parts the lines beyond ASCII from the others. Decoded together, all would take two bytes a character, also once stored. */
function* byWidth(bytes: Uint8Array): Generator<Uint8Array> {
  for (let from = 0; from < bytes.length; ) {
    const wide = endOfAscii(bytes, from);
    const start = wide === bytes.length ? wide : Math.max(from, bytes.lastIndexOf(LINE_FEED, wide) + 1);
    const end = bytes.indexOf(LINE_FEED, wide) + 1 || bytes.length;
    if (from < start) yield bytes.subarray(from, start);
    if (start < end) yield bytes.subarray(start, end);
    from = end;
  }
}

function endOfAscii(bytes: Uint8Array, from: number): number {
  let at = from;
  while (at < bytes.length && bytes[at] < 128) at++;
  return at;
}

export async function bytesOf(blob: Blob): Promise<Uint8Array<ArrayBuffer>> {
  try {
    return new Uint8Array(await blob.arrayBuffer());
  } catch {
    throw new Unreadable("This file could not be read. If it moved or changed, choose it again.");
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

/** Western accents stand alone or in pairs. Runs of other letters need a code page that is surely theirs. */
export function doubtAbout(text: string, { name, confidence }: Guess): Skipped[] {
  const isWestern = WESTERN.test(name);
  const advice = "Save it as UTF-8, and import it again.";
  const isSure = !isWestern && confidence >= SURE && isMostlyLetters(text);
  if (!isSure && /[^\0-\x7f\xa0•–—…]{4}/.test(text))
    throw new Unreadable(
      `This text is not in UTF-8, and its encoding is unclear (perhaps ${name}). ${advice}`,
      1,
    );
  return isWestern
    ? []
    : [{ line: 1, message: `Read as ${name}. If its letters look wrong, undo the import. ${advice}` }];
}

/** Beyond ASCII. chardet scores only the letters, so it can be sure of one letter among box drawings. */
function isMostlyLetters(text: string): boolean {
  const beyond = text.replace(/[\0-\x7f]+/g, "");
  return 2 * beyond.replace(/[\p{L}\p{M}]+/gu, "").length < beyond.length;
}
