/** Of what has become less, which is gone from the checkout, and where to? */
import { namesIn, namesInCode } from "../notes/references.ts";
import { PARTIAL, type WorkTree } from "../platform/checkouts.ts";
import { Changes } from "./changes.ts";
import { type History, linesOf } from "./history.ts";
import { ONLY_CODE } from "./patch.ts";
import {
  bringToDisk,
  bringToHead,
  type Claim,
  type Counting,
  GLOB,
  listIn,
  type Missing,
  pathFinder,
  pathsOf,
  startTallies,
  type Tally,
} from "./references.ts";

/** Brings `tallies` up to date. If it fails or is late, those that it has not got to have no verdict. */
export async function findMissing(counting: Counting, uncommitted: Changes): Promise<void> {
  const { history, claims, tallies } = counting;
  const { tree } = history;
  await startTallies(counting);
  await bringToHead(counting).catch(ifPartial(() => bringToHead(counting, [])));
  await bringToDisk(counting, uncommitted);
  const isBack = presenceIn(tree);
  const due = claims.flatMap((claim) => {
    const tally = tallies.get(claim.key)?.draft ?? tallies.get(claim.key);
    if (!tally || (tally.isSettled && tally.missing.every(({ now }) => !now || tree.kindOf(now)))) return [];
    tally.isSettled = false;
    const lessened = lessenedIn(claim, tally, uncommitted);
    const suspects = lessened.filter((each) => !isBack(each));
    // What only the working tree vouches for may go without a commit, so it is looked for again.
    return { claim, tally, suspects, isFinal: suspects.length === lessened.length || !claim.uncommitted };
  });
  const suspected = due.flatMap(({ claim, suspects }) => suspects.map((each) => ({ claim, ...each })));
  // The disk has answered for a path from the root, unless the checkout is sparse.
  const asked = suspected.flatMap(({ claim, name, path, isName }) => {
    if (isName) return pathsOf(claim).filter((each) => each.includes(name));
    return path === name && !GLOB.test(name) && !isSparse(tree) ? [] : name;
  });
  const names = suspected.flatMap(({ name, isName }) => (isName ? name : []));
  const searching = namesHeld(history, new Set(names));
  searching.catch(() => {});
  const paths = await pathsHeld(history, asked, uncommitted);
  const isPathThere = (claim: Claim, { name, path }: Missing): boolean => {
    const exact = exactly(claim, name);
    return paths.get(name)?.some((held) => !exact.includes(path) || exact.includes(held)) === true;
  };
  // The search for names takes longest, and the paths are told even if it is late.
  for (const { claim, tally, suspects } of due)
    tally.missing = suspects.filter((each) => !each.isName && !isPathThere(claim, each));
  const losers = due.map(({ tally }) => tally).filter(({ missing }) => missing.length > 0);
  await followRenames(history, losers, uncommitted);
  const named = await searching;
  for (const { claim, tally, suspects, isFinal } of due) {
    // In old_name.py, the name is only a part of the path.
    const isInPath = (name: string): boolean =>
      pathsOf(claim).some((each) => each.includes(name) && (paths.has(each) || tally.paths.has(each)));
    tally.missing.push(
      ...suspects.filter(({ name, isName }) => isName && !named.has(name) && !isInPath(name)),
    );
    tally.isSettled = isFinal;
  }
}

/** A partial clone still knows its paths. */
function ifPartial<T>(byPaths: () => Promise<T>): (error: Error) => Promise<T> {
  return (error) => (error.message === PARTIAL ? byPaths() : Promise.reject(error));
}

function isSparse(tree: WorkTree): boolean {
  return tree.gitFile("info/sparse-checkout") !== undefined;
}

export function missingAt({ head }: History, tally: Tally | undefined): Missing[] {
  return tally?.at === head ? (tally.draft ?? tally).missing : [];
}

/** Whether the working tree has it where it was, committed or not. */
export function presenceIn(tree: WorkTree): (missing: Missing) => boolean {
  const byFile = new Map<string, Set<string>>();
  return ({ name, path, isName }) => {
    if (!isName)
      return tree.kindOf(path) === "file" || (tree.kindOf(path) && tree.list(path, 0).length > 0) === true;
    if (!byFile.has(path)) byFile.set(path, new Set(namesInCode(tree.read(path) ?? "")));
    return byFile.get(path)?.has(name) === true;
  };
}

