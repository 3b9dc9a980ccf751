/** Who gets the room when it is short. docs/reference/context.md gives the order in words. */
import { compareEntries, type Entry } from "../log/state/entry.ts";
import type { ContextDraft, Limits } from "./draft.ts";
import type { Focus } from "./focus.ts";
import { History } from "./history.ts";
import { type Reason, sectionOf } from "./lines.ts";
import type { ListName, Pool } from "./pool.ts";

/** Of the budget. */
const [HISTORY_SHARE, WRITTEN_SHARE, SHARED_SHARE] = [0.26, 0.35, 0.2];
/** In tokens. Below this, rules without a project would be gone before the budget is really tight. */
const SHARED_RULES_LEAST = 400;
/** Own rules and pinned notes get `FIRST_TOKENS`, and at least this share of the rest. */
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
const SHORTEST_LINE = 5;

/** Prints every note of the pool, or gives up and says so. */
export function fillWithAll(draft: ContextDraft, pool: Pool, focus: Focus): boolean {
  if (pool.size * SHORTEST_LINE > draft.left) return false;
  const [newest, matching] = [pool.newest(pool.reach.project), new Set(focus.strong)];
  const reasonOf = (entry: Entry): Reason => {
    if (matching.has(entry)) return "focus";
    return entry === newest ? "newest" : sectionOf(entry) === "state" ? "state" : "fits";
  };
  for (const entry of pool.all()) if (!draft.add(entry, reasonOf(entry), { inFull: true })) return false;
  return true;
}

export function fillWithBest(draft: ContextDraft, pool: Pool, focus: Focus, budget: number): void {
  const [own, shared] = pool.journals.map((project): History | undefined => new History(draft, project));
  const sharedMost = SHARED_SHARE * budget;
  const quarter = HISTORY_SHARE * budget;
  const historyNeed = (): number =>
    Math.min(quarter, (own?.need(quarter) ?? 0) + (shared?.need(sharedMost) ?? 0));
  const forWritten = own?.need(Math.min(own.writtenCost(), WRITTEN_SHARE * budget)) ?? 0;

  const othersNeed = draft.need(pool.bySalience(SHELVES.flatMap(({ lists }) => lists)), budget / 2);
  const forOthers = Math.min(othersNeed + historyNeed(), (1 - FIRST_SHARE) * (draft.left - FIRST_TOKENS));
  fillFirst(draft, pool, focus, { keep: Math.max(forOthers, forWritten), sharedMost });
  for (const history of [own, shared])
    offer(draft, history?.laterThanWritten() ?? [], "later", { keep: forWritten });

  const forHistory = Math.max(forWritten, Math.min(historyNeed(), HISTORY_MOST * draft.left));
  fillShelves(draft, pool, focus, { keep: forHistory, sharedMost });
  const forShared = shared?.need(Math.max(0, sharedMost - draft.shared.others)) ?? 0;
  own?.fill(Math.min(forShared, draft.left / 3, draft.left - forWritten), forWritten);
  // Notes without a project take what the project leaves.
  if (shared) {
    fillShelves(draft, pool, focus, { keep: shared.need(quarter) });
    shared.fill(0, 0);
  }
  offerBest(draft, pool, ["rules", "pinned"], "rule", {});
  fillShelves(draft, pool, focus, { keep: 0 });
}

/** What the person asked for: by the focus, by writing it last, as a rule of their own, or by a pin. */
function fillFirst(
  draft: ContextDraft,
  pool: Pool,
  focus: Focus,
  limits: { keep: number; sharedMost: number },
): void {
  const [ownNewest, sharedNewest] = pool.projects.map((project) => pool.newest(project));
  const isSharedNewer = sharedNewest && (!ownNewest || compareEntries(sharedNewest, ownNewest) > 0);
  const newest = [ownNewest, isSharedNewer ? sharedNewest : undefined].filter((entry) => entry !== undefined);
  const half = draft.left / 2;
  offer(draft, focus.strong.slice(0, 1), "focus", {});
  offer(draft, focus.strong, "focus", { keep: half });
  // A long newest note waits for the rules, and many rules do not push out a short one.
  offer(draft, newest, "newest", { keep: draft.left / 2 });
  offerBest(draft, pool, ["rules"], "rule", limits);
  offer(draft, newest, "newest", {});
  offerBest(draft, pool, ["rules"], "rule", widened(limits));
  offerBest(draft, pool, ["pinned"], "pinned", { keep: limits.keep });
}

function fillShelves(draft: ContextDraft, pool: Pool, focus: Focus, limits: Limits & { keep: number }): void {
  const room = draft.left - limits.keep;
  if (room < SHORTEST_LINE) return;
  const floors = SHELVES.map(({ lists, floor }) => draft.need(pool.bySalience(lists), floor * room));
  const keepFrom = (shelf: number): number => floors.slice(shelf).reduce((a, b) => a + b, limits.keep);
  offer(draft, focus.strong, "focus", { keep: keepFrom(0) });
  for (const [index, { lists, why }] of SHELVES.entries()) {
    const own = { ...limits, keep: keepFrom(index + 1) };
    offerBest(draft, pool, lists, why, why === "rule" ? widened(own) : own);
  }
  offer(draft, focus.weak, "focus", limits);
  // A floor is kept for whole notes, so some of each is left over.
  offerBest(draft, pool, ["rules"], "rule", widened(limits));
  for (const { lists, why } of SHELVES) offerBest(draft, pool, lists, why, limits);
}

function widened(limits: Limits): Limits {
  return { ...limits, sharedMost: Math.max(limits.sharedMost ?? Infinity, SHARED_RULES_LEAST) };
}

/** Notes without a project win ties, until their share is spent. Then they must not hold up the project's own. */
function offerBest(draft: ContextDraft, pool: Pool, names: ListName[], why: Reason, limits: Limits): void {
  if (pool.projects.length > 1 && Number.isFinite(limits.sharedMost))
    offer(draft, pool.bySalience(names, pool.projects.toReversed()), why, limits);
  for (const project of pool.projects) offer(draft, pool.bySalience(names, [project]), why, limits);
}

function offer(draft: ContextDraft, entries: Iterable<Entry>, why: Reason, limits: Limits): void {
  let misses = 0;
  for (const entry of entries) {
    if (misses === MOST_MISSES || draft.left - (limits.keep ?? 0) < SHORTEST_LINE) return;
    if (!draft.has(entry)) misses = draft.add(entry, why, limits) ? 0 : misses + 1;
  }
}
