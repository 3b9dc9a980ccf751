/** A segment: some lines of the log as an immutable file, named by the SHA-256 of its bytes. */

import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex } from "@noble/hashes/utils.js";
import { formatDocument, parseDocument } from "../../log/format/document.ts";
import { randomId } from "../../log/format/ids.ts";
import type { LogRecord } from "../../log/format/records.ts";
import { hashInName, isEncryptedName, segmentName } from "../../log/format/segment-names.ts";
import type { Random } from "../../platform/ports.ts";
import { type Keyring, wrappedKeyOf } from "../encryption/keyring.ts";

export type Unreadability = "damaged" | "newer" | "locked" | "plain";

export interface Unreadable {
  name: string;
  flaw: Unreadability;
}

export interface Opened {
  /** With a flaw, those of an intact file that could be read. */
  records: LogRecord[];
  key?: string;
  flaw?: Unreadability;
}

export function isIntact(name: string, bytes: Uint8Array): boolean {
  return bytesToHex(sha256(bytes)) === hashInName(name);
}

/** The nonce keeps a new segment from taking the name of one that another device is about to delete. */
export async function sealSegment(
  lines: readonly string[],
  random: Random,
  lock?: { keyring: Keyring; key: string },
): Promise<{ name: string; bytes: Uint8Array }> {
  const plain = new TextEncoder().encode(formatDocument(lines, `nonce=${randomId(random)}`).join(""));
  const bytes = lock ? await lock.keyring.encrypt(plain, lock.key) : plain;
  return { name: segmentName(bytesToHex(sha256(bytes)), lock !== undefined), bytes };
}

export async function openSegment(name: string, bytes: Uint8Array, keyring?: Keyring): Promise<Opened> {
  if (!isIntact(name, bytes)) return { records: [], flaw: "damaged" };
  if (!isEncryptedName(name)) return parseSegment(bytes);
  const key = wrappedKeyOf(bytes);
  if (key === undefined) return { records: [], flaw: "newer" };
  if (!(await keyring?.opens(key))) return { records: [], flaw: "locked" };
  const plain = await keyring?.decrypt(bytes, key);
  return plain ? { ...(await parseSegment(plain)), key } : { records: [], flaw: "damaged" };
}

export async function parseSegment(bytes: Uint8Array): Promise<Opened> {
  const { records, problems, fault } = await parseDocument(new TextDecoder().decode(bytes).split("\n"));
  if (problems.length === 0) return { records };
  return { records, flaw: fault === "newer" ? "newer" : "damaged" };
}
