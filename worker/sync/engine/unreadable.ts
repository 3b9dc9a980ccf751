import type { Problem } from "../../report.ts";
import type { Outcome } from "./engine.ts";
import type { Unreadability } from "./segment.ts";

/** Why a file of ours cannot be read, and what to do. */
export const WHY_UNREADABLE: Record<Unreadability, string> = {
  damaged:
    "It is cut short, empty or altered. Agents get no notes meanwhile, as it may make some private or untrue. Sync your other devices, which mend it. If it stays, delete it, and any device that has its notes sends them again.",
  newer: "A newer Carryover wrote it. Update this app to read it.",
  locked: "It was encrypted with another passphrase. Enter the same passphrase on all your devices.",
  plain:
    "It is not encrypted, so anyone may have put it there, and it was not merged. If a device of yours wrote it, enter the passphrase on that one, which sends its notes again. Otherwise delete it, or import it if you trust it.",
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
