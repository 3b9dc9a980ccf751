/** The checkpoint as a file: a line that names the segments it covers, the hash of that line, then its bytes. */
import fs from "node:fs";
import { join } from "node:path";
import { CHECKPOINT } from "../../ports.ts";
import { makePrivateFolder, publish } from "../disk.ts";
import type { Bookmark } from "./coverage.ts";
import { sha256 } from "./segment-files.ts";

const FILE = `${CHECKPOINT}.bin`;
const HASH_LENGTH = 64;
/** Change it with `Bookmark`, which is read before the build is checked. */
const LAYOUT = "bookmark 1";

export interface CheckpointFile {
  bytes: Uint8Array;
  bookmark: Bookmark;
}

/** Undefined if its first line is damaged, or was laid out otherwise by another release. */
export function readCheckpoint(folder: string): CheckpointFile | undefined {
  const file = fs.readFileSync(join(folder, FILE));
  const end = file.indexOf("\n") + 1;
  const line = file.subarray(0, end);
  if (end === 0 || file.toString("latin1", end, end + HASH_LENGTH) !== hashOf(line)) return undefined;
  return { bytes: file.subarray(end + HASH_LENGTH), bookmark: JSON.parse(line.toString()) };
}

export function writeCheckpoint(folder: string, parts: Uint8Array[], bookmark: Bookmark): void {
  const json = Buffer.from(JSON.stringify(bookmark));
  // The bytes must start at a multiple of 8.
  const line = Buffer.concat([json, Buffer.from("\n".padStart(8 - (json.length % 8)))]);
  makePrivateFolder(folder);
  publish(join(folder, FILE), Buffer.concat([line, Buffer.from(hashOf(line)), ...parts]), { flush: false });
}

function hashOf(line: Buffer): string {
  return sha256(LAYOUT + line.toString());
}
