/** What a host tells its paired page of this computer's checkouts. */
import * as v from "valibot";
import { reachFor, repositoryOf } from "../../agents/caller.ts";
import { storedHandoffs } from "../../context/handoffs/store.ts";
import { compareText } from "../../log/format/records.ts";
import { isCurrent } from "../../log/state/entry.ts";
import { projectKey, projectName } from "../../log/state/projects.ts";
import type { State } from "../../log/state/state.ts";
import { isUnnamed, namesakeOf, projectNow } from "../../notes/projects.ts";
import type { Checkout } from "../../platform/checkouts.ts";
import { invalid } from "../../refusal.ts";
import { historyOf } from "../../repository/history.ts";
import { IN_TIME, type Judgement, judge, UNHURRIED } from "../../repository/judging.ts";
import { heldOf } from "../../repository/missing.ts";
import { placeOf } from "../../repository/place.ts";
import type { Missing } from "../../repository/references.ts";
import { lineOf, pathOf } from "../../repository/team.ts";
import { claimOf } from "../../repository/verdicts.ts";
import { search } from "../../search/search.ts";
import { type Bound, bind, call } from "../call.ts";
import type { Core } from "../core.ts";
import { flag, ID, options, text } from "../schemas.ts";
import { share } from "./team.ts";

const MOST_FOUND = 20;

export interface TeamsNote {
  id: string;
  text: string;
  shelf: string;
  file: string;
  project: string | null;
  /** That it is doubtful, or unreviewed. */
  remark?: string;
}

const QUESTIONS = {
  /** For a copy of a project's context. */
  judged: call([text("project")], async (core, name) => {
    const [found] = await judgements(core, name, IN_TIME);
    const team = found?.site.team && [...found.site.team.state.entries].map(lineOf);
    return found && { ...found.judged, team };
  }),
  /** For Review. */
  findings: call([], async (core) => {
    const all = await judgements(core);
    const { state, now } = (await core.scoped()).view;
    const isOpen = (id: string): boolean => state.versionsOf(id).some((entry) => isCurrent(entry, now));
    const unmerged = all.flatMap(({ judged }) => judged.unmerged);
    const elsewhere = new Set(unmerged.flatMap(({ ids }) => ids));
    const doubts = all.flatMap(({ judged }) => Object.entries(judged.doubts));
    const forCard = ({ name, now, isLine }: Missing): Pick<Missing, "name" | "now"> => ({
      name: isLine ? `Its line in ${name}` : name,
      now,
    });
    return {
      doubtful: doubts.flatMap(([id, missing]) =>
        isOpen(id) && !elsewhere.has(id) ? { id, missing: missing.map(forCard) } : [],
      ),
      inFile: all.flatMap(({ judged }) => Object.keys(judged.inFile)),
      unmerged: unmerged
        .map(({ branch, ids, isGone }) => ({ branch, ids: isGone ? ids.filter(isOpen) : [] }))
        .filter(({ ids }) => ids.length > 0),
      teams: all.flatMap(({ site }) => site.project ?? []),
    };
  }),
  /** What a note names in its project's checkout. Nothing if there is none. */
  references: call([ID], async (core, id) => {
    const { view } = await core.scoped();
    const entry = view.state.get(id);
    const [found] = entry?.attributes.project ? await judgements(core, entry.attributes.project) : [];
    if (!entry || !found) return undefined;
    const { site, history, judged } = found;
    const missing = judged.doubts[id] ?? [];
    const held =
      history && entry.attributes.shelf !== "journal" ? await heldOf(history, claimOf(site, entry)) : [];
    const branch = judged.unmerged.find(({ ids }) => ids.includes(id))?.branch;
    return { held: held.filter((each) => !missing.some(({ name }) => name === each)), missing, branch };
  }),
  /** The team's notes, of one project or of all, or those that a search finds. */
  team: call(
    [options({ project: text("project"), query: text("query") })],
    async (core, { project, query }): Promise<TeamsNote[]> => {
      const { state, now, day } = (await core.scoped()).view;
      const notesOf = async ({ site, judged }: Judgement): Promise<TeamsNote[]> => {
        if (!site.team) return [];
        const view = { state: site.team.state, now, day };
        const found =
          query && (await search(view, query, { limit: MOST_FOUND })).hits.map(({ entry }) => entry);
        const place = placeOf(view, judged);
        return (found || [...view.state.entries]).map((entry) => ({
          id: entry.id,
          text: entry.text,
          shelf: entry.attributes.shelf,
          file: pathOf(entry),
          project: nameOf(state, site.project, site.checkout),
          remark: place.remark(entry),
        }));
      };
      return (await Promise.all((await judgements(core, project, IN_TIME)).map(notesOf))).flat();
    },
  ),
  /** Moves a note into its project's checkout, or only shows its file. */
  share: call([v.object({ id: ID, dryRun: flag("dryRun") })], async (core, { id, dryRun }) => {
    const { state, chosen } = await chosenCheckouts(core);
    const checkout = chosen.get(state.get(id)?.attributes.project ?? "");
    if (!checkout)
      throw invalid(
        "No repository of this note's project is known here. Run carryover status in it, and try again.",
      );
    return { root: checkout.root, ...(await share(core, checkout, [id], dryRun)) };
  }),
  /** By a project's key, a repository of its name in which agents work. */
  offers: call([], async (core) => {
    const { state, chosen } = await chosenCheckouts(core);
    const offers = [...chosen].map(([key, checkout]) => {
      const repository = repositoryOf(state, checkout);
      const savesIn = nameOf(state, key, checkout) as string;
      return [namesakeOf(state, repository) ?? "", { ...repository, savesIn }] as const;
    });
    return Object.fromEntries(offers);
  }),
  given: call([], async (core) => {
    const { state, chosen } = await chosenCheckouts(core);
    return (await storedHandoffs(core.platform.store.local)).map((handoff) => {
      const key = projectNow(state, handoff.project);
      return { ...handoff, project: isUnnamed(state, key) ? nameOf(state, key, chosen.get(key ?? "")) : key };
    });
  }),
};

