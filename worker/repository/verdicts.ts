/** What git says of a project's notes in one checkout. It is kept until a branch, the log, a team's file or an uncommitted removal changes. */
import { parseTime } from "../language/time.ts";
import { type Entry, isListed, PLAIN } from "../log/state/entry.ts";
import type { State } from "../log/state/state.ts";
import { shelvedNotes, timelineOf } from "../log/state/timeline.ts";
import type { Checkout, Checkouts, WorkTree } from "../platform/checkouts.ts";
import type { Platform } from "../platform/ports.ts";
import { type Unmerged, unmergedOf } from "./branches.ts";
import type { Changes } from "./changes.ts";
import { History } from "./history.ts";
import { findMissing, missingAt } from "./missing.ts";
import { fileOf, type Quote, quoteOf, type Wording, wordingOf } from "./quotes.ts";
import type { Claim, Missing, Tally } from "./references.ts";
import { changesToTeam, FOLDER, pathOf, type Team } from "./team.ts";

/** In milliseconds. Without a host, nobody else would finish what was too slow the first time. */
const FOR_A_RETRY = 2500;

export interface Site {
  platform: Platform;
  state: State;
  project: string | null;
  checkout: Checkout;
  /** Names it in the cache. */
  key: string;
  tree: WorkTree;
  open: Checkouts["open"];
  team?: Team;
  /** The project's other clones. */
  others(): WorkTree[];
}

type InFile = Quote & { file: string };

/** By the notes' ids. */
export interface Verdicts {
  checked: number;
  doubts: Map<string, { base: string; missing: Missing[] }>;
  quotes: Map<string, InFile>;
  unmerged: Unmerged[];
  unreviewed: string[];
  /** Why some notes have no verdict. */
  failure?: string;
}

/** What the next verdicts start from. */
interface Work {
  tallies: Map<string, Tally>;
  /** Null for a note that its file did not hold. */
  quotes: Map<string, InFile | null>;
  mergedAt: Map<string, string>;
}

/** One round of judging, which fills in the verdicts as git answers. */
interface Round extends Site {
  history: History;
  uncommitted: Changes;
  work: Work;
  verdicts: Verdicts;
}

export function noVerdicts(): Verdicts {
  return { checked: 0, doubts: new Map(), quotes: new Map(), unmerged: [], unreviewed: [] };
}

/** Unless it `isPatient`, it does not try again what was too slow before. */
export async function verdictsOf(
  site: Site,
  asked: History,
  uncommitted: Changes,
  isPatient: boolean,
): Promise<Verdicts> {
  const { platform, project, key, team } = site;
  const { cache } = platform.store;
  const code = [asked.branch, ...asked.refs, ...uncommitted.files, ...uncommitted.names.keys()];
  const stamp = [platform.build, project, logStamp(site, asked), code, team?.stamp].join();
  const kept = await cache.get<{ stamp: string; verdicts: Verdicts; isStuck: boolean }>(`verdicts ${key}`);
  const isRetry = kept?.stamp === stamp && !isPatient;
  // One who can wait gets new notes counted, and branches that changed in another clone.
  if (isRetry && (!kept.verdicts.failure || kept.isStuck)) return kept.verdicts;

  const history = isRetry ? new History(site.open(site.checkout, FOR_A_RETRY), asked.refs) : asked;
  const earlier = kept?.stamp.startsWith(platform.build) ? await cache.get<Work>(`work ${key}`) : undefined;
  const work: Work = earlier ?? { tallies: new Map(), quotes: new Map(), mergedAt: new Map() };
  const verdicts = noVerdicts();
  const fail = ({ message }: Error): unknown => (verdicts.failure = message);
  const progress = (): string =>
    [work.mergedAt.size, ...new Set([...work.tallies.values()].map(({ at }) => at))].join();
  const before = progress();
  const round = { ...site, history, uncommitted, work, verdicts };
  await Promise.all([judgeBranches(round).catch(fail), judgeReferences(round).catch(fail)]);
  await cache.set(`work ${key}`, work);
  await cache.set(`verdicts ${key}`, { stamp, verdicts, isStuck: isRetry && progress() === before });
  return verdicts;
}

/** Changes with the log, but for notes that were just saved on this very commit: nothing of theirs can be gone or unmerged. */
function logStamp({ state }: Site, { head, branch }: History): number {
  let count = state.lineCount;
  for (let seq = state.entries.length - 1; seq >= 0; seq--, count--) {
    const entry = state.entries.peek(seq);
    const { commit, uncommitted, branch: own = branch } = entry?.attributes ?? {};
    if (commit !== head || own !== branch || uncommitted || entry?.standing !== PLAIN) break;
  }
  return count;
}

