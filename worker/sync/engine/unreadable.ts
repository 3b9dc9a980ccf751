import type { Problem } from "../../report.ts";
import type { Outcome } from "./engine.ts";
import type { Unreadability } from "./segment.ts";

/** Why a file of ours cannot be read, and what to do. */
export const WHY_UNREADABLE: Record<Unreadability, string> = {
  damaged:
    "It is cut short, empty or altered. If it is still being copied, wait; otherwise delete it, and any device that has its notes sends them again.",
  newer: "A newer Carryover wrote it. Update this app to read it.",
  locked: "It was encrypted with another passphrase. Enter the same passphrase on all your devices.",
};

/** A round's outcome as scripts and the command get it. */
export function reportOf({ unreadable, ...counts }: Outcome): {
  sent: number;
  received: number;
  problems?: Problem[];
} {
  const problems = unreadable.map(({ name, flaw }) => ({
    file: name,
    message: `This file is unreadable. ${WHY_UNREADABLE[flaw]}`,
  }));
  return problems.length > 0 ? { ...counts, problems } : counts;
}