export type Answers = Bound<typeof QUESTIONS>;

export function answer(core: Core, question: string, input: unknown): Promise<unknown> {
  if (!Object.hasOwn(QUESTIONS, question))
    throw invalid("The command is older than this page. Update Carryover.");
  return Reflect.apply(bind(core, QUESTIONS)[question as keyof Answers], undefined, [input]);
}

function nameOf(state: State, key: string | null, checkout?: Checkout): string | null {
  return isUnnamed(state, key) ? `${checkout?.name ?? "A folder"} (repository)` : projectName(state, key);
}

async function judgements(core: Core, project?: string, within = UNHURRIED): Promise<Judgement[]> {
  const { state, chosen } = await chosenCheckouts(core);
  const meant = [...chosen].filter(([key]) =>
    [project ?? key, project && projectKey(state, project)].includes(key),
  );
  return Promise.all(meant.map(([, checkout]) => judge(core.platform, state, checkout, within)));
}

/** One for each project, by its key: on the default branch if there is such a one, since that is what lasts. */
async function chosenCheckouts(core: Core): Promise<{ state: State; chosen: Map<string, Checkout> }> {
  const { state } = (await core.scoped()).view;
  const checkouts = await core.platform.checkouts?.();
  const chosen = new Map<string, Checkout>();
  for (const checkout of checkouts?.known().sort((a, b) => compareText(b.root ?? "", a.root ?? "")) ?? []) {
    const key = reachFor(state, { checkout }).project as string;
    const history =
      chosen.has(key) && checkouts && (await historyOf(checkouts.open(checkout, IN_TIME)).catch(() => {}));
    if (!chosen.has(key) || (history && history.branch === history.defaultBranch)) chosen.set(key, checkout);
  }
  return { state, chosen };
}
