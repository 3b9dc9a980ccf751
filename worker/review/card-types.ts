/** Most useful first. Marks name them: add, never rename. */
export const CARD_TYPES = [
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
