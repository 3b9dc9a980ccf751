import type { Entry } from "../log/state/entry.ts";
import type { Request } from "../notes/requests.ts";

/** Most useful first. Marks name them: add, never rename. */
export const CARD_TYPES = [
  "held",
  "request",
  "conflict",
  "replacement",
  "mention",
  "lesson",
  "unchecked",
  "stale",
  "fading",
  "repeat",
] as const;

export type CardType = (typeof CARD_TYPES)[number];

export interface Card {
  type: CardType;
  /** A conflict's rivals, oldest first. Otherwise the note in doubt, then any note that puts it in doubt. */
  entries: Entry[];
  request?: Request;
}
