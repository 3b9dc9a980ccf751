import { sha256 } from "@noble/hashes/sha2.js";
import type { Random } from "../../platform/ports.ts";

/** Crockford's base 32: no i, l, o or u to misread. */
const ALPHABET = "0123456789abcdefghjkmnpqrstvwxyz";
const ID = /^[0-9a-z]{16}$/;
const HALF = 8;
const encoder = new TextEncoder();

export function isId(text: string): boolean {
  return ID.test(text);
}

export function randomId(random: Random): string {
  return spell(random(2 * HALF));
}

/** SHA-256 of the parts as a JSON array, a letter from each of its first `length` bytes. This can never change. */
export function hashOf(parts: readonly (string | number | null)[], length: number): string {
  return spell(sha256(encoder.encode(JSON.stringify(parts))).subarray(0, length));
}

export interface ImportedIdentity {
  text: string;
  /** The note's own date, as its `at` spells it. */
  at?: string;
  project: string | null;
  section?: string;
  /** How many notes before it in its file were equal in all of the above. */
  repeat: number;
  /** For a line that returns: the note that it replaces. */
  returnsAfter?: string;
}

export function importedId(note: ImportedIdentity): string {
  const { at = "", project, section = "", repeat, returnsAfter = "" } = note;
  return derivedId(note.text, ["import", at, project, section.normalize("NFC"), repeat, returnsAfter]);
}

export function replyId(
  text: string,
  project: string | null,
  stamp: string,
  targets: readonly string[],
): string {
  return derivedId(text, ["reply", project, stamp, ...targets.toSorted()]);
}

/** Stands for a second text under one id, as in a hand-edited export. */
export function variantId(id: string, text: string): string {
  return derivedId(text, ["variant", id]);
}

/** The half of a derived id that hashes the text alone, by which erased text is recognised. */
export function textHalf(id: string): string {
  return id.slice(HALF);
}

/** The half that differs between equal texts comes first, so that short prefixes stay short. */
function derivedId(text: string, place: (string | number | null)[]): string {
  const ofText = hashOf([text.normalize("NFC")], HALF);
  return hashOf([...place, ofText], HALF) + ofText;
}

function spell(bytes: Uint8Array): string {
  let letters = "";
  for (const byte of bytes) letters += ALPHABET[byte & 31];
  return letters;
}
