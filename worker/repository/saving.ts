/** What a new note records of its checkout. */
import type { Footing } from "../agents/changes.ts";
import { namesIn, namesInCode } from "../notes/references.ts";
import type { WorkTree } from "../platform/checkouts.ts";
import { uncommittedIn } from "./changes.ts";
import { historyOf } from "./history.ts";
import { type Claim, pathFinder, pathsOf } from "./references.ts";

/** For the notes that a text holds. Empty if git cannot say: they then go by their date. */
export async function footingOf(tree: WorkTree, said: Omit<Claim, "key">): Promise<Footing> {
  const [history, uncommitted] = await Promise.all([
    historyOf(tree).catch(() => undefined),
    countsOf(tree, { ...said, key: "", text: tree.relative(said.text) }).catch(() => []),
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
async function countsOf(tree: WorkTree, claim: Claim): Promise<string[]> {
  const [paths, names] = [pathsOf(claim), new Set(namesIn(claim.text))];
  if (paths.length + names.size === 0) return [];
  // Where the note's own files hold all that it names, the rest of a large tree need not be looked at.
  const inFiles = new Set(paths.flatMap((path) => namesInCode(tree.read(path) ?? "")));
  const isLocal = paths.every((path) => tree.kindOf(path)) && [...names].every((name) => inFiles.has(name));
  const [changes, findPaths] = await Promise.all([
    uncommittedIn(tree, names, isLocal ? paths : []),
    pathFinder(paths),
  ]);
  const counts = new Map<string, number>();
  const count = (what: string, by: number): unknown => counts.set(what, by + (counts.get(what) ?? 0));
  for (const [file, sign] of changes.files)
    findPaths(file, (spelled, meant) => count(`path ${spelled} in ${meant}`, sign));
  for (const [name, each] of changes.names)
    count(`name ${name} in ${each.gainedIn ?? each.lostIn}`, each.count);
  return [...counts].flatMap(([what, by]) => (by === 0 ? [] : `${by > 0 ? "+" : ""}${by} ${what}`));
}
