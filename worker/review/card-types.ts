import type { Entry } from "../log/state/entry.ts";
import type { Request } from "../notes/requests.ts";

/** Most harmful first. Marks name them: add, never rename. */
export const CARD_TYPES = [
  "request",
  "held",
  "conflict",
  "doubtful",
  "unmerged",
  "replacement",
  "lesson",
  "stale",
  "team",
  "unchecked",
] as const;

export type CardType = (typeof CARD_TYPES)[number];

export interface Card {
  type: CardType;
  /** A conflict's rivals, oldest first, or a branch's notes. Otherwise the note in doubt, then any note that puts it in doubt. */
  entries: Entry[];
  request?: Request;
  /** What a checkout lacks, and where it went. */
  missing?: { name: string; now?: string }[];
  branch?: string;
}

/** What the checkouts of a home folder say of the notes. */
export interface Findings {
  doubtful: { id: string; missing: NonNullable<Card["missing"]> }[];
  /** Imported lines that their file still holds. */
  inFile: string[];
  unmerged: { branch: string; ids: string[] }[];
  /** The keys of the projects that have a checkout to share notes in. */
  teams: string[];
}
