/** What a new note records of its checkout. */
import type { Footing } from "../agents/changes.ts";
import { namesIn, namesInCode } from "../notes/references.ts";
import type { WorkTree } from "../platform/checkouts.ts";
import { historyOf } from "./history.ts";
import { AS_PATCH, isCode, patchReader } from "./patch.ts";
import { type Claim, pathFinder, pathsOf } from "./references.ts";

const MOST_FILES = 200;
const MOST_KEPT = 20;

/** Empty if git cannot say. The note then goes by its date. */
export async function footingOf(tree: WorkTree, claim: Claim, isEvent: boolean): Promise<Footing> {
  const [history, uncommitted] = await Promise.all([
    historyOf(tree).catch(() => undefined),
    isEvent ? [] : uncommittedIn(tree, claim).catch(() => []),
  ]);
  if (!history) return {};
  const { head, branch, defaultBranch } = history;
  return {
    commit: head,
    uncommitted,
    branch: defaultBranch && branch !== defaultBranch ? branch : undefined,
  };
}

/** So a file that was just made is a reference, and a function that was just removed is none. */
async function uncommittedIn(tree: WorkTree, claim: Claim): Promise<string[]> {
  const [paths, names] = [pathsOf(claim), new Set(namesIn(claim.text))];
  if (paths.length + names.size === 0) return [];
  // Where the note's own files hold all that it names, the rest of a large tree need not be looked at.
  const inFiles = new Set(paths.flatMap((path) => namesInCode(tree.read(path) ?? "")));
  const isLocal = paths.every((path) => tree.kindOf(path)) && [...names].every((name) => inFiles.has(name));
  const status = await tree.git([
    "status",
    "--porcelain",
    "-z",
    "-uall",
    "--no-renames",
    "--ignore-submodules",
    "--",
    ...(isLocal ? paths.map((path) => `:(literal)${path}`) : []),
  ]);
  const changed = status.match(/[^\0]+/g) ?? [];
  const counts = new Map<string, { count: number; file: string }>();
  const count = (what: string, sign: number, file: string): void => {
    const before = counts.get(what);
    counts.set(what, { count: sign + (before?.count ?? 0), file: sign > 0 || !before ? file : before.file });
  };
  const countNames = (file: string, sign: number, text: string): void => {
    for (const name of namesInCode(text)) if (names.has(name)) count(`name ${name}`, sign, file);
  };
  const [findPaths, tracked] = [await pathFinder(paths), [] as string[]];
  for (const [i, line] of changed.entries()) {
    const [state, file] = [line.slice(0, 2), line.slice(3)];
    const sign = Number(/[?A]/.test(state)) - Number(state.includes("D"));
    if (sign !== 0) findPaths(file, (spelled, meant) => count(`path ${spelled}`, sign, meant));
    if (names.size === 0 || i >= MOST_FILES || !isCode(file)) continue;
    if (state === "??") countNames(file, 1, tree.read(file) ?? "");
    else tracked.push(`:(literal)${file}`);
  }
  if (tracked.length > 0)
    await tree.git(["diff-index", ...AS_PATCH, "HEAD", "--", ...tracked], {
      onLine: patchReader(countNames),
    });
  return [...counts]
    .filter(([, { count }]) => count !== 0)
    .slice(0, MOST_KEPT)
    .map(([what, { count, file }]) => `${count > 0 ? "+" : ""}${count} ${what} in ${file}`);
}
