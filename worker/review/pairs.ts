/** Changes that nobody linked: the pairs of written notes that are worth a question. */

import type { Job } from "../jobs/slices.ts";
import { chainOf } from "../log/state/chains.ts";
import { compareEntries, type Entry, expiryOf, isCurrent, isListed } from "../log/state/entry.ts";
import type { View } from "../log/state/view.ts";
import { nearPairs } from "../search/meaning/near-pairs.ts";
import { areDismissed } from "./cards.ts";
import { type Relation, relationOf } from "./relation.ts";
import { LONGEST_STATEMENT, type Pair, pairsSharingWords } from "./sharing-words.ts";
import { statementFor } from "./similar.ts";

/** In characters, for each list of pairs. Reading a sentence's shape is what takes the time. */
const MOST_JUDGED = 30_000;

export interface JudgedPair extends Pair {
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
  const near = nearPairs(view).map(({ earlier, later, nearness }) => ({
    earlier,
    later,
    likelihood: nearness,
  }));
  const found = new Map<string, JudgedPair>();
  for (const pairs of [near, ...(await pairsSharingWords(view.state, job))]) {
    let judged = 0;
    for (const { earlier, later, likelihood } of pairs) {
      const key = `${earlier.id} ${later.id}`;
      if (project !== undefined && later.attributes.project !== project) continue;
      if (found.has(key) || !isOpen(view, earlier, later)) continue;
      judged += Math.min(earlier.text.length + later.text.length, 2 * LONGEST_STATEMENT);
      if (judged > MOST_JUDGED) break;
      if (isEvent(earlier) && isEvent(later)) continue;
      const isShort = Math.max(earlier.text.length, later.text.length) <= LONGEST_STATEMENT;
      const verdict = isShort ? relationOf(statementFor(earlier), statementFor(later)) : undefined;
      const relation = earlier.text === later.text ? "repeats" : verdict?.relation;
      const byMeaning = pairs === near;
      // Words that tell of a change say more than nearness, and nearness more than shared words.
      const rank = relation ? 2 + (verdict?.strength ?? 1) : byMeaning ? 1 + likelihood : likelihood;
      found.set(key, { earlier, later, relation, byMeaning, likelihood: rank });
    }
  }
  return [...found.values()].sort(
    (a, b) =>
      b.likelihood - a.likelihood || compareEntries(a.earlier, b.earlier) || compareEntries(a.later, b.later),
  );
}

/** What happened stays true, whatever happens next. */
export function isEvent(entry: Entry): boolean {
  const { shelf, kind } = entry.attributes;
  if (shelf !== "journal") return false;
  if (kind === "action" || kind === "error" || entry.text.length > LONGEST_STATEMENT) return true;
  const { event, tokens } = statementFor(entry);
  return event || (kind === "observation" && /^\w+ed\b/.test(tokens[0]?.plain ?? ""));
}

/** Lines of one file or one reply: their author meant them all. */
export function cameTogether(one: Entry, other: Entry): boolean {
  if (one.written === other.written && one.attributes.origin === other.attributes.origin) return true;
  return Boolean(fileOf(one)) && fileOf(one) === fileOf(other);
}

function isOpen({ state, now }: View, earlier: Entry, later: Entry): boolean {
  if (!isCurrent(earlier, now) || !isListed(later) || later.standing.retracted || expiryOf(later) <= now)
    return false;
  if (cameTogether(earlier, later)) return false;
  return !chainOf(state, later).some(
    (version) => version === earlier || areDismissed(state, earlier, version),
  );
}

/** An imported note's source names its file and its line. */
function fileOf({ attributes: { source = "", origin } }: Entry): string | undefined {
  return origin && /^(.+?):\d+(?: \(|$)/.exec(source)?.[1];
}