/** What it names that the checkout holds. */
export async function heldOf(history: History, claim: Claim): Promise<string[]> {
  const names = namesIn(claim.text);
  const paths = await pathsHeld(history, pathsOf(claim));
  const named = await namesHeld(history, new Set(names));
  const held = pathsOf(claim).filter((path) => paths.has(path) || history.tree.kindOf(path));
  return [...held, ...names.filter((name) => named.has(name) && !held.some((path) => path.includes(name)))];
}

function exactly({ folder = "" }: Claim, spelled: string): string[] {
  return [spelled, folder + spelled];
}

function lessenedIn(claim: Claim, { paths, names }: Tally, uncommitted: Changes): Missing[] {
  const lostPaths = [...paths].flatMap(([name, counts]) => {
    const lost = [...counts].filter(([, count]) => count < 0).map(([path]) => path);
    const path = lost.find((each) => exactly(claim, name).includes(each)) ?? lost[0];
    return path ? { name, path } : [];
  });
  const lostNames = [...names].filter(([, { count }]) => count < 0);
  const commitOf = (name: string): string | undefined => (uncommitted.names.has(name) ? "" : undefined);
  return [
    ...lostPaths,
    ...lostNames.map(([name, { file }]) => ({ name, path: file, isName: true, commit: commitOf(name) })),
  ];
}

/** By a path as it is spelled, those in the checkout that it could mean. */
async function pathsHeld(
  { tree, head }: History,
  wanted: string[],
  { files } = new Changes(),
): Promise<Map<string, string[]>> {
  const held = new Map<string, string[]>();
  if (wanted.length === 0) return held;
  const findPaths = await pathFinder(wanted);
  const signs = new Map(files);
  const add = (file: string): void => findPaths(file, (spelled, meant) => listIn(held, spelled).push(meant));
  await tree.git(["ls-tree", "-r", "--name-only", head], { onLine: (file) => signs.has(file) || add(file) });
  for (const [file, sign] of signs) if (sign > 0) add(file);
  return held;
}

async function namesHeld({ tree, head }: History, wanted: Set<string>): Promise<Set<string>> {
  if (wanted.size === 0) return wanted;
  // One search for each name would be far slower. None of these signs means anything in a pattern.
  const input = [...wanted].filter((name) => /^[\w:-]+$/.test(name)).join("|");
  const search = ["grep", "-I", "-h", "-o", "-w", "-E", "--no-line-number", "--no-column", "-f", "-"];
  const found = await tree.git([...search, isSparse(tree) ? head : "--untracked", ...ONLY_CODE], { input });
  return new Set([...new Set(linesOf(found))].flatMap((name) => [name, ...namesInCode(name)]));
}

/** Commit by commit, since a file that was renamed and then rewritten is like nothing that it was. */
async function followRenames(history: History, losers: Tally[], uncommitted: Changes): Promise<void> {
  const [since] = await history.inOrder(losers.map((tally) => tally.since));
  const gone = losers.flatMap(({ missing }) => missing);
  const [findPaths, takenBy] = [await pathFinder(gone.map(({ path }) => path)), new Map<string, string>()];
  const moves: Changes["moves"] = [];
  const changed = async (alike: string): ReturnType<History["filesChanged"]> =>
    since ? history.filesChanged("--reverse", alike, "--diff-filter=DR", `${since}..HEAD`, "--") : [];
  for (const { commit, from, to } of await changed("-M").catch(ifPartial(() => changed("-M100%")))) {
    findPaths(from, (path, meant) => path === meant && takenBy.set(path, commit));
    if (to) moves.push([from, to]);
  }
  moves.push(...uncommitted.moves);
  const movedTo = (path: string): string | undefined => {
    const [file] = moves.find(([from]) => from === path || from.startsWith(`${path}/`)) ?? [];
    if (!file) return undefined;
    const now = moves.reduce((at, [from, to]) => (from === at ? to : at), file);
    const rest = file.slice(path.length);
    return now.endsWith(rest) ? now.slice(0, now.length - rest.length) : undefined;
  };
  for (const missing of gone) {
    const now = movedTo(missing.path);
    missing.commit = takenBy.get(missing.path);
    missing.now = now && history.tree.kindOf(now) && now;
  }
}
