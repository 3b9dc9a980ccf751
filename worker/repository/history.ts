/** What git knows of a checkout's commits and branches. Each answer is asked for once. */
import type { WorkTree } from "../platform/checkouts.ts";

const COMMIT = /^[0-9a-f]{40}(?:[0-9a-f]{24})?$/;
const USUAL_DEFAULTS = ["main", "master", "trunk", "develop"];
const MOST_COMMITS = "--max-count=100000";

export function isCommit(text: string | undefined): text is string {
  return COMMIT.test(text ?? "");
}

export function linesOf(output: string): string[] {
  return output.split("\n").filter(Boolean);
}

/** Undefined before the first commit, and during a rebase, when the checkout is nobody's state of the code. */
export async function historyOf(tree: WorkTree): Promise<History | undefined> {
  if (["rebase-merge", "rebase-apply"].some((folder) => tree.gitFile(folder) !== undefined)) return undefined;
  const listed = (await tree.git(["show-ref", "--head"])).match(/^\w+ (?!refs\/tags\/).+/gm) ?? [];
  const refs = new Map(listed.map((line) => line.split(" ").reverse() as [string, string]));
  return refs.has("HEAD") ? new History(tree, refs) : undefined;
}

export class History {
  readonly head: string;
  /** Undefined while HEAD is detached. */
  readonly branch?: string;
  readonly defaultBranch?: string;
  /** Where the default branch stands: at the origin, if there is one. */
  readonly reviewed?: string;
  private readonly answers = new Map<string, Promise<string[]>>();

  constructor(
    readonly tree: WorkTree,
    /** Commits, by the full names of the branches. */
    readonly refs: Map<string, string>,
  ) {
    const pointedAt = (file: string, prefix: string): string | undefined => {
      const ref = tree.gitFile(file)?.trim().slice("ref: ".length) ?? "";
      return refs.has(ref) ? ref.slice(prefix.length) : undefined;
    };
    const tipOf = (name?: string): string | undefined =>
      refs.get(`refs/remotes/origin/${name}`) ?? refs.get(`refs/heads/${name}`);
    this.head = refs.get("HEAD") as string;
    this.branch = pointedAt("HEAD", "refs/heads/");
    this.defaultBranch =
      pointedAt("refs/remotes/origin/HEAD", "refs/remotes/origin/") ?? USUAL_DEFAULTS.find(tipOf);
    this.reviewed = tipOf(this.defaultBranch);
  }

  /** Those of the commits that this clone has, oldest first. */
  async inOrder(commits: Iterable<string | undefined>): Promise<string[]> {
    const asked = [...new Set(commits)].filter(isCommit);
    if (asked.every((commit) => commit === this.head)) return asked;
    const input = `${asked.join("\n")}\n`;
    const newestFirst = this.tree.git(["rev-list", "--no-walk", "--ignore-missing", "--stdin"], { input });
    return linesOf(await newestFirst).reverse();
  }

  /** Undefined if the history, or what a shallow clone has of it, begins later. */
  async commitAt(time: number): Promise<string | undefined> {
    const line = await this.list("rev-list", "--timestamp", "--first-parent", MOST_COMMITS, this.head, "--");
    return line.find((each) => Number.parseInt(each, 10) * 1000 <= time)?.split(" ")[1];
  }

  async ancestors(commit: string, ...options: string[]): Promise<Set<string>> {
    return new Set(await this.list("rev-list", MOST_COMMITS, ...options, commit, "--"));
  }

  /** Empty if the commit has no such file. */
  async linesIn(commit: string, file: string): Promise<string[]> {
    const [entry] = await this.list("ls-tree", commit, `:(literal)${file}`);
    return entry?.includes(" blob ") ? this.list("cat-file", "blob", `${commit}:${file}`) : [];
  }

  /** Each file that `git log` names, with its commit. `to` is its new name. */
  async filesChanged(...args: string[]): Promise<{ commit: string; from: string; to?: string }[]> {
    let commit = "";
    return (await this.list("log", "--format=%H", "--name-status", ...args)).flatMap((line) => {
      const [first, from, to] = line.split("\t");
      if (!from) commit = first;
      return from ? { commit, from, to } : [];
    });
  }

  list(...args: string[]): Promise<string[]> {
    const key = args.join(" ");
    if (!this.answers.has(key)) this.answers.set(key, this.tree.git(args).then(linesOf));
    return this.answers.get(key) as Promise<string[]>;
  }
}
