/** Has the branch on which an agent found something reached this checkout? */
import type { Entry } from "../log/state/entry.ts";
import type { WorkTree } from "../platform/checkouts.ts";
import { type History, historyOf, isCommit } from "./history.ts";
import { AS_PATCH, patchReader } from "./patch.ts";

/** Of a branch's changed lines. A squash may have met a conflict, or a last edit in review. */
const ENOUGH_MERGED = 0.7;
const MOST_FILES = 100;

export interface Unmerged {
  branch: string;
  ids: string[];
  /** No clone has the branch any more. */
  isGone: boolean;
}

/** `mergedAt` keeps, by a branch's tip, a commit that was found to hold it. `others` are the project's other clones. */
export async function unmergedOf(
  history: History,
  findings: Entry[],
  mergedAt: Map<string, string>,
  others: () => WorkTree[],
): Promise<Unmerged[]> {
  const elsewhere = findings.filter(({ attributes }) => attributes.branch !== history.branch);
  if (elsewhere.length === 0) return [];
  const { head, reviewed = head } = history;
  const [ancestors, trunk, known] = await Promise.all([
    history.ancestors(head),
    history.ancestors(reviewed, "--first-parent"),
    history.inOrder(elsewhere.map(({ attributes }) => attributes.commit)),
  ]);
  const clones = await Promise.all(others().map((tree) => historyOf(tree).catch(() => undefined)));
  const finders = [history, ...clones].flatMap((clone) => (clone ? tipFinder(clone) : []));
  const tips = new Map<string, Tip & Unmerged>();
  for (const { id, written, attributes } of elsewhere) {
    const { branch = "", commit = "" } = attributes;
    // A commit of the trunk is only where the branch began, before the work that the note is about.
    if (ancestors.has(commit) && !trunk.has(commit)) continue;
    const found = finders.flatMap((find) => find(branch, written) ?? []);
    if (known.includes(commit)) found.push({ commit, clone: history, isGone: true });
    const tip = found.find(({ isGone }) => !isGone) ?? found[0];
    // Most branches that leave no trace were squashed and deleted.
    if (!tip) continue;
    const group = tips.get(tip.commit + branch) ?? { ...tip, branch, ids: [] };
    tips.set(tip.commit + branch, group);
    group.ids.push(id);
  }
  const unmerged: Unmerged[] = [];
  for (const tip of tips.values()) {
    if (ancestors.has(tip.commit) || ancestors.has(mergedAt.get(tip.commit) ?? "")) continue;
    if (await isSquashed(history, tip)) mergedAt.set(tip.commit, head);
    else unmerged.push({ branch: tip.branch, ids: tip.ids, isGone: tip.isGone });
  }
  return unmerged;
}

interface Tip {
  commit: string;
  clone: History;
  isGone: boolean;
}

/** A deleted branch ended where HEAD last left it. A later branch of the same name is another. */
function tipFinder(clone: History): (branch: string, time: number) => Tip | undefined {
  const moves = /^(\w+) .* (\d+) [+-]\d+\tcheckout: moving from (\S+) /gm;
  const departures = [...(clone.tree.gitFile("logs/HEAD") ?? "").matchAll(moves)];
  return (branch, time) => {
    const local = clone.refs.get(`refs/heads/${branch}`);
    const log = (local && clone.tree.gitFile(`logs/refs/heads/${branch}`)) || "";
    const made = 1000 * Number(/^.* (\d+) [+-]\d+\tbranch: Created from (?!.*origin\/)/.exec(log)?.[1]);
    const isAnother = made > time;
    const left = departures.findLast(
      ([, , at, from]) =>
        from === branch && 1000 * (Number(at) + 1) > time && !(isAnother && 1000 * Number(at) > made),
    );
    const living = isAnother ? undefined : (local ?? clone.refs.get(`refs/remotes/origin/${branch}`));
    const commit = living ?? left?.[1];
    return isCommit(commit) ? { commit, clone, isGone: !living } : undefined;
  };
}

/** Whether commits here made the branch's changes, whatever became of those lines since. Without a fork point, it is no guess of ours. */
async function isSquashed(history: History, { commit, clone }: Tip): Promise<boolean> {
  if ((await clone.inOrder([commit])).length === 0) return true;
  const trunk = clone === history ? history.head : (clone.reviewed ?? clone.head);
  const fork = (await clone.tree.git(["merge-base", commit, trunk])).trim();
  if ((await history.inOrder([fork])).length === 0) return true;
  const changes = new Map<string, Set<string>>();
  const noteChange = patchReader((file, sign, line) => {
    if (!/[\p{L}\p{N}]/u.test(line) || (changes.size >= MOST_FILES && !changes.has(file))) return;
    changes.set(file, (changes.get(file) ?? new Set<string>()).add(sign + line.trim()));
  });
  await clone.tree.git(["diff-tree", "-r", ...AS_PATCH, fork, commit], { onLine: noteChange });
  const left = (): number => [...changes.values()].reduce((sum, { size }) => sum + size, 0);
  const all = left();
  if (all === 0) return true;
  const files = [...changes.keys()].map((file) => `:(literal)${file}`);
  const log = ["log", "--format=", "--no-renames", ...AS_PATCH, `${fork}..${history.head}`];
  const onLine = patchReader((file, sign, line) => changes.get(file)?.delete(sign + line.trim()));
  await history.tree.git([...log, "--", ...files], { onLine });
  return left() <= all * (1 - ENOUGH_MERGED);
}
