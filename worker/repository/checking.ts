/** The reports of `carryover check`. */

import type { Entry } from "../log/state/entry.ts";
import { PARTIAL, type WorkTree } from "../platform/checkouts.ts";
import { invalid } from "../refusal.ts";
import { uncommittedIn } from "./changes.ts";
import { type History, historyOf } from "./history.ts";
import type { Judgement } from "./judging.ts";
import { findMissing, missingAt } from "./missing.ts";
import { ONLY_CODE } from "./patch.ts";
import { inWords } from "./place.ts";
import type { Claim, Missing, Tally } from "./references.ts";
import { pathOf } from "./team.ts";

type Doubtful = Explained & { note?: string; file?: string; line?: number; text: string };

interface Explained {
  missing: string[];
  /** For each of those, in words: what became of it, and in which commit. */
  details: string[];
}

export interface Report {
  checked: number;
  doubtful: Doubtful[];
  /** A team's files that are left out. */
  faults: { file: string; why: string }[];
  /** What could not be checked. */
  warning?: string;
}

const SHALLOW =
  "This clone is shallow, so what was removed before its first commit cannot be found. Run git fetch --unshallow.";
const NO_HISTORY = "Nothing was checked: this folder has no commit yet, or a rebase is under way.";

/** `isShown` tells the person's notes that may be printed. */
export async function reportOnNotes(
  { site, history, verdicts, judged }: Judgement,
  isShown: (entry: Entry) => boolean,
): Promise<Report> {
  const { state, team, tree } = site;
  if (verdicts.failure) throw invalid(`Nothing was checked: ${verdicts.failure}`);
  const elsewhere = new Set(judged.unmerged.flatMap(({ ids }) => ids));
  const doubtful: Doubtful[] = [];
  for (const [id, missing] of Object.entries(judged.doubts)) {
    const [own, teams] = [state.get(id), team?.state.get(id)];
    const entry = teams ?? (own && isShown(own) && !elsewhere.has(id) ? own : undefined);
    if (!entry || !history) continue;
    const found = await explained(history, verdicts.doubts.get(id)?.base ?? "", missing);
    doubtful.push({ note: id, file: teams && pathOf(teams), text: entry.text, ...found });
  }
  const warning = history ? limitOf(tree) : team && NO_HISTORY;
  return { checked: verdicts.checked, doubtful, faults: team?.faults ?? [], warning };
}

/** Each line goes by the commit that last changed it. The paths start at the root. */
export async function reportOnFiles(tree: WorkTree, files: string[]): Promise<Report> {
  const history = await historyOf(tree);
  if (!history) return { checked: 0, doubtful: [], faults: [], warning: NO_HISTORY };
  const claims: (Claim & { file: string; line: number })[] = [];
  for (const file of files) {
    const text = tree.read(file);
    if (text === undefined || text.includes("\0"))
      throw invalid(
        `${file} is no text file in UTF-8 of at most 1 MB. Name a Markdown file of this repository.`,
      );
    if (text.trim() && (await history.linesIn(history.head, file)).length === 0)
      throw invalid(`${file} is in no commit yet. Commit it, and check it then.`);
    const commits = text.trim() ? await commitsOfLines(history, file) : undefined;
    for (const [at, line] of text.split("\n").entries()) {
      const [key, folder, commit] = [`${file}:${at}`, file.replace(/[^/]*$/, ""), commits?.get(line.trim())];
      if (line.trim()) claims.push({ key, text: line.trim(), folder, commit, file, line: at + 1 });
    }
  }
  const tallies = new Map<string, Tally>();
  await findMissing({ history, claims, tallies }, await uncommittedIn(tree));
  const doubtful: Doubtful[] = [];
  for (const { key, file, line, text, commit = "" } of claims) {
    const missing = missingAt(history, tallies.get(key));
    if (missing.length > 0)
      doubtful.push({ file, line, text, ...(await explained(history, commit, missing)) });
  }
  return { checked: claims.length, doubtful, faults: [], warning: limitOf(tree) };
}

function limitOf(tree: WorkTree): string | undefined {
  if (tree.gitFile("shallow")) return SHALLOW;
  return /promisor = true/.test(tree.gitFile("config") ?? "") ? PARTIAL : undefined;
}

/** By the lines' texts, since the file may have been edited since HEAD. */
async function commitsOfLines({ tree, head }: History, file: string): Promise<Map<string, string>> {
  const options = ["--porcelain", "-w", "--no-textconv", "--no-ignore-revs-file"];
  const blame = await tree.git(["blame", ...options, head, "--", file]);
  const lines = blame.matchAll(/^([0-9a-f]{40,64}) \d.*\n(?:[^\t].*\n)*\t([^\n]*)/gm);
  return new Map(Array.from(lines, ([, commit, text]) => [text.trim(), commit]));
}

async function explained(history: History, base: string, missing: Missing[]): Promise<Explained> {
  const details: string[] = [];
  for (const each of missing) {
    const search = ["--no-textconv", `-S${each.name}`, `${base}..${history.head}`, ...ONLY_CODE];
    const which = each.commit ? [each.commit, "--"] : each.isName && each.commit === undefined && search;
    const [title] = which ? await history.list("log", "-1", "--format=%h %s", ...which) : [];
    details.push(inWords(each) + (title ? ` (${title})` : ""));
  }
  return { missing: missing.map(({ name }) => name), details };
}
