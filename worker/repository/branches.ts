/** Has the branch on which an agent found something reached this checkout? */
import type { WorkTree } from "../platform/checkouts.ts";
import { type History, historyOf, isCommit } from "./history.ts";
import { AS_PATCH, patchReader } from "./patch.ts";
import { listIn } from "./references.ts";

/** Of a branch's changed lines. A squash may have met a conflict, or a last edit in review. */
const ENOUGH_MERGED = 0.7;
const MOST_FILES = 100;

export interface Finding {
  id: string;
  branch: string;
  commit: string;
  time: number;
}

export interface Unmerged {
  branch: string;
  ids: string[];
  /** No clone has the branch any more. */
  isGone: boolean;
}

/** `mergedAt` keeps, by a branch's tip, a commit that was found to hold it. `others` are the project's other clones. */
export async function unmergedOf(
  history: History,
  findings: Finding[],
  mergedAt: Map<string, string>,
  others: () => WorkTree[],
): Promise<Unmerged[]> {
  const elsewhere = findings.filter(({ branch }) => branch !== history.branch);
  if (elsewhere.length === 0) return [];
  const { head, reviewed = head } = history;
  const [ancestors, trunk, known] = await Promise.all([
    history.ancestors(head),
    history.ancestors(reviewed, "--first-parent"),
    history.inOrder(elsewhere.map(({ commit }) => commit)),
  ]);
  const clones = await Promise.all(others().map((tree) => historyOf(tree).catch(() => undefined)));
  const finders = [history, ...clones].flatMap((clone) => (clone ? tipFinder(clone) : []));
  const [byTip, tips] = [new Map<string, Finding[]>(), new Map<string, Tip>()];
  for (const finding of elsewhere) {
    // A commit of the trunk is only where the branch began, before the work that the note is about.
    if (ancestors.has(finding.commit) && !trunk.has(finding.commit)) continue;
    const found = finders.flatMap((find) => find(finding) ?? []);
    const own = known.includes(finding.commit)
      ? { commit: finding.commit, clone: history, isGone: true }
      : undefined;
    const tip = found.find(({ isGone }) => !isGone) ?? found[0] ?? own;
    // Most branches that leave no trace were squashed and deleted.
    if (!tip) continue;
    tips.set(`${tip.commit} ${finding.branch}`, tip);
    listIn(byTip, `${tip.commit} ${finding.branch}`).push(finding);
  }
  const unmerged: Unmerged[] = [];
  for (const [key, tip] of tips) {
    if (ancestors.has(tip.commit) || ancestors.has(mergedAt.get(tip.commit) ?? "")) continue;
    const group = listIn(byTip, key);
    if (await isSquashed(history, tip)) mergedAt.set(tip.commit, head);
    else unmerged.push({ branch: group[0].branch, ids: group.map(({ id }) => id), isGone: tip.isGone });
  }
  return unmerged;
}

interface Tip {
  commit: string;
  clone: History;
  isGone: boolean;
}

/** A deleted branch ended where HEAD last left it. A later branch of the same name is another. */
function tipFinder(clone: History): (finding: Finding) => Tip | undefined {
  const moves = /^(\w+) .* (\d+) [+-]\d+\tcheckout: moving from (\S+) /gm;
  const departures = [...(clone.tree.gitFile("logs/HEAD") ?? "").matchAll(moves)];
  return ({ branch, time }) => {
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
  await history.tree.git(
    ["log", "--format=", "--no-renames", ...AS_PATCH, `${fork}..${history.head}`, "--", ...files],
    {
      onLine: patchReader((file, sign, line) => changes.get(file)?.delete(sign + line.trim())),
    },
  );
  return left() <= all * (1 - ENOUGH_MERGED);
}
