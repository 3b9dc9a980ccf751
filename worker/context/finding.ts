/** Searches for an agent, among the person's notes and the team's, as they hold where it works. */
import { type Entry, isCurrent } from "../log/state/entry.ts";
import { maySee, type Reach, reachesAllOf } from "../notes/audience.ts";
import { notesAbout } from "../search/about.ts";
import { hasModel } from "../search/meaning/chosen-model.ts";
import type { Sense } from "../search/meaning/sense.ts";
import type { Bounds } from "../search/query/matches.ts";
import { compareScored } from "../search/rank/best.ts";
import { type Mattering, mattering } from "../search/relevant.ts";
import type { Findings, Found, SearchOptions } from "../search/search.ts";
import { governingIn } from "./governing.ts";
import { isGivenHere, type PlacedView, partsOf, sourcesOf, withRevived } from "./place.ts";

/** In characters, at each end of a longer task. */
const READ_OF_TASK = 10_000;
/** A note goes along if it scores this share of the best one: the second or third, and any later. */
const [EARLY_SHARE, LATE_SHARE] = [0.55, 0.69];
/** Of those shares, where the best note has no `when`: the order is then less sure. */
const UNSURE = 0.75;
/** In milliseconds. A model that has to load first is usually there by then. */
const MODEL_WITHIN = 2500;

export interface Task {
  text?: string;
  /** Relative to the repository. */
  files?: readonly string[];
  /** Without the model, even if there is one. */
  byWords?: boolean;
  /** Someone asked for it, so a shared word is enough. */
  asked?: boolean;
}

/** Where an agent's searches look. `accepts` must take every note in reach that may go to agents. */
function boundsOf(reach: Reach, accepts: (entry: Entry) => boolean): Bounds {
  const project = reach.around === undefined ? reach.project : undefined;
  return { project, alsoWithoutProject: true, accepts, takesOpen: (key) => reachesAllOf(reach, key) };
}

/** The notes that matter for a task, most first: those about its files in turn with those for its text. Mostly none. */
export async function relevantTo(view: PlacedView, reach: Reach, task: Task): Promise<Entry[]> {
  const { text = "", files = [], byWords, asked } = task;
  const said = (
    text.length > 2 * READ_OF_TASK ? `${text.slice(0, READ_OF_TASK)}\n\n${text.slice(-READ_OF_TASK)}` : text
  )
    .normalize("NFC")
    .trim();
  const about: Entry[] = [];
  const scored: Mattering[] = [];
  for (const source of sourcesOf(view)) {
    if (files.length > 0) about.push(...(await notesAbout(source.state, files)));
    if (said === "") continue;
    const bounds = { ...boundsOf(reach, (entry) => maySee(reach, entry)), includePrivate: false };
    const sense = byWords ? undefined : await senseInTime(source, said);
    scored.push(...(await mattering(source, said, bounds, sense)));
  }
  const isGiven = (entry: Entry): boolean => isGivenHere(view, reach, entry);
  const isWanted = scored.some(({ need }) => need >= 1);
  const ranked = scored.filter(({ sharesWord }) => isWanted || (asked && sharesWord)).sort(compareScored);
  const best = ranked[0]?.score * (ranked[0]?.entry.attributes.when ? 1 : UNSURE);
  const chosen = ranked.filter(
    ({ score, sharesWord }, at) =>
      at === 0 || score >= (at < 3 ? EARLY_SHARE : LATE_SHARE) * best || (asked && sharesWord),
  );
  const found = [about, chosen.flatMap(({ entry }) => withRevived(view, entry))];
  const given = inTurns(found.map((notes) => notes.filter(isGiven)));
  return given.filter((entry, at) => given.findIndex(({ text }) => text === entry.text) === at);
}

/** As `search`, where the agent works. */
export async function searchHere(
  view: PlacedView,
  reach: Reach,
  query: string,
  reads: (entry: Entry) => boolean,
  options: Pick<SearchOptions, "limit" | "includePrivate" | "forPerson">,
): Promise<{ total: number; hits: Pick<Found, "entry" | "earlier">[] }> {
  const { search } = await import("../search/search.ts");
  const within = { ...boundsOf(reach, reads), ...options, meaning: true };
  const findings: Findings[] = [];
  for (const source of sourcesOf(view)) findings.push(await search(source, query, within));
  const matching = inTurns(findings.map(({ hits }) => hits)).slice(0, options.limit);
  const given = new Set(matching.flatMap(({ entry }) => asGivenHere(view, entry, reads)));
  const earlierOf = new Map(matching.map(({ entry, earlier }) => [entry, earlier]));
  return {
    total: findings.reduce((sum, { total }) => sum + total, given.size - matching.length),
    hits: Array.from(given, (entry) => ({ entry, earlier: earlierOf.get(entry) ?? [] })),
  };
}

/** As `nearest`, where the agent works. `own` are the ids of the notes that the text itself became. */
export async function nearestHere(
  view: PlacedView,
  reach: Reach,
  text: string,
  reads: (entry: Entry) => boolean,
  own: string[],
): Promise<Entry[]> {
  const { nearest } = await import("../search/nearest.ts");
  const lists: Entry[][] = [];
  for (const source of sourcesOf(view)) {
    const seqs = own.map((id) => source.state.get(id)?.seq);
    const accepts = (entry: Entry): boolean => !own.includes(entry.id) && reads(entry);
    const takesOpen = (key: string | null, seq: number): boolean =>
      !seqs.includes(seq) && reachesAllOf(reach, key);
    const bounds = { project: reach.project, alsoWithoutProject: true, accepts, takesOpen };
    lists.push(await nearest(source, text, { ...bounds, sparing: true }));
  }
  return inTurns(lists)
    .flatMap((entry) => withRevived(view, entry))
    .filter((entry) => reads(entry) && !view.place?.omits(entry))
    .slice(0, 3);
}

/** What stands for a hit: all parts of its text, what may qualify it, and what it replaced if that still holds here. */
export function asGivenHere(view: PlacedView, hit: Entry, reads: (entry: Entry) => boolean): Entry[] {
  const passes = (entry: Entry): boolean =>
    reads(entry) &&
    (entry === hit || isCurrent(entry, view.now) || view.place?.revived.includes(entry) === true);
  return [...withRevived(view, hit), ...governingIn(view)(hit)].flatMap((entry) =>
    view.place?.omits(entry) ? [] : partsOf(view, entry, passes),
  );
}

/** Takes turns between the sources, whose scores cannot be compared. */
function inTurns<T>(lists: T[][]): T[] {
  return lists
    .flatMap((list) => list.map((item, rank) => ({ item, rank })))
    .sort((a, b) => a.rank - b.rank)
    .map(({ item }) => item);
}

async function senseInTime(view: PlacedView, text: string): Promise<Sense | undefined> {
  const { host } = view;
  if (!host || !(await hasModel(view))) return undefined;
  const [{ senseOf }, { wordingsOfTask }] = await Promise.all([
    import("../search/meaning/sense.ts"),
    import("../search/meaning/wordings.ts"),
  ]);
  return new Promise((resolve) => {
    const callOff = host.timers.after(MODEL_WITHIN, () => resolve(undefined));
    senseOf(view, wordingsOfTask(text), {})
      .then(resolve, () => resolve(undefined))
      .finally(callOff);
  });
}
