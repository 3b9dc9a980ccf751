/** Who gets the room when it is short. docs/reference/context.md gives the order in words. */
import { compareEntries, type Entry } from "../log/state/entry.ts";
import type { ContextDraft, Form, Limits } from "./draft.ts";
import { History } from "./history.ts";
import { type Reason, sectionOf } from "./lines.ts";
import { sourcesOf } from "./place.ts";
import { type ListName, Pool, RULES } from "./pool.ts";

/** Of the budget. */
const [HISTORY_SHARE, WRITTEN_SHARE, SHARED_SHARE, TEAM_SHARE] = [0.26, 0.35, 0.2, 0.25];
/** In tokens. Below this, rules without a project would be gone before the budget is really tight. */
const SHARED_RULES_LEAST = 400;
/** The agents' rules and pinned notes get `FIRST_TOKENS`, and at least this share of the rest. */
const [FIRST_SHARE, FIRST_TOKENS] = [0.65, 100];
/** The most that history keeps of what those leave. */
const HISTORY_MOST = 0.4;
/** In their order. Each keeps its `floor` of what history leaves against all that come before it. */
const SHELVES: { lists: ListName[]; why: Reason; floor: number }[] = [
  { lists: ["state"], why: "state", floor: 0.1 },
  { lists: ["facts", "decisions"], why: "salient", floor: 0.3 },
  { lists: ["importedRules"], why: "rule", floor: 0.4 },
  { lists: ["importedFacts"], why: "salient", floor: 0.15 },
];
/** A list is given up after this many of its notes in a row did not fit. */
const MOST_MISSES = 40;
const SHORTEST_LINE = 3;
/** Old tasks that would take more of the room are only counted, even where all else fits. */
const OLD_TASKS_SHARE = 0.1;

/** Prints every note of the pool, or gives up and says so. */
export function fillWithAll(draft: ContextDraft, pool: Pool, focus: Entry[], form: Form): boolean {
  if (pool.size * SHORTEST_LINE > draft.left) return false;
  const all = [...pool.all(), ...(draft.view.place?.revived ?? []), ...teamsNotes(draft)];
  const [newest, old] = [pool.newest(pool.reach.project), all.filter(pool.isOldTask)];
  const takesOld = draft.need(old, draft.left) <= OLD_TASKS_SHARE * draft.left;
  const reasonOf = (entry: Entry): Reason => {
    if (focus.includes(entry)) return "focus";
    return entry === newest ? "newest" : sectionOf(entry) === "state" ? "state" : "fits";
  };
  return all
    .filter((entry) => takesOld || !old.includes(entry) || focus.includes(entry))
    .every((entry) => draft.add(entry, reasonOf(entry), { form }));
}

/** The person's rules, before all else. Where they are tight, none spends room on what it replaced. */
function fillWithRules(draft: ContextDraft, pool: Pool): void {
  const isTight = draft.need(pool.bySalience(["rules"]), draft.left + 1) > draft.left;
  for (const entry of pool.bySalience(["rules"])) {
    if (draft.left < SHORTEST_LINE) break;
    if (isTight && !entry.attributes.section) draft.add(entry, "rule", { form: "brief" });
    else draft.add(entry, "rule");
  }
  offer(draft, draft.view.place?.revived.filter((entry) => sectionOf(entry) === "rules") ?? [], "rule", {});
}

/** For a subagent. */
export function fillWithAllRules(draft: ContextDraft, pool: Pool): void {
  fillWithRules(draft, pool);
  offer(draft, teamsNotes(draft, RULES), "rule", {
    keep: draft.need(pool.bySalience(RULES), draft.left / 2),
  });
  offer(draft, pool.bySalience(RULES), "rule", {});
}

