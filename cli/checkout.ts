/** Which git repository a folder is in. It reads git's files, since starting git takes as long as all the rest. */
import { readFileSync, realpathSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, join, resolve, sep } from "node:path";
import { fileURLToPath } from "node:url";
import type { Checkout } from "../worker/agents/caller.ts";

/** A clone of a clone is followed this far. */
const MOST_CLONES = 8;

/** Undefined outside a repository. The user's home is none, even if its dotfiles are under git. */
export function checkoutAt(folder: string, userHome = homedir()): Checkout | undefined {
  const [start, home] = [real(folder), real(userHome)];
  for (let at = start; at && !`${home}${sep}`.startsWith(join(at, sep)); at = dirname(at)) {
    const git = gitFolderOf(at);
    if (git) return { name: nameOf(git), traits: traitsOf(git, MOST_CLONES) };
    if (at === dirname(at)) break;
  }
  return undefined;
}

/** Without its scheme, login and port, so that every way to reach one repository reads alike. Undefined for a path. */
export function addressOf(url: string): string | undefined {
  const match =
    /^(?!file:)[a-z][a-z+-]+:\/\/(?:.*@)?(\[.*\]|[^/:]+)(?::\d*)?(.*)$/i.exec(url) ??
    /^(?!file:)(?:[^/\\]*@)?([^/\\:]{2,}):(.*)$/.exec(url);
  const path = match?.[2].replace(/^\/+|(?:\/?\.git)?\/*$/g, "");
  return match ? `${match[1]}/${path}`.toLowerCase() : undefined;
}

/** The one that all worktrees share. */
function gitFolderOf(folder: string): string | undefined {
  const dotGit = join(folder, ".git");
  const found = statSync(dotGit, { throwIfNoEntry: false });
  if (!found) return undefined;
  const own = found.isFile() ? resolve(folder, read(dotGit).replace(/^gitdir: */, "")) : dotGit;
  return read(join(own, "HEAD")) ? real(resolve(own, read(join(own, "commondir")))) : undefined;
}

function nameOf(git: string): string {
  return /^\.(?:git|bare)$/.test(basename(git)) ? basename(dirname(git)) : basename(git, ".git");
}

/** What its clones share comes first. Then what it keeps when it is moved, and when its disk numbers files anew. */
function traitsOf(git: string, clones: number): string[] {
  // Git writes this file when it makes a repository, and never again.
  const made = statSync(join(git, "description"), { bigint: true, throwIfNoEntry: false });
  const own = made ? [`made ${made.mtimeNs} ${made.ino}`, `at ${git} ${made.mtimeNs}`] : [`at ${git}`];
  const url = remoteOf(git);
  if (!url || clones === 0) return own;
  const address = addressOf(url);
  if (address) return [`remote ${address}`, ...own];
  const path = resolve(dirname(git), url.startsWith("file:///") ? fileURLToPath(url) : url);
  const source = gitFolderOf(path) ?? (read(join(path, "HEAD")) && real(path));
  return [...(source ? traitsOf(source, clones - 1) : [`from ${path}`]), ...own];
}

/** The address of `origin`, else of the first remote. */
function remoteOf(git: string): string | undefined {
  const remotes = read(join(git, "config"))
    .split(/^\s*\[/m)
    .filter((section) => /^remote /i.test(section));
  const section = remotes.find((each) => /^remote +"origin"/i.test(each)) ?? remotes[0] ?? "";
  return /^\s*url\s*=\s*"?(.*?)"?\s*$/im.exec(section)?.[1].replace(/\\(.)/g, "$1");
}

function read(path: string): string {
  try {
    return readFileSync(path, "utf8").trim();
  } catch {
    return "";
  }
}

function real(path: string): string | undefined {
  try {
    return statSync(path).isDirectory() ? realpathSync.native(path) : undefined;
  } catch {
    return undefined;
  }
}
