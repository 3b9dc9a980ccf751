/**
 * A lock between processes. Each contender puts down a claim of its own, and holds the lock if it then sees no
 * other living claim. So a dead holder's claim is never taken over, which two could do at once.
 */
import fs from "node:fs";
import { join } from "node:path";
import type { Platform } from "../ports.ts";
import { isRunning, makePrivateFolder, namesIn, remove } from "./disk.ts";
import { explained } from "./home/failures.ts";
import { fileNameOf } from "./home/values.ts";

/** In milliseconds. A process id can be reused, so a holder also shows that it is alive. */
const [RENEW_EVERY, LAPSES_AFTER, LONGEST_PAUSE] = [10_000, 120_000, 150];

export function folderLock(home: string): Platform["lock"] {
  const folder = join(home, "locks");
  return async (name, work) => {
    const prefix = `${fileNameOf(name)}.`;
    const own = `${prefix}${process.pid}.${crypto.randomUUID()}`;
    const claim = (): void => {
      makePrivateFolder(folder);
      fs.writeFileSync(join(folder, own), "", { mode: 0o600 });
    };
    const isRival = (other: string): boolean =>
      other !== own && other.startsWith(prefix) && isAlive(join(folder, other), Number(other.split(".")[1]));
    for (;;) {
      explained(home, claim);
      if (!namesIn(folder).some(isRival)) break;
      remove(join(folder, own));
      await new Promise((resolve) => setTimeout(resolve, Math.random() * LONGEST_PAUSE));
    }
    const renewing = setInterval(
      () => fs.utimes(join(folder, own), new Date(), new Date(), () => {}),
      RENEW_EVERY,
    );
    try {
      return await work();
    } finally {
      clearInterval(renewing);
      remove(join(folder, own));
    }
  };
}

function isAlive(claim: string, pid: number): boolean {
  const renewed = fs.statSync(claim, { throwIfNoEntry: false })?.mtimeMs ?? 0;
  if (isRunning(pid) && Date.now() - renewed < LAPSES_AFTER) return true;
  remove(claim);
  return false;
}