export function fillWithBest(draft: ContextDraft, pool: Pool, focus: Entry[], budget: number): void {
  fillWithRules(draft, pool);
  offer(draft, focus.slice(0, 1), "focus", {});
  offer(draft, focus, "focus", { keep: draft.left / 2 });
  offer(draft, teamsNotes(draft), "salient", {
    keep: Math.max(draft.left / 2, draft.left - TEAM_SHARE * budget),
  });

  const [own, shared] = pool.journals.map(
    (project): History | undefined => new History(draft, project, budget),
  );
  const sharedMost = SHARED_SHARE * budget;
  const quarter = HISTORY_SHARE * budget;
  const historyNeed = (): number =>
    Math.min(quarter, (own?.need(quarter) ?? 0) + (shared?.need(sharedMost) ?? 0));
  const forWritten = own?.need(Math.min(own.writtenCost(), WRITTEN_SHARE * budget, draft.left / 2)) ?? 0;
  const shelved = SHELVES.flatMap(({ lists }) => lists);
  const othersNeed = draft.need(wanted(pool, shelved), budget / 2);
  const forOthers = Math.min(othersNeed + historyNeed(), (1 - FIRST_SHARE) * (draft.left - FIRST_TOKENS));
  fillFirst(draft, pool, { keep: Math.max(forOthers, forWritten), sharedMost });

  const forHistory = Math.max(forWritten, Math.min(historyNeed(), HISTORY_MOST * draft.left));
  fillShelves(draft, pool, { keep: forHistory, sharedMost });
  const forShared = shared?.need(Math.max(0, sharedMost - draft.shared.others)) ?? 0;
  own?.fill(Math.min(forShared, draft.left / 3, draft.left - forWritten), forWritten);
  // Notes without a project take what the project leaves.
  if (shared) {
    fillShelves(draft, pool, { keep: shared.need(quarter) });
    shared.fill(0, 0);
  }
  offerBest(draft, pool, ["agentsRules", "pinned"], "rule", {});
  fillShelves(draft, pool, { keep: 0 });
  offer(draft, teamsNotes(draft), "salient", {});
  for (const entry of draft.doubted) draft.add(entry, "salient");
}

/** What the person asked for by writing it last or by a pin, and the rules that agents saved. */
function fillFirst(draft: ContextDraft, pool: Pool, limits: { keep: number; sharedMost: number }): void {
  const [ownNewest, sharedNewest] = pool.journals.map((project) => pool.newest(project));
  const isSharedNewer = sharedNewest && (!ownNewest || compareEntries(sharedNewest, ownNewest) > 0);
  const newest = [ownNewest, isSharedNewer ? sharedNewest : undefined].flatMap((entry) =>
    !entry || pool.isOldTask(entry) ? [] : entry,
  );
  // A long newest note waits for the rules, and many rules do not push out a short one.
  offer(draft, newest, "newest", { keep: draft.left / 2 });
  offerBest(draft, pool, ["agentsRules"], "rule", widened(limits));
  offer(draft, newest, "newest", {});
  offerBest(draft, pool, ["pinned"], "pinned", { keep: limits.keep });
  offer(draft, draft.view.place?.revived ?? [], "salient", limits);
}

function fillShelves(draft: ContextDraft, pool: Pool, limits: Limits & { keep: number }): void {
  const room = draft.left - limits.keep;
  if (room < SHORTEST_LINE) return;
  const floors = SHELVES.map(({ lists, floor }) => draft.need(wanted(pool, lists), floor * room));
  for (const [index, { lists, why }] of SHELVES.entries()) {
    const own = { ...limits, keep: floors.slice(index + 1).reduce((a, b) => a + b, limits.keep) };
    offerBest(draft, pool, lists, why, why === "rule" ? widened(own) : own);
  }
  // A floor is kept for whole notes, so some of each is left over.
  offerBest(draft, pool, ["agentsRules"], "rule", widened(limits));
  for (const { lists, why } of SHELVES) offerBest(draft, pool, lists, why, limits);
}

function* wanted(pool: Pool, names: ListName[], projects?: (string | null)[]): Generator<Entry> {
  for (const entry of pool.bySalience(names, projects)) if (!pool.isOldTask(entry)) yield entry;
}

/** Rules first. */
function* teamsNotes({ view, reach }: ContextDraft, only?: ListName[]): Generator<Entry> {
  const [, team] = sourcesOf(view);
  if (!team) return;
  const pool = new Pool(team, reach);
  for (const lists of only ? [only] : [RULES, ...SHELVES.map((shelf) => shelf.lists)])
    yield* pool.bySalience(lists);
}

function widened(limits: Limits): Limits {
  return { ...limits, sharedMost: Math.max(limits.sharedMost ?? Infinity, SHARED_RULES_LEAST) };
}

/** Notes without a project win ties, until their share is spent. Then they must not hold up the project's own. */
function offerBest(draft: ContextDraft, pool: Pool, names: ListName[], why: Reason, limits: Limits): void {
  if (pool.projects.length > 1 && Number.isFinite(limits.sharedMost))
    offer(draft, wanted(pool, names, pool.projects.toReversed()), why, limits);
  for (const project of pool.projects) offer(draft, wanted(pool, names, [project]), why, limits);
}

function offer(draft: ContextDraft, entries: Iterable<Entry>, why: Reason, limits: Limits): void {
  let misses = 0;
  for (const entry of entries) {
    if (misses === MOST_MISSES || draft.left - (limits.keep ?? 0) < SHORTEST_LINE) return;
    if (draft.has(entry)) continue;
    const waits = why === "salient" && sectionOf(entry) === "facts" && draft.view.place?.doubts(entry);
    if (waits) draft.doubted.add(entry);
    else misses = draft.add(entry, why, limits) ? 0 : misses + 1;
  }
}
