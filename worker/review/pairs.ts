/** Changes that nobody linked. `nearest` and the model's marks find the pairs, and their words rank them. */

import { breathe, type Job, stopIfCancelled } from "../jobs/slices.ts";
import { tellingAmong } from "../language/function-words.ts";
import { indexWords, termOf } from "../language/terms.ts";
import { DAY, MINUTE } from "../language/time.ts";
import { isImport } from "../log/format/attributes.ts";
import { chainOf, earlierThan } from "../log/state/chains.ts";
import { compareEntries, type Entry, expiryOf, isCurrent, isListed } from "../log/state/entry.ts";
import { listedNotes } from "../log/state/timeline.ts";
import type { View } from "../log/state/view.ts";
import { isCandidate } from "../notes/lessons.ts";
import { indexOf } from "../search/index/text-index.ts";
import { nearPairs } from "../search/meaning/near-pairs.ts";
import { nearest } from "../search/nearest.ts";
import type { Card } from "./card-types.ts";
import { areDismissed } from "./cards.ts";
import { LONGEST_STATEMENT, type Relation, relationOf, tellsOfEvent } from "./relation.ts";

/** So many of the newest journal notes, of the newest other notes, and of the model's pairs. */
const MOST_COMPARED = 150;
const NEWEST_READ = 20_000;
/** A pair that is only near is a guess. It takes this nearness by the model, or this share of rare words. */
const [LEAST_NEARNESS, LEAST_OVERLAP, MOST_GUESSES] = [0.5, 0.25, 5];
const [HIGHER_BAR, NEWS_FOR, ONE_SITTING] = [1.5, 30 * DAY, 60 * MINUTE];

interface Pair {
  earlier: Entry;
  later: Entry;
  /** What their words say. Without one, they are only near. */
  relation?: Relation;
  /** 1 is just enough for a guess. It orders pairs, and is no probability. */
  likelihood: number;
}

/** The likeliest first. `later` may be replaced: the middle of a chain whose start is not yet linked. */
export async function likelyPairs(view: View, project: string | null | undefined, job: Job): Promise<Pair[]> {
  const { state } = view;
  const index = await indexOf(state);
  const all = listedNotes(state, project);
  const worth = (terms: string[]): number =>
    terms.reduce((sum, term) => sum + Math.log(1 + state.entries.length / (index.holders(term) || 1)), 0);
  const found = new Map<string, Pair>();
  const judge = (earlier: Entry, later: Entry, nearness = 0): void => {
    const key = `${earlier.id} ${later.id}`;
    if (found.has(key) || !isOpen(view, earlier, later) || (isHistory(earlier) && isHistory(later))) return;
    const [was, is] = [earlier, later].map((entry) => [...new Set(tellingWords(entry).map(termOf))]);
    const overlap = worth(was.filter((term) => is.includes(term))) / Math.sqrt(worth(was) * worth(is)) || 0;
    const relation = relationOf(earlier.text, later.text);
    const likelihood = relation ? 10 : Math.hypot(nearness / LEAST_NEARNESS, overlap / LEAST_OVERLAP);
    found.set(key, { earlier, later, relation, likelihood });
  };
  const olderLike = (later: Entry, words: string[]): Promise<Entry[]> =>
    nearest(view, words.join(" "), {
      project: later.attributes.project,
      byWording: true,
      accepts: (entry) => compareEntries(entry, later) < 0,
      takesOpen: (_, seq) => state.entries.timeAt(seq) < later.time,
    });
  const marked = nearPairs(view).filter(
    ({ later }) => project === undefined || later.attributes.project === project,
  );
  for (const { earlier, later, nearness } of marked.slice(0, MOST_COMPARED)) judge(earlier, later, nearness);

  const newest = all.slice(-NEWEST_READ);
  const compared = [true, false].flatMap((isJournal) =>
    newest.filter(({ attributes }) => (attributes.shelf === "journal") === isJournal).slice(-MOST_COMPARED),
  );
  for (const [at, later] of compared.entries()) {
    job.progress("Comparing notes", at, compared.length);
    await breathe();
    stopIfCancelled(job);
    // Its rarest words are those that only it holds, and they lead nowhere.
    const shared = tellingWords(later).filter((word) => index.holders(termOf(word)) > 1);
    for (const earlier of await olderLike(later, shared)) judge(earlier, later);
    // What still bears a name that this note did away with may have gone with it.
    const gone = namesIn(earlierThan(state, later).at(-1)?.text).filter((name) => !later.text.includes(name));
    for (const earlier of await olderLike(later, gone)) judge(earlier, later, HIGHER_BAR * LEAST_NEARNESS);
  }
  return [...found.values()].sort(
    (a, b) =>
      b.likelihood - a.likelihood || compareEntries(a.earlier, b.earlier) || compareEntries(a.later, b.later),
  );
}

