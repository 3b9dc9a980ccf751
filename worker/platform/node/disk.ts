/** Files that many processes share without a lock. Synchronous: a short command starts sooner, and no step interleaves. */
import fs from "node:fs";
import { dirname, join } from "node:path";
import stubborn from "stubborn-fs";

const UNFINISHED = /^\.carryover-(\d+)-\w+\.tmp$/;
const ATTEMPTS = 20;
/** In milliseconds. On Windows, a virus scanner holds a new file for a moment. */
const RENAME_WITHIN = 5000;
let written = 0;

export function codeOf(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException | undefined)?.code;
}

export function isFull(error: unknown): boolean {
  return ["ENOSPC", "EDQUOT", "EFBIG"].includes(codeOf(error) ?? "");
}

export function isForbidden(error: unknown): boolean {
  return ["EACCES", "EPERM", "EROFS"].includes(codeOf(error) ?? "");
}

export function unlessMissing<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch (error) {
    if (codeOf(error) === "ENOENT") return undefined;
    throw error;
  }
}

/** Passes over the system's errors alone. */
export function quietly<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch (error) {
    if ((error as NodeJS.ErrnoException).syscall) return undefined;
    throw error;
  }
}

/** Changes when the file is written or replaced. Undefined if there is none. */
export function stampOf(path: string): string | undefined {
  const stats = fs.statSync(path, { throwIfNoEntry: false });
  return stats && `${stats.size} ${stats.mtimeMs} ${stats.ino}`;
}

export function namesIn(folder: string): string[] {
  return unlessMissing(() => fs.readdirSync(folder)) ?? [];
}

export function remove(path: string): void {
  unlessMissing(() => fs.unlinkSync(path));
}

export function rename(from: string, to: string): void {
  stubborn.retry.renameSync({ timeout: RENAME_WITHIN })(from, to);
}

export function makePrivateFolder(path: string): void {
  fs.mkdirSync(path, { recursive: true, mode: 0o700 });
}

/** Writes a file whole or not at all. Its folder must exist. `flush` makes it last through a loss of power. */
export function publish(
  path: string,
  content: Uint8Array | string,
  { flush = true, mode = 0o600 } = {},
): void {
  const folder = dirname(path);
  for (let attempt = 1; ; attempt++) {
    const unfinished = join(folder, `.carryover-${process.pid}-${Date.now().toString(36)}${written++}.tmp`);
    try {
      fs.writeFileSync(unfinished, content, { flag: "wx", flush, mode });
      rename(unfinished, path);
      break;
    } catch (error) {
      if (fs.existsSync(unfinished)) remove(unfinished);
      // An erasure in another process removes every unfinished file, ours too.
      if (codeOf(error) !== "ENOENT" || attempt === ATTEMPTS) throw error;
    }
  }
  if (flush) flushFolder(folder);
}

export function isUnfinished(name: string): boolean {
  return UNFINISHED.test(name);
}

/** An unfinished file whose process is gone. */
export function isAbandoned(name: string): boolean {
  const pid = UNFINISHED.exec(name)?.[1];
  return pid !== undefined && !isRunning(Number(pid));
}

export function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return codeOf(error) === "EPERM";
  }
}

function flushFolder(folder: string): void {
  try {
    const descriptor = fs.openSync(folder, "r");
    try {
      fs.fsyncSync(descriptor);
    } finally {
      fs.closeSync(descriptor);
    }
  } catch {
    // Windows and some network disks cannot. The file is in place either way.
  }
}
