/** Judges a project's notes for one checkout, as it is at this moment. */
import { reachFor } from "../agents/caller.ts";
import { hashOf } from "../log/format/ids.ts";
import { tallyOf } from "../log/state/projects.ts";
import type { State } from "../log/state/state.ts";
import type { Checkout, Checkouts } from "../platform/checkouts.ts";
import type { Platform } from "../platform/ports.ts";
import { Changes, uncommittedIn } from "./changes.ts";
import { type History, historyOf } from "./history.ts";
import { presenceIn } from "./missing.ts";
import type { Judged } from "./place.ts";
import { fateIn, wordingOf } from "./quotes.ts";
import { teamOf } from "./team.ts";
import { noVerdicts, type Site, type Verdicts, verdictsOf } from "./verdicts.ts";

/** In milliseconds, for all that git is asked while an agent waits. */
export const IN_TIME = 900;
export const UNHURRIED = 120_000;

export interface Judgement {
  site: Site;
  history?: History;
  verdicts: Verdicts;
  judged: Judged;
}

export async function siteOf(
  platform: Platform,
  state: State,
  checkout: Checkout,
  within: number,
): Promise<Site> {
  const checkouts = (await platform.checkouts?.()) as Checkouts;
  const { project } = reachFor(state, { checkout });
  const [tree, key] = [checkouts.open(checkout, within), hashOf([checkout.root ?? ""], 16)];
  const isClone = (other: Checkout): boolean =>
    other.git?.own !== checkout.git?.own && reachFor(state, { checkout: other }).project === project;
  const others = (): Site["tree"][] =>
    checkouts.known().flatMap((other) => (other.git && isClone(other) ? checkouts.open(other, within) : []));
  const team = await teamOf(platform, tree, key, project);
  return { platform, state, project, checkout, key, tree, open: checkouts.open, others, team };
}

/** It never fails for git's sake: what git cannot say is not doubted. */
export async function judge(
  platform: Platform,
  state: State,
  checkout: Checkout,
  within = IN_TIME,
): Promise<Judgement> {
  const site = await siteOf(platform, state, checkout, within);
  let [history, verdicts] = [undefined as History | undefined, noVerdicts()];
  try {
    const hasNotes = site.team !== undefined || tallyOf(state, site.project).listed > 0;
    if (checkout.git && hasNotes) {
      const isPatient = within > IN_TIME;
      // To look at each file of a large checkout would take as long as the rest of a hook.
      const looking = isPatient || site.tree.isSmall() ? uncommittedIn(site.tree).catch(() => {}) : undefined;
      history = await historyOf(site.tree);
      if (history) verdicts = await verdictsOf(site, history, (await looking) ?? new Changes(), isPatient);
    }
  } catch (error) {
    verdicts.failure = (error as Error).message;
  }
  return { site, history, verdicts, judged: withWorkingTree(site, verdicts) };
}

/** A file or a line may come back between any two calls. */
function withWorkingTree({ tree }: Site, { doubts, quotes, unmerged, unreviewed }: Verdicts): Judged {
  const judged: Judged = { doubts: {}, rewritten: [], inFile: {}, unmerged, unreviewed };
  const isBack = presenceIn(tree);
  for (const [id, { missing }] of doubts) {
    const gone = missing.filter((each) => !isBack(each));
    if (gone.length > 0) judged.doubts[id] = gone;
  }
  const fates = new Map<string, ReturnType<typeof fateIn> | undefined>();
  for (const [id, quote] of quotes) {
    const { file } = quote;
    if (!fates.has(file)) {
      const text = tree.read(file);
      fates.set(file, text === undefined ? undefined : fateIn(wordingOf(text)));
    }
    const fate = fates.get(file)?.(quote);
    if (fate === "held") judged.inFile[id] = file;
    else if (fate)
      judged.doubts[id] = [{ name: file, path: file, isLine: true }, ...(judged.doubts[id] ?? [])];
    if (fate === "rewritten") judged.rewritten.push(id);
  }
  return judged;
}
