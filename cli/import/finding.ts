/** The files behind the paths that were named, each with where it lies. */
import {
  existsSync,
  openAsBlob,
  readdirSync,
  readFileSync,
  realpathSync,
  type Stats,
  statSync,
} from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, join, resolve, sep } from "node:path";
import { folderInstructedBy, referencesIn } from "../../worker/import/instructions.ts";
import { LIMITS } from "../../worker/import/limits.ts";
import type { Location } from "../../worker/import/reading.ts";
import { unreadable } from "../input.ts";

export interface Found {
  files: File[];
  locations: Record<string, Location>;
}

/** The folders in which clients keep what holds for all of a person's work. */
export function clientFolders({ env } = process): Record<string, string> {
  return {
    "claude-code": env.CLAUDE_CONFIG_DIR || join(homedir(), ".claude"),
    codex: env.CODEX_HOME || join(homedir(), ".codex"),
    gemini: join(env.GEMINI_CLI_HOME || homedir(), ".gemini"),
    copilot: env.COPILOT_HOME || join(homedir(), ".copilot"),
  };
}

/** `ownRoot` is the repository of the project that they go to. */
export async function findFiles(paths: readonly string[], ownRoot?: string): Promise<Found> {
  const found: Found = { files: [], locations: {} };
  const seen = new Set<string>();
  const home = real(homedir());
  const general = Object.values(clientFolders()).map(real);

  const clientOf = (path: string): string | undefined =>
    general.find((folder) => isIn(folder, path) && !isIn(join(folder, "projects"), path));

  /** A folder's path ends in a separator. */
  function locate(path: string): Location {
    const root = rootOf(path.slice(0, path.lastIndexOf(sep)) || sep);
    const file =
      root && root === ownRoot
        ? `.${path.slice(root.length)}`
        : clientOf(path) && isIn(home, path)
          ? `~${path.slice(home.length)}`
          : undefined;
    return { path, root, file: file && slashed(file) };
  }

  // A lone file is named with its folder, which tells one repository's MEMORY.md from another's.
  async function collect(named: string, given?: string, isReferred = false): Promise<void> {
    if (found.files.length > LIMITS.files)
      throw new Error(`There are more than ${LIMITS.files} files. Name the folders that hold the memories.`);
    const stats = opened<Stats>(named, statSync);
    if (stats.isDirectory() && !given)
      found.locations[`${basename(named)}/`] = locate(join(real(named), sep));
    if (stats.isDirectory()) return collectFolder(named, given ?? basename(named));
    if (!stats.isFile()) throw new Error(`${named} is neither a file nor a folder. Save it as a file first.`);
    // A link keeps its own name, which says what kind of file it is.
    const path = join(real(dirname(named)), basename(named));
    if (seen.has(path)) return;
    seen.add(path);
    const short = given ?? `${basename(dirname(named))}/${basename(named)}`;
    const name = short in found.locations ? slashed(path) : short;
    const blob = await openAsBlob(named).catch((error) => Promise.reject(unreadable(named, error)));
    found.files.push(new File([blob], name, { lastModified: stats.mtimeMs }));
    const instructs = isReferred || folderInstructedBy(slashed(path)) !== undefined;
    const location = { ...locate(path), target: real(path), isGeneral: instructs && !!clientOf(path) };
    found.locations[name] = location;
    const bound = clientOf(path) ?? location.root;
    if (!instructs || !bound || stats.size > LIMITS.fileBytes) return;
    for (const reference of referencesIn(readFileSync(path, "utf8").split(/\r\n?|\n/))) {
      const target = resolve(
        dirname(path),
        reference.path.replace(/^~(?=\/)/, () => home),
      );
      if (isIn(bound, real(target)) && statSync(target, { throwIfNoEntry: false })?.isFile())
        await collect(target, undefined, true);
    }
  }

  async function collectFolder(folder: string, name: string): Promise<void> {
    const entries = opened(folder, () => readdirSync(folder, { withFileTypes: true }));
    for (const entry of entries.sort((a, b) => (a.name < b.name ? -1 : 1))) {
      const [inner, innerName] = [join(folder, entry.name), `${name}/${entry.name}`];
      // A link to a folder could lead in a circle.
      const isFile = statSync(inner, { throwIfNoEntry: false })?.isFile();
      if (entry.name === ".git") found.files.push(new File([], innerName));
      else if (isFile || (entry.isDirectory() && entry.name !== "node_modules"))
        await collect(inner, innerName);
    }
  }

  for (const path of paths) await collect(resolve(path));
  // What a link such as AGENTS.md leads to is instructions, and comes in as nothing else.
  const isNamedSo = ({ path }: Location): boolean => folderInstructedBy(slashed(path)) !== undefined;
  const linked = new Set(Object.values(found.locations).flatMap((at) => (isNamedSo(at) && at.target) || []));
  found.files = found.files.filter(({ name }) => {
    const at = found.locations[name];
    return !at || isNamedSo(at) || !linked.has(at.path);
  });
  return found;
}

/** The top of the repository that a folder is in. The user's home is none. */
export function rootOf(folder: string): string | undefined {
  if (folder === dirname(folder) || folder === real(homedir())) return undefined;
  return existsSync(join(folder, ".git")) ? folder : rootOf(dirname(folder));
}

export function real(path: string): string {
  return existsSync(path) ? realpathSync(path) : path;
}

function isIn(folder: string, path: string): boolean {
  return path.startsWith(folder + sep);
}

function slashed(path: string): string {
  return path.replaceAll(sep, "/");
}

function opened<T>(path: string, open: (path: string) => T): T {
  try {
    return open(path);
  } catch (error) {
    throw unreadable(path, error);
  }
}
