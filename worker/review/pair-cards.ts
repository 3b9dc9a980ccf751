/** The few pairs that Review asks about. */

import type { Job } from "../jobs/slices.ts";
import { termsOf } from "../language/terms.ts";
import { DAY } from "../language/time.ts";
import { compareEntries, type Entry, isCurrent } from "../log/state/entry.ts";
import type { State } from "../log/state/state.ts";
import { listedNotes } from "../log/state/timeline.ts";
import type { View } from "../log/state/view.ts";
import type { Card } from "./card-types.ts";
import { stillMentioning } from "./mentions.ts";
import { cameTogether, isHistory, type JudgedPair, likelyPairs } from "./pairs.ts";
import { LONGEST_STATEMENT } from "./relation.ts";

const MOST_PAIRS = 5;
/** Of the pairs that are only near. Each "Keep both" of the last week leaves room for one less. */
const MOST_GUESSES = 3;
const LEAST_NEARNESS = 0.5;
const WEEK = 7 * DAY;
const [MENTIONS_ASKED_FOR, MOST_REPLACEMENTS_FOLLOWED] = [30 * DAY, 10];

/** Notes that follow one pattern, such as "The limit is N". One answer speaks for them all. */
interface Family {
  notes: Entry[];
  /** The terms that its notes share. */
  pattern: string[];
}

/** The likeliest first, and one of each family. `isDue` leaves out those that were put off. */
export async function pairCards(
  view: View,
  project: string | null | undefined,
  job: Job,
  isDue: (card: Card) => boolean,
): Promise<Card[]> {
  const keptApart = familiesKeptApart(view.state);
  let guesses = MOST_GUESSES - keptApart.filter(({ at }) => at > view.now - WEEK).length;
  const dealt: Family[] = [];
  const cards: Card[] = [];
  let due = 0;
  for (const pair of await likelyPairs(view, project, job)) {
    const type = typeOf(pair);
    if (!type || (!pair.relation && guesses <= 0)) continue;
    const family = familyOf([pair.earlier, pair.later]);
    // A note that was written after the answer may be news.
    const isAnswered = (other: Family & { at: number }): boolean =>
      family.notes.every(({ written }) => written <= other.at) &&
      (sharePattern(family, other) || (!pair.relation && shareNote(family, other)));
    if (
      keptApart.some(isAnswered) ||
      dealt.some((other) => sharePattern(family, other) || shareNote(family, other))
    )
      continue;
    const card = { type, entries: family.notes };
    dealt.push(family);
    cards.push(card);
    if (!pair.relation) guesses--;
    if (isDue(card) && ++due === MOST_PAIRS) break;
  }
  return cards;
}

/** For each recent replacement, the older notes that still name what it did away with. */
export async function mentionCards(view: View, project: string | null | undefined): Promise<Card[]> {
  const { state, now } = view;
  const replacements = listedNotes(state, project).filter(
    (entry) =>
      entry.standing.replaces.length > 0 && now - entry.written < MENTIONS_ASKED_FOR && isCurrent(entry, now),
  );
  const cards: Card[] = [];
  for (const later of replacements.slice(-MOST_REPLACEMENTS_FOLLOWED)) {
    for (const { entry } of await stillMentioning(view, later)) {
      // What was written afterwards knew of the change.
      if (compareEntries(entry, later) < 0 && !isHistory(entry) && !cameTogether(entry, later))
        cards.push({ type: "mention", entries: [entry, later] });
    }
  }
  return cards;
}

function typeOf({ earlier, later, relation, byMeaning, likelihood }: JudgedPair): Card["type"] | undefined {
  if (relation === "replaces") return "replacement";
  if (isHistory(earlier)) return undefined;
  if (relation === "repeats")
    return earlier.attributes.shelf === later.attributes.shelf && !later.replaced ? "repeat" : undefined;
  return byMeaning && likelihood - 1 >= LEAST_NEARNESS ? "replacement" : undefined;
}

function familiesKeptApart(state: State): (Family & { at: number })[] {
  return [...state.otherRecords()].flatMap((mark) => {
    if (mark.type !== "mark" || mark.key !== "dismissed" || mark.value !== "yes") return [];
    const [one, other] = [state.get(mark.id), state.get(mark.of)];
    const holds = one && other && state.marks.get(mark.id, mark.key, mark.of)?.line === mark.line;
    return holds ? [{ ...familyOf([one, other]), at: mark.written }] : [];
  });
}

function familyOf(notes: Entry[]): Family {
  const [terms, others] = notes.map(({ text }) => new Set(termsOf(text.slice(0, LONGEST_STATEMENT))));
  return { notes, pattern: [...terms].filter((term) => others.has(term)) };
}

function sharePattern(one: Family, other: Family): boolean {
  if (one.notes[0].attributes.project !== other.notes[0].attributes.project) return false;
  const shared = one.pattern.filter((term) => other.pattern.includes(term)).length;
  return shared > (one.pattern.length + other.pattern.length - shared) / 2;
}

function shareNote(one: Family, other: Family): boolean {
  return one.notes.some((entry) => other.notes.includes(entry));
}