async function judgeBranches({ state, project, others, history, work, verdicts }: Round): Promise<void> {
  const isOnBranch = (entry: Entry): boolean =>
    isListed(entry) && entry.attributes.project === project && entry.attributes.branch !== undefined;
  const findings = timelineOf(state, ["on a branch", project], isOnBranch).entries.filter(
    ({ standing }) => !standing.checked && !standing.confirmed,
  );
  verdicts.unmerged = await unmergedOf(history, findings, work.mergedAt, others);
}

async function judgeReferences(round: Round): Promise<void> {
  const { state, project, team, history, uncommitted, work, verdicts } = round;
  const mayHold = ({ id, replaced }: Entry): boolean =>
    !replaced || state.links.newerThan(id).every((newer) => state.get(newer)?.attributes.branch);
  const own = shelvedNotes(state, project).filter((entry) => !entry.standing.retracted && mayHold(entry));
  const claims = new Map(own.map((entry) => [entry, claimOf(round, entry)]));
  for (const [entry, claim] of await claimsOfTeam(round)) claims.set(entry, claim);
  const keys = new Set([...claims.values()].map(({ key }) => key));
  for (const kept of [work.tallies, work.quotes])
    for (const key of kept.keys()) if (!keys.has(key)) kept.delete(key);
  verdicts.checked = own.length + (team?.state.entries.length ?? 0);
  try {
    await findMissing({ history, claims: [...claims.values()], tallies: work.tallies }, uncommitted);
    await findQuotes(round, claims);
  } finally {
    for (const [entry, { key }] of claims) {
      const [tally, quote] = [work.tallies.get(key), work.quotes.get(key)];
      const missing = missingAt(history, tally);
      if (tally && missing.length > 0) verdicts.doubts.set(entry.id, { base: tally.base, missing });
      if (quote) verdicts.quotes.set(entry.id, quote);
    }
  }
}

/** A note that the person found still true goes by the commit of that day. */
export function claimOf({ state, tree }: Site, entry: Entry): Claim {
  const { id, lineId, text, attributes, standing } = entry;
  const { about = [], source, uncommitted } = attributes;
  const file = attributes.file?.startsWith("./") ? pathOf(entry) : undefined;
  const checked = standing.checked ? parseTime(standing.checked) : 0;
  const isChecked = checked > (state.marks.get(lineId, "commit")?.written ?? entry.written);
  const commit = isChecked ? undefined : attributes.commit;
  const time = isChecked ? checked : attributes.file ? entry.written : entry.time;
  return {
    key: [id, commit, time, about, source, uncommitted].join(),
    text: tree.relative(text),
    about: file ? [...about, file] : about,
    source: attributes.via === "file" ? undefined : source,
    folder: file?.replace(/[^/]*$/, ""),
    commit,
    time,
    uncommitted,
  };
}

/** A file goes by the commit that last changed it. One that is being changed is as new as the checkout. */
async function claimsOfTeam({ team, history, work, verdicts }: Round): Promise<[Entry, Claim][]> {
  const entries = [...(team?.state.entries ?? [])];
  if (entries.length === 0) return [];
  // Until git has answered.
  verdicts.unreviewed = entries.map(({ id }) => id);
  const { uncommitted, isUnreviewed } = await changesToTeam(history);
  verdicts.unreviewed = entries.filter((entry) => isUnreviewed(pathOf(entry))).map(({ id }) => id);
  const judged = entries.filter(
    (entry) => entry.attributes.shelf !== "journal" && !uncommitted.includes(pathOf(entry)),
  );
  const keyOf = ({ id, written }: Entry): string => `${id} ${written}`;
  const isKnown = judged.every((entry) => work.tallies.has(keyOf(entry)));
  const changed = isKnown
    ? []
    : await history.filesChanged("--reverse", "--no-renames", "HEAD", "--", FOLDER);
  const commits = new Map(changed.map(({ from, commit }) => [from, commit]));
  return judged.map((entry) => {
    const { text, attributes } = entry;
    return [entry, { key: keyOf(entry), text, about: attributes.about, commit: commits.get(pathOf(entry)) }];
  });
}

/** In its file as that was committed, or else as it is now: the line may have been imported before its commit. */
async function findQuotes({ history, work }: Round, claims: Map<Entry, Claim>): Promise<void> {
  const { tallies, quotes } = work;
  const wordings = new Map<string, Wording>();
  for (const [entry, { key }] of claims) {
    const file = !quotes.has(key) && fileOf(entry, history.tree);
    if (!file) continue;
    const base = tallies.get(key)?.base ?? history.head;
    if (!wordings.has(file)) wordings.set(file, wordingOf(history.tree.read(file) ?? ""));
    if (!wordings.has(base + file))
      wordings.set(base + file, wordingOf((await history.linesIn(base, file)).join("\n")));
    const [committed, present] = [base + file, file].map((name) => wordings.get(name) as Wording);
    const quote = quoteOf(entry, committed) ?? quoteOf(entry, present);
    quotes.set(key, quote ? { ...quote, file } : null);
  }
}
