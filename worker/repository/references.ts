/**
 * Counts how much more or less a commit holds of what a note names than the commit at which it was written.
 * Only what has become less can be gone, and that was there at the time. So the work goes by the size of
 * the changes, and not by that of the repository.
 */
import { groupedBy } from "../grouped.ts";
import { namesIn, pathsIn } from "../notes/references.ts";
import { Changes } from "./changes.ts";
import { type History, isCommit } from "./history.ts";
import { AS_PATCH } from "./patch.ts";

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
  /** The commit that took it. Empty if none has yet. */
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
  /** A copy that also counts what is not committed, if that concerns it. */
  draft?: Tally;
}

export interface Counting {
  history: History;
  claims: Claim[];
  /** By the claims' keys. */
  tallies: Map<string, Tally>;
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
export async function startTallies({ history, claims, tallies }: Counting): Promise<void> {
  for (const tally of tallies.values()) tally.draft = undefined;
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
  { history, claims, tallies }: Counting,
  contents = AS_PATCH,
): Promise<void> {
  const behind = claims.filter(({ key }) => (tallies.get(key)?.at ?? history.head) !== history.head);
  if (behind.length === 0) return;
  const counter = await counterOf(behind, tallies);
  const joining = groupedBy(behind, ({ key }) => tallies.get(key)?.at);
  const way = [...(await history.inOrder(joining.keys())), history.head];
  const joined: Tally[] = [];
  let [step, reached] = [new Changes(counter.names), -1];
  const finishStep = (): void => {
    counter.count(step, (tally) => tally, way[reached]);
    step = new Changes(counter.names);
    joined.push(...(joining.get(way[++reached]) ?? []).map(counter.join));
  };
  const input = way.slice(1).map((commit, i) => `${commit} ${way[i]}\n`);
  try {
    await history.tree.git(["diff-tree", "--stdin", "--always", "-r", "-M100%", "--raw", ...contents], {
      input: input.join(""),
      onLine: (line) => (isCommit(line) ? finishStep() : step.read(line)),
    });
    finishStep();
  } finally {
    for (const tally of joined) tally.at = way[reached];
  }
}

/** What is not committed may be put back, so it is counted on copies. */
export async function bringToDisk({ claims, tallies }: Counting, changes: Changes): Promise<void> {
  if (changes.files.length + changes.names.size === 0) return;
  const counted = claims.filter(({ key }) => tallies.has(key));
  const counter = await counterOf(counted, tallies);
  for (const claim of counted) counter.join(claim);
  counter.count(changes, (tally) => (tally.draft ??= structuredClone(tally)));
}

interface Counter {
  names: Map<string, Tally[]>;
  join(claim: Claim): Tally;
  /** Adds the changes since a commit to those that have joined. */
  count(changes: Changes, targetOf: (tally: Tally) => Tally, since?: string): void;
}

async function counterOf(claims: Claim[], tallies: Map<string, Tally>): Promise<Counter> {
  const pathsBy = new Map(claims.map((claim) => [claim, pathsOf(claim)]));
  const findPaths = await pathFinder([...pathsBy.values()].flat());
  const [paths, names] = [new Map<string, Tally[]>(), new Map<string, Tally[]>()];
  return {
    names,
    join(claim) {
      const tally = tallies.get(claim.key) as Tally;
      for (const path of pathsBy.get(claim) ?? []) listIn(paths, path).push(tally);
      for (const name of namesIn(claim.text)) listIn(names, name).push(tally);
      return tally;
    },
    count(changes, targetOf, since) {
      for (const [file, sign] of changes.files)
        findPaths(file, (spelled, meant) => {
          for (const tally of paths.get(spelled)?.map(targetOf) ?? []) {
            countPath(tally, spelled, meant, sign);
            if (sign < 0 && since) tally.since = since;
          }
        });
      for (const [name, { count, lostIn }] of changes.names)
        for (const tally of (count !== 0 && names.get(name)?.map(targetOf)) || []) {
          const before = tally.names.get(name);
          tally.names.set(name, { count: count + (before?.count ?? 0), file: lostIn ?? before?.file ?? "" });
          [tally.missing, tally.isSettled] = [[], false];
        }
    },
  };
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