/** The likeliest first, and no note on two of them. */
export function pairCards({ state, now }: View, pairs: Pair[]): Card[] {
  // Once a note was found not to replace its nearest, the next nearest is no better a question.
  const keptApart = new Set<string>();
  for (const mark of state.otherRecords())
    if (mark.type === "mark" && mark.key === "dismissed" && state.marks.value(mark.id, mark.key, mark.of))
      keptApart.add(mark.of);
  const [cards, dealt] = [[] as Card[], new Set<Entry>()];
  let guesses = 0;
  for (const { earlier, later, relation, likelihood } of pairs) {
    if (dealt.has(earlier) || dealt.has(later) || keptApart.has(later.id) || !mayAsk(earlier, later))
      continue;
    const isOneShelf = earlier.attributes.shelf === later.attributes.shelf;
    if (relation !== "replaces" && isHistory(earlier)) continue;
    if (relation === "repeats" && (!isOneShelf || later.replaced)) continue;
    if (!relation && (likelihood < barFor(earlier, later, now) || guesses++ >= MOST_GUESSES)) continue;
    cards.push({ type: "replacement", entries: [earlier, later] });
    dealt.add(earlier).add(later);
  }
  return cards;
}

/** How likely a mere guess must be. On one, nothing becomes a rule, and no task displaces what lasts. */
function barFor(earlier: Entry, later: Entry, now: number): number {
  const [was, is] = [earlier.attributes, later.attributes];
  const isNews = now - later.time < NEWS_FOR;
  if (was.shelf !== is.shelf && (was.shelf === "rule" || is.shelf === "state")) return Infinity;
  const isSighting = was.shelf === "journal" && was.kind === "observation";
  if (is.shelf === "journal" && (!isNews || (isSighting && is.kind === "action"))) return Infinity;
  return isNews && !isSighting && !isHistory(later) && later.time - earlier.time > ONE_SITTING
    ? 1
    : HIGHER_BAR;
}

/** A journal note that tells what happened, and not how things are. */
export function isHistory({ attributes: { shelf, kind }, text }: Entry): boolean {
  if (shelf !== "journal") return false;
  return kind === "action" || kind === "error" || text.length > LONGEST_STATEMENT || tellsOfEvent(text);
}

/**
 * The author of one file or one reply meant all its lines. A task that replaced a rule would become one, and a
 * proposed rule would leave agents without the fact that it replaced.
 */
function mayAsk({ attributes: was, written }: Entry, later: Entry): boolean {
  const cameTogether =
    was.origin === later.attributes.origin && (written === later.written || isImport(was.via));
  return !cameTogether && !(was.shelf === "rule" ? later.attributes.shelf === "state" : isCandidate(later));
}

function tellingWords({ text }: Entry): string[] {
  const words = indexWords(text.slice(0, LONGEST_STATEMENT));
  return words.filter(tellingAmong(words));
}

function namesIn(text = ""): string[] {
  return text.match(/(?<=[^.!?] )\p{Lu}[\p{L}\d]+/gu) ?? [];
}

function isOpen({ state, now }: View, earlier: Entry, later: Entry): boolean {
  if (!isCurrent(earlier, now) || !isListed(later) || later.standing.retracted || expiryOf(later) <= now)
    return false;
  return !chainOf(state, later).some(
    (version) => version === earlier || areDismissed(state, earlier, version),
  );
}
