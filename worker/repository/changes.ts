/** The files and the names in code that one state of a repository has more or less of than another. */
import { namesInCode } from "../notes/references.ts";
import type { WorkTree } from "../platform/checkouts.ts";
import { linesOf } from "./history.ts";
import { AS_PATCH, isCode, patchReader } from "./patch.ts";

const MOST_NEW_FILES = 200;

export class Changes {
  files: [file: string, sign: number][] = [];
  readonly moves: [from: string, to: string][] = [];
  readonly names = new Map<string, { count: number; gainedIn?: string; lostIn?: string }>();
  private readonly readPatch = patchReader((file, sign, line) => this.count(file, sign, line));

  /** Without `wanted`, it counts every name. */
  constructor(public wanted?: Pick<Set<string>, "has" | "size">) {}

  /** Takes a line of git's raw output, or of its patch. */
  readonly read = (line: string): void => {
    this.readPatch(line);
    const [, status, from, to = from] = /^:\S+ \S+ \S+ \S+ (\w)\d*\t([^\t]+)(?:\t(.+))?/.exec(line) ?? [];
    if (status === "D" || status === "R") this.files.push([from, -1]);
    if (status === "A" || status === "R") this.files.push([to, 1]);
    if (status === "R") this.moves.push([from, to]);
  };

  count(file: string, sign: number, text: string): void {
    for (const name of this.wanted?.size !== 0 && isCode(file) ? namesInCode(text) : []) {
      if (this.wanted?.has(name) === false) continue;
      const before = this.names.get(name);
      const count = sign + (before?.count ?? 0);
      this.names.set(name, { ...before, count, [sign > 0 ? "gainedIn" : "lostIn"]: file });
    }
  }
}

/** From HEAD to the working tree, under `paths` if there are any. Without `names`, only the names that became less. */
export async function uncommittedIn(
  tree: WorkTree,
  names?: Set<string>,
  paths: string[] = [],
): Promise<Changes> {
  const [changes, under] = [new Changes(names), ["--", ...paths.map((path) => `:(literal)${path}`)]];
  // Side by side they are quicker than git status, which does both in turn.
  const [untracked] = await Promise.all([
    tree.git(["ls-files", "--others", "--exclude-standard", ...under]),
    tree.git(["diff-index", "-M", "--raw", ...AS_PATCH, "HEAD", ...under], { onLine: changes.read }),
  ]);
  const dropGains = (): void => {
    for (const [name, { count }] of names ? [] : changes.names) if (count >= 0) changes.names.delete(name);
  };
  dropGains();
  changes.wanted ??= changes.names;
  for (const [i, file] of linesOf(untracked).entries()) {
    changes.files.push([file, 1]);
    if (i < MOST_NEW_FILES && changes.wanted.size > 0) changes.count(file, 1, tree.read(file) ?? "");
  }
  dropGains();
  if (!names && changes.files.every(([, sign]) => sign > 0)) changes.files = [];
  return changes;
}
