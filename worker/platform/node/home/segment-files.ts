/** Plain segments as files. They are those of a folder remote. */
import { createHash } from "node:crypto";
import fs from "node:fs";
import { join } from "node:path";
import { formatDocument } from "../../../log/format/document.ts";
import { randomId } from "../../../log/format/ids.ts";
import { FORMAT_VERSION } from "../../../log/format/records.ts";
import { hashInName, isEncryptedName, segmentName } from "../../../log/format/segment-names.ts";
import { systemRandom } from "../../standard.ts";
import { codeOf, makePrivateFolder, publish, unlessMissing } from "../disk.ts";

export type Reading =
  /** Whole lines, each ending in a newline. */
  | { lines: string }
  /** What a segment of ours holds that cannot be trusted. */
  | { damaged: string }
  | { problem: string; isNewer?: boolean };

const FOREIGN = { problem: "is no part of the log, and was left alone. Move it out of that folder." };

/** Undefined if the file has just gone. */
export function readSegment(folder: string, name: string): Reading | undefined {
  const hash = hashInName(name);
  if (!hash) return FOREIGN;
  if (isEncryptedName(name))
    return {
      problem: "is encrypted, and was left alone. Move it to a folder of its own, and sync with that.",
    };
  let bytes: Buffer | undefined;
  try {
    bytes = unlessMissing(() => fs.readFileSync(join(folder, name)));
  } catch (error) {
    if (codeOf(error) === "EISDIR") return FOREIGN;
    if (codeOf(error) === "EIO") return { damaged: "" };
    throw error;
  }
  if (!bytes) return undefined;
  const text = bytes.toString();
  // Half a commit could hold a note without the mark that makes it private, so none of it is read.
  if (sha256(bytes) !== hash) return { damaged: text };
  const version = /^carryover-log version=(\d+)[ \n]/.exec(text)?.[1];
  const end = text.lastIndexOf("\nend lines=");
  if (Number(version) > FORMAT_VERSION)
    return { problem: "is from a newer Carryover. Update to read it.", isNewer: true };
  if (version === undefined || end < 0) return FOREIGN;
  return { lines: text.slice(text.indexOf("\n") + 1, end + 1) };
}

/** Gives its name. The nonce keeps that from being the name of a file that another process is about to delete. */
export function writeSegment(folder: string, lines: readonly string[]): string {
  const bytes = Buffer.from(formatDocument(lines, `nonce=${randomId(systemRandom)}`).join(""));
  const name = segmentName(sha256(bytes));
  makePrivateFolder(folder);
  publish(join(folder, name), bytes);
  return name;
}

export function sha256(content: Uint8Array | string): string {
  return createHash("sha256").update(content).digest("hex");
}
