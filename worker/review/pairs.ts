/** Changes that nobody linked: the pairs of written notes that are worth a question. */

import { breathe, type Job, stopIfCancelled } from "../jobs/slices.ts";
import { termsOf } from "../language/terms.ts";
import { isImport } from "../log/format/attributes.ts";
import { chainOf } from "../log/state/chains.ts";
import { compareEntries, type Entry, expiryOf, isCurrent, isListed } from "../log/state/entry.ts";
import { listedNotes } from "../log/state/timeline.ts";
import type { View } from "../log/state/view.ts";
import { nearPairs } from "../search/meaning/near-pairs.ts";
import { nearest } from "../search/nearest.ts";
import { areDismissed } from "./cards.ts";
import { LONGEST_STATEMENT, type Relation, relationOf, tellsOfEvent } from "./relation.ts";

/** So many of the newest journal notes, of the newest other notes, and of the model's pairs. */
const MOST_COMPARED = 150;
const NEWEST_READ = 20_000;

export interface JudgedPair {
  earlier: Entry;
  later: Entry;
  /** Orders pairs, and is no probability. */
  likelihood: number;
  /** What their words say. Without one, they are only near. */
  relation?: Relation;
  /** A model found them near, and not only their words. */
  byMeaning: boolean;
}

/** The likeliest first. `later` may be replaced: the middle of a chain whose start is not yet linked. */
export async function likelyPairs(
  view: View,
  project: string | null | undefined,
  job: Job,
): Promise<JudgedPair[]> {
  const found = new Map<string, JudgedPair>();
  const judge = (earlier: Entry, later: Entry, nearness?: number): void => {
    const key = `${earlier.id} ${later.id}`;
    if (found.has(key) || !isOpen(view, earlier, later) || (isHistory(earlier) && isHistory(later))) return;
    const relation = relationOf(earlier.text, later.text);
    // Words that tell of a change say more than nearness, and nearness more than shared words.
    const likelihood = relation ? 2 : nearness ? 1 + nearness : sharedShare(earlier, later);
    found.set(key, { earlier, later, relation, byMeaning: nearness !== undefined, likelihood });
  };
  const marked = nearPairs(view).filter(
    ({ later }) => project === undefined || later.attributes.project === project,
  );
  for (const { earlier, later, nearness } of marked.slice(0, MOST_COMPARED)) judge(earlier, later, nearness);

  const newest = listedNotes(view.state, project).slice(-NEWEST_READ);
  const compared = [true, false].flatMap((isJournal) =>
    newest.filter(({ attributes }) => (attributes.shelf === "journal") === isJournal).slice(-MOST_COMPARED),
  );
  for (const [at, later] of compared.entries()) {
    job.progress("Comparing notes", at, compared.length);
    await breathe();
    stopIfCancelled(job);
    const older = await nearest(view, later.text, {
      project: later.attributes.project,
      byWording: true,
      accepts: (entry) => compareEntries(entry, later) < 0,
      takesOpen: (_, seq) => view.state.entries.timeAt(seq) < later.time,
    });
    for (const earlier of older) judge(earlier, later);
  }
  return [...found.values()].sort(
    (a, b) =>
      b.likelihood - a.likelihood || compareEntries(a.earlier, b.earlier) || compareEntries(a.later, b.later),
  );
}

/** A journal note that tells what happened, and not how things are. */
export function isHistory({ attributes: { shelf, kind }, text }: Entry): boolean {
  if (shelf !== "journal") return false;
  return kind === "action" || kind === "error" || text.length > LONGEST_STATEMENT || tellsOfEvent(text);
}

function sharedShare(one: Entry, other: Entry): number {
  const [terms, others] = [one, other].map(({ text }) => new Set(termsOf(text)));
  return (2 * [...terms].filter((term) => others.has(term)).length) / (terms.size + others.size);
}

/** Lines of one file or one reply: their author meant them all. */
export function cameTogether(one: Entry, other: Entry): boolean {
  const { origin, via } = one.attributes;
  return origin === other.attributes.origin && (one.written === other.written || isImport(via));
}

function isOpen({ state, now }: View, earlier: Entry, later: Entry): boolean {
  if (!isCurrent(earlier, now) || !isListed(later) || later.standing.retracted || expiryOf(later) <= now)
    return false;
  if (cameTogether(earlier, later)) return false;
  return !chainOf(state, later).some(
    (version) => version === earlier || areDismissed(state, earlier, version),
  );
}
