/**
 * Counts how much more or less a commit holds of what a note names than the commit at which it was written.
 * Only what has become less can be gone, and that was there at the time. So the work goes by the size of
 * the changes, and not by that of the repository.
 */
import { namesIn, namesInCode, pathsIn } from "../notes/references.ts";
import { type History, isCommit } from "./history.ts";
import { AS_PATCH, isCode, patchReader } from "./patch.ts";

/** A note, or a line of a file. */
export interface Claim {
  /** It changes with all else here. */
  key: string;
  text: string;
  about?: readonly string[];
  source?: string;
  /** That of its file, from which its paths may start. With a closing slash. */
  folder?: string;
  /** Without one that the clone has, `time` decides. */
  commit?: string;
  time?: number;
  uncommitted?: readonly string[];
}

export interface Missing {
  /** As the text spells it. */
  name: string;
  /** A path's new name. */
  now?: string;
  /** The commit that took it. */
  commit?: string;
  /** The path from the root, or for a name the file that last held it. */
  path: string;
  isName?: boolean;
  /** What is gone is the note's own line in the file `name`. */
  isLine?: boolean;
}

export interface Tally {
  base: string;
  /** The commit that it has been brought to. */
  at: string;
  /** By a path as it is spelled, the files gained or lost under each path that it could mean. */
  paths: Map<string, Map<string, number>>;
  names: Map<string, { count: number; file: string }>;
  /** The commit after which it last lost a path. */
  since?: string;
  missing: Missing[];
  /** `missing` is complete, until a count changes. */
  isSettled?: boolean;
}

export const GLOB = /[*?{]/;

export function pathsOf({ text, about = [], source = "" }: Claim): string[] {
  const given = about.map((path) => path.replace(/^\.?\/+|\/+$/g, ""));
  return [...new Set([...pathsIn(`${text}\n${source}`), ...given])];
}

/** Gives a search among the paths that are `wanted` for those that a file is, lies under or matches. */
export async function pathFinder(
  wanted: string[],
): Promise<(file: string, found: (spelled: string, meant: string) => void) => void> {
  const [plain, globs] = [new Set(wanted), [...new Set(wanted)].filter((path) => GLOB.test(path))];
  const picomatch = globs.length > 0 ? (await import("picomatch/posix")).default : undefined;
  const matchers = globs.map((glob) => picomatch?.(glob, { dot: true, basename: !glob.includes("/") }));
  return (file, found) => {
    for (const [i, glob] of globs.entries()) if (matchers[i]?.(file)) found(glob, glob);
    const parts = file.split("/");
    for (let from = 0; from < parts.length; from++)
      for (let [to, run] = [from + 1, parts[from]]; to <= parts.length; run += `/${parts[to++]}`)
        // A bare word means a file or a folder only at the root.
        if (plain.has(run) && (from === 0 || /[./]/.test(run))) found(run, parts.slice(0, to).join("/"));
  };
}

/** Gives each claim that has none a tally, unless the history does not reach back to it. */
export async function startTallies(
  history: History,
  claims: Claim[],
  tallies: Map<string, Tally>,
): Promise<void> {
  const known = new Set(
    await history.inOrder(claims.map(({ key, commit }) => tallies.get(key)?.at ?? commit)),
  );
  for (const { key, commit = "", time, uncommitted } of claims) {
    if (known.has(tallies.get(key)?.at ?? "")) continue;
    tallies.delete(key);
    const base = known.has(commit) ? commit : time && (await history.commitAt(time));
    if (!base) continue;
    const tally: Tally = { base, at: base, paths: new Map(), names: new Map(), missing: [] };
    for (const line of (base === commit && uncommitted) || []) {
      const [, count, kind, said, file] = /^([+-]\d+) (path|name) (.+?) in (.+)$/.exec(line) ?? [];
      if (kind === "path") countPath(tally, said, file, -count);
      if (kind === "name") tally.names.set(said, { count: -count, file });
    }
    tallies.set(key, tally);
  }
}

/** One run of git goes through their commits to HEAD, and each claim joins at its own. If it is cut short, the way so far counts. */
export async function bringToHead(
  history: History,
  claims: Claim[],
  tallies: Map<string, Tally>,
): Promise<void> {
  const behind = new Map<string, [Tally, string[], string[]][]>();
  for (const claim of claims) {
    const tally = tallies.get(claim.key);
    if (tally && tally.at !== history.head)
      listIn(behind, tally.at).push([tally, pathsOf(claim), namesIn(claim.text)]);
  }
  if (behind.size === 0) return;
  const way = [...(await history.inOrder(behind.keys())), history.head];
  const findPaths = await pathFinder([...behind.values()].flat().flatMap(([, paths]) => paths));
  const [byPath, byName] = [new Map<string, Tally[]>(), new Map<string, Tally[]>()];
  let [files, names] = [
    [] as [file: string, sign: number][],
    new Map<string, { count: number; file: string }>(),
  ];
  let reached = -1;

  const finishStep = (): void => {
    for (const [file, sign] of files)
      findPaths(file, (spelled, meant) => {
        for (const tally of byPath.get(spelled) ?? []) {
          countPath(tally, spelled, meant, sign);
          if (sign < 0) tally.since = way[reached];
        }
      });
    for (const [name, { count, file }] of names)
      for (const tally of (count !== 0 && byName.get(name)) || []) {
        const before = tally.names.get(name);
        tally.names.set(name, { count: count + (before?.count ?? 0), file: file || (before?.file ?? "") });
        [tally.missing, tally.isSettled] = [[], false];
      }
    [files, names] = [[], new Map()];
    for (const [tally, paths, named] of behind.get(way[++reached]) ?? []) {
      for (const path of paths) listIn(byPath, path).push(tally);
      for (const name of named) listIn(byName, name).push(tally);
    }
  };
  const readPatch = patchReader((file, sign, line) => {
    for (const name of byName.size > 0 && isCode(file) ? namesInCode(line) : []) {
      if (!byName.has(name)) continue;
      const before = names.get(name) ?? { count: 0, file: "" };
      names.set(name, { count: before.count + sign, file: sign < 0 ? file : before.file });
    }
  });
  const onLine = (line: string): void => {
    if (isCommit(line)) finishStep();
    readPatch(line);
    const [, status, from, to = from] = /^:\S+ \S+ \S+ \S+ (\w)\d*\t([^\t]+)(?:\t(.+))?/.exec(line) ?? [];
    if (status === "D" || status === "R") files.push([from, -1]);
    if (status === "A" || status === "R") files.push([to, 1]);
  };
  const input = way.slice(1).map((commit, i) => `${commit} ${way[i]}\n`);
  try {
    const args = ["diff-tree", "--stdin", "--always", "-r", "-M100%", "--raw", ...AS_PATCH];
    await history.tree.git(args, { input: input.join(""), onLine });
    finishStep();
  } finally {
    for (const commit of way.slice(0, reached + 1))
      for (const [tally] of behind.get(commit) ?? []) tally.at = way[reached];
  }
}

function countPath(tally: Tally, spelled: string, meant: string, count: number): void {
  const counts = tally.paths.get(spelled) ?? new Map<string, number>();
  tally.paths.set(spelled, counts.set(meant, count + (counts.get(meant) ?? 0)));
  [tally.missing, tally.isSettled] = [[], false];
}

export function listIn<T>(lists: Map<string, T[]>, key: string): T[] {
  if (!lists.has(key)) lists.set(key, []);
  return lists.get(key) as T[];
}
