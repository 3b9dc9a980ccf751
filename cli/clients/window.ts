/** The folders that a client has open, and the files in them. */
import { existsSync, realpathSync } from "node:fs";
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
import type { Caller } from "../../worker/agents/caller.ts";
import { callerOf, type Who } from "../caller.ts";

/** One for each repository among the folders; one in all if there is none. */
export function callersIn(who: Who, folders: string[]): Caller[] {
  const all = folders.map((folder) => callerOf(who, [folder]));
  const inRepositories = all.filter(
    ({ checkout }, at) => checkout && all.findIndex((other) => other.checkout?.root === checkout.root) === at,
  );
  return inRepositories.length > 0 ? inRepositories : all.slice(0, 1);
}

/**
 * Each with the files that lie in it, from its root on and with forward slashes. Relative ones start at the first folder.
 * A file that a tool `handled` brings its own repository, since clients do not name the folders that were added to a chat.
 */
export function callersAbout(
  who: Who,
  folders: string[],
  files: string[],
  handled: boolean,
): { caller: Caller; files: string[] }[] {
  const paths = files
    .map((file) => real(resolve(folders[0], file)))
    .filter((path) => handled || existsSync(path));
  const within = (caller: Caller): string[] =>
    paths
      .map((path) => relative(real(caller.checkout?.root ?? folders[0]), path))
      .filter((path) => path !== "" && path.split(sep)[0] !== ".." && !isAbsolute(path))
      .map((path) => path.replaceAll(sep, "/"));
  return callersIn(who, handled ? [...new Set([...folders, ...paths.map(dirname)])] : folders)
    .map((caller) => ({ caller, files: within(caller) }))
    .filter((each) => !handled || each.files.length > 0);
}

/** The file may be yet to be made. */
function real(path: string): string {
  try {
    return realpathSync.native(path);
  } catch {
    return path === dirname(path) ? path : join(real(dirname(path)), basename(path));
  }
}
