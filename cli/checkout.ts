/** Which git repository a folder is in. It reads git's files, since starting git takes as long as all the rest. */
import { existsSync, readFileSync, realpathSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, join, resolve, sep } from "node:path";
import { fileURLToPath } from "node:url";
import type { Checkout } from "../worker/platform/checkouts.ts";
import { checkoutFiles } from "../worker/platform/node/checkouts.ts";
import { quietly } from "../worker/platform/node/disk.ts";
import { addressOf, withKin } from "./checkout-kin.ts";

/** A clone of a clone is followed this far. */
const MOST_CLONES = 8;

/**
 * Undefined outside a repository or a plain folder that `link` was run in. The user's home is neither, even if its
 * dotfiles are under git. `home` is the notebook's, which knows those folders and keeps what git was asked.
 */
export function checkoutAt(folder: string, userHome = homedir(), home?: string): Checkout | undefined {
  for (let root = real(folder); root && isOwnFolder(root, userHome); root = dirname(root)) {
    const git = gitFoldersOf(root);
    if (git) {
      const traits = traitsOf(git.shared, MOST_CLONES);
      const isModule = /[\\/]modules[\\/]/.test(git.shared) || existsSync(join(dirname(root), ".gitmodules"));
      const outer = isModule ? checkoutAt(dirname(root), userHome, home) : undefined;
      const name = outer && git.own === git.shared ? basename(root) : nameOf(git.shared);
      const { kin = [], ...checkout } = withKin({ name, root, git, traits }, userHome, home);
      // It may have been linked before it came under git.
      return { ...checkout, kin: [...kin, `folder ${root}`], around: outer?.git && outer };
    }
    const plain = home && quietly(() => checkoutFiles(home).get<Checkout>(root as string));
    if (plain && !plain.git) return plain;
  }
  return undefined;
}

/** A folder without git, for `link`. */
export function plainFolder(folder: string): Checkout | undefined {
  const root = real(folder);
  if (!root || !isOwnFolder(root, homedir())) return undefined;
  return { name: basename(root), root, traits: [`folder ${root}`] };
}

function isOwnFolder(folder: string, userHome: string): boolean {
  return folder !== dirname(folder) && !`${real(userHome)}${sep}`.startsWith(join(folder, sep));
}

function gitFoldersOf(folder: string): Checkout["git"] {
  const dotGit = join(folder, ".git");
  const found = quietly(() => statSync(dotGit, { throwIfNoEntry: false }));
  if (!found) return undefined;
  const own = real(found.isFile() ? resolve(folder, read(dotGit).replace(/^gitdir: */, "")) : dotGit);
  const shared = own && read(join(own, "HEAD")) && real(resolve(own, read(join(own, "commondir"))));
  return own && shared ? { own, shared } : undefined;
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
  const source = gitFoldersOf(path)?.shared ?? (read(join(path, "HEAD")) && real(path));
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
  return (!path.includes("\0") && quietly(() => readFileSync(path, "utf8").trim())) || "";
}

function real(path: string): string | undefined {
  try {
    return statSync(path).isDirectory() ? realpathSync.native(path) : undefined;
  } catch {
    return undefined;
  }
}
