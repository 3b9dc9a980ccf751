/** A team's notes, read from the checkout into a state of their own. They never enter the log. */
import { bare } from "../agents/changes.ts";
import { buildContext } from "../context/context.ts";
import { BUDGET } from "../language/budget.ts";
import { formatTime } from "../language/time.ts";
import { fromBytes, toBytes } from "../log/flat/bytes.ts";
import { hashOf } from "../log/format/ids.ts";
import { parseLine } from "../log/format/parse.ts";
import { formatLine, notePairs } from "../log/format/spell.ts";
import type { Entry } from "../log/state/entry.ts";
import { type SavedState, State } from "../log/state/state.ts";
import { viewOf } from "../log/state/view.ts";
import type { WorkTree } from "../platform/checkouts.ts";
import type { Platform } from "../platform/ports.ts";
import { invalid } from "../refusal.ts";
import { pathIndexOf } from "../search/about.ts";
import { indexOf } from "../search/index/text-index.ts";
import type { History } from "./history.ts";

export const FOLDER = ".carryover";
/** No id in the log has this letter. */
const TEAM_ID = "u";
const [MOST_FILES, MOST_BYTES] = [5000, 16 * 1024];
/** macOS and Emacs leave such files beside one that is copied or open. */
const NO_NOTE = /\/(?:readme\.md|\.[_#][^/]*)$/i;
const OF_A_HOME = /^\.carryover\/(?:log|local|checkouts)\/.*(?<!\.md)$/;

export interface Team {
  state: State;
  /** Changes with any of its files. */
  stamp: string;
  /** The files that are left out. */
  faults: { file: string; why: string }[];
  /** Nothing may be read from the folder, or written there. */
  isRefused?: boolean;
}

type Kept = Omit<Team, "state"> & { bytes: ArrayBuffer };

export function isTeamsId(id: string): boolean {
  return bare(id).toLowerCase().startsWith(TEAM_ID);
}

export function pathOf({ attributes: { file = "" } }: Entry): string {
  return file.slice("./".length);
}

/** Undefined where there is no such folder. `key` names the checkout's cache. */
export async function teamOf(
  { store, clock, build }: Platform,
  tree: WorkTree,
  key: string,
  project: string | null,
): Promise<Team | undefined> {
  const kind = tree.kindOf(FOLDER);
  if (!kind) return undefined;
  const all = kind === "folder" ? tree.list(FOLDER, 2 * MOST_FILES) : [];
  const files = all.filter(({ path }) => /\.md$/i.test(path) && !NO_NOTE.test(path));
  const why =
    kind !== "folder"
      ? `it is a ${kind}, and must be a folder`
      : all.some(({ path }) => OF_A_HOME.test(path))
        ? "it is a Carryover home. Move that out of the repository"
        : (files.length > MOST_FILES || all.length > 2 * MOST_FILES) &&
          "it has over 5,000 files. Delete some";
  if (why) return { state: new State(clock), stamp: "", faults: [{ file: FOLDER, why }], isRefused: true };
  const stamp = project + files.map(({ path, size, changed }) => path + size + changed).join();
  const kept = await store.cache.get<Kept>(`team ${key}`);
  const saved =
    kept?.stamp === stamp && (fromBytes(new Uint8Array(kept.bytes), build) as SavedState | undefined);
  if (kept && saved) return { ...kept, state: new State(clock, undefined, saved) };

  const team: Team = { state: new State(clock), stamp, faults: [] };
  await fill(team, tree, files, project);
  // What a hook would derive from it is kept with it.
  await indexOf(team.state);
  pathIndexOf(team.state);
  await buildContext(viewOf(team.state, clock), project, { tokens: BUDGET.usual });
  const bytes = await new Blob(toBytes(team.state.saved(), build) as BlobPart[]).arrayBuffer();
  await store.cache.set(`team ${key}`, { stamp, faults: team.faults, bytes } satisfies Kept);
  return team;
}

/** As a line of a log, which is also how a paired page gets it. */
export function lineOf({
  id,
  n,
  written,
  text,
  attributes,
}: Pick<Entry, "id" | "n" | "written" | "text"> & { attributes: Parameters<typeof notePairs>[1] }): string {
  return formatLine(formatTime(Math.floor(written), 0), "note", id, notePairs(n, attributes), text);
}

async function fill(
  { state, faults }: Team,
  tree: WorkTree,
  files: ReturnType<WorkTree["list"]>,
  project: string | null,
): Promise<void> {
  const [{ readTeamFile }, { findSecrets, loadSecretPatterns }] = await Promise.all([
    import("./team-file.ts"),
    import("../notes/secrets.ts"),
  ]);
  const contents = files.map(({ path }) => tree.read(path, MOST_BYTES));
  await loadSecretPatterns(contents);
  const records = files.flatMap(({ path, size, changed }, n) => {
    try {
      const content = contents[n];
      if (content === undefined)
        throw invalid(size > MOST_BYTES ? "it is over 16 KB. Split it" : "it is a link, or cannot be read");
      const [secret] = findSecrets(content);
      if (secret) throw invalid(`it seems to hold ${secret.kind}. Take that out, and change the secret`);
      const { text, ...said } = readTeamFile(content);
      const attributes = { ...said, project, file: `./${path}`, stays: said.shelf === "state" };
      return parseLine(
        lineOf({ id: TEAM_ID + hashOf([path, text], 15), n, written: changed, text, attributes }),
      );
    } catch (error) {
      faults.push({ file: path, why: (error as Error).message });
      return [];
    }
  });
  state.add(records);
}

/** The files that differ from HEAD, and those that differ from what the default branch has, or once had. */
export async function changesToTeam(
  history: History,
): Promise<{ uncommitted: string[]; isUnreviewed(file: string): boolean }> {
  const { tree, head, refs, branch } = history;
  const isCloned = !branch || [...refs.keys()].some((ref) => ref.startsWith("refs/remotes/"));
  const reviewed = history.reviewed ?? (isCloned ? undefined : head);
  const named = async (...args: string[]): Promise<string[]> =>
    (await tree.git([...args, "-z", "--no-renames", "--", FOLDER])).match(/\.carryover\/[^\0]+/g) ?? [];
  const differing = async (...options: string[]): Promise<string[]> =>
    reviewed && reviewed !== head ? named("diff-tree", "-r", "--name-only", ...options, reviewed, head) : [];
  const [uncommitted, different, changedHere] = await Promise.all([
    named("status", "--porcelain", "-uall", "--ignored", "--ignore-submodules"),
    differing(),
    differing("--merge-base").catch(() => differing()),
  ]);
  const unreviewed = new Set([...uncommitted, ...different.filter((file) => changedHere.includes(file))]);
  return { uncommitted, isUnreviewed: (file) => !reviewed || unreviewed.has(file) };
}
