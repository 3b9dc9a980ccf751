/** What an import refuses to go beyond. docs/reference/importing.md states these figures. */
import { Unreadable } from "./reading.ts";

const MB = 1_000_000;

export const LIMITS = {
  logBytes: 1000 * MB,
  logLines: 10_000_000,
  /** Every other kind of file is parsed as a whole. */
  fileBytes: 100 * MB,
  fileLines: 1_000_000,
  unpackedBytes: 300 * MB,
  files: 10_000,
  /** Most of an account export's are pictures, which are not read. */
  zipEntries: 200_000,
  zipDepth: 3,
  /** Of lists, quotes and JSON. */
  nesting: 40,
};

export function inMegabytes(bytes: number): string {
  return `${Math.ceil(bytes / MB).toLocaleString("en")} MB`;
}

export function tooDeep(line: number): Unreadable {
  return new Unreadable(
    `This is nested more than ${LIMITS.nesting} levels deep, which is the limit. Flatten it.`,
    line,
  );
}

export function tooLarge(bytes: number, limit: number): Unreadable {
  return new Unreadable(
    `The file has ${inMegabytes(bytes)}, and the limit for its kind is ${inMegabytes(limit)}. Split it.`,
  );
}
