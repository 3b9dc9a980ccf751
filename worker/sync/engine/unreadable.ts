import type { Flaw } from "./segment.ts";

/** Why a file of ours cannot be read, and what to do. */
export const FLAWS: Record<Flaw, string> = {
  damaged:
    "It is cut short, empty or altered. If it is still being copied, wait; otherwise delete it, and any device that has its notes sends them again.",
  newer: "A newer Carryover wrote it. Update this app to read it.",
  locked: "It was encrypted with another passphrase. Enter the same passphrase on all your devices.",
};
