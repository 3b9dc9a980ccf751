/** The folders that a client has open, and the files in them. */
import { realpathSync } from "node:fs";
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
import type { Caller } from "../../worker/agents/caller.ts";
import { callerOf } from "../caller.ts";

/** One for each repository among the folders; one in all if there is none. */
export function callersIn(who: Parameters<typeof callerOf>[0], folders: string[]): Caller[] {
  const all = folders.map((folder) => callerOf(who, [folder]));
  const inRepositories = all.filter(
    ({ checkout }, at) => checkout && all.findIndex((other) => other.checkout?.root === checkout.root) === at,
  );
  return inRepositories.length > 0 ? inRepositories : all.slice(0, 1);
}

/** Those that lie under `root`, from there on and with forward slashes. Relative ones start at `folder`. */
export function filesWithin(root: string, folder: string, files: string[]): string[] {
  return files
    .map((file) => relative(real(root), real(resolve(folder, file))))
    .filter((path) => path !== "" && path.split(sep)[0] !== ".." && !isAbsolute(path))
    .map((path) => path.replaceAll(sep, "/"));
}

/** The file may be yet to be made. */
function real(path: string): string {
  try {
    return realpathSync.native(path);
  } catch {
    return path === dirname(path) ? path : join(real(dirname(path)), basename(path));
  }
}
