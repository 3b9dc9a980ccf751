/** Who gets the room when it is short. docs/reference/context.md gives the order in words. */
import { compareEntries, type Entry } from "../log/state/entry.ts";
import type { Draft, Limits } from "./draft.ts";
import { History } from "./history.ts";
import { type Reason, sectionOf } from "./lines.ts";
import type { ListName, Pool } from "./pool.ts";

const HISTORY_SHARE = 0.26;
const SHARED_SHARE = 0.2;
/** In tokens. Below this, rules without a project would be gone before the budget is really tight. */
const SHARED_RULES_LEAST = 400;
/** A list is given up after this many of its notes in a row did not fit. */
const MOST_MISSES = 40;
const SHORTEST_LINE = 5;

/** The notes that match the focus query, best first. */
export interface Focus {
  strong: Entry[];
  weak: Entry[];
}

/** Prints every note of the pool, or gives up and says so. */
export function fillWithAll(draft: Draft, pool: Pool, focus: Focus): boolean {
  if (pool.size * SHORTEST_LINE > draft.left) return false;
  const [newest, matching] = [pool.newest(pool.project), new Set(focus.strong)];
  const reasonOf = (entry: Entry): Reason => {
    if (matching.has(entry)) return "focus";
    return entry === newest ? "newest" : sectionOf(entry) === "state" ? "state" : "fits";
  };
  for (const entry of pool.all())
    if (!draft.add(entry, reasonFor(entry, reasonOf(entry)), { inFull: true })) return false;
  return true;
}

export function fillWithBest(draft: Draft, pool: Pool, focus: Focus, budget: number): void {
  const offer = (entries: Iterable<Entry>, why: Reason, limits?: Limits): void => {
    let misses = 0;
    for (const entry of entries) {
      if (draft.has(entry)) continue;
      misses = draft.add(entry, reasonFor(entry, why), limits) ? 0 : misses + 1;
      if (misses === MOST_MISSES) return;
    }
  };
  // Notes without a project win ties, until their share is spent. Then they must not hold up the project's own.
  const offerBest = (names: ListName[], why: Reason, limits?: Limits): void => {
    if (limits?.sharedMost) offer(pool.bySalience(names, pool.projects.toReversed()), why, limits);
    for (const project of pool.projects) offer(pool.bySalience(names, [project]), why, limits);
  };
  const offerTheRest = (limits?: Limits): void => {
    offerBest(["rules"], "rule", limits);
    offer(focus.strong, "focus", limits);
    offerBest(["state"], "state", limits);
    offerBest(["facts", "decisions"], "salient", limits);
    offer(focus.weak, "focus", limits);
  };
  const sharedMost = SHARED_SHARE * budget;
  const [ownNewest, sharedNewest] = pool.projects.map((project) => pool.newest(project));
  const isSharedNewer = sharedNewest && (!ownNewest || compareEntries(sharedNewest, ownNewest) > 0);
  const newest = [ownNewest, isSharedNewer ? sharedNewest : undefined].filter((entry) => entry !== undefined);

  // A long newest note waits for the rules, and many rules do not push out a short one.
  offer(newest, "newest", { keep: draft.left / 2 });
  offerBest(["rules"], "rule", { sharedMost });
  offer(newest, "newest");
  offerBest(["rules"], "rule", { sharedMost: Math.max(sharedMost, SHARED_RULES_LEAST) });
  offerBest(["pinned"], "pinned");
  offer(focus.strong.slice(0, 1), "focus");

  const [own, shared] = pool.projects.map((project) => new History(draft, project));
  const forShared = (): number => shared?.need(Math.max(0, sharedMost - draft.shared)) ?? 0;
  const quarter = HISTORY_SHARE * budget;
  offer(focus.strong, "focus", { keep: own.need(quarter) });
  offerTheRest({ keep: Math.min(quarter, own.need(quarter) + (shared?.need(sharedMost) ?? 0)), sharedMost });
  own.fill(Math.min(forShared(), draft.left / 3));
  if (shared) {
    offerTheRest({ keep: shared.need(quarter) });
    shared.fill(0);
  }
  offerTheRest();
}

/** A pin or the rule shelf is the weightier reason, whichever list a note came from. */
function reasonFor(entry: Entry, why: Reason): Reason {
  if (entry.standing.pinned) return "pinned";
  return sectionOf(entry) === "rules" ? "rule" : why;
}
