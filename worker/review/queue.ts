/** The weekly queue: only what is in doubt, the most useful first. */

import type { Job } from "../jobs/slices.ts";
import { DAY } from "../language/time.ts";
import { allConflicts } from "../log/state/chains.ts";
import { stillHeld } from "../log/state/entries.ts";
import { compareEntries, type Entry, lastMet, STATE_LAST_KNOWN_AFTER } from "../log/state/entry.ts";
import type { View } from "../log/state/view.ts";
import { isLesson, LESSON_SIGNALS, lessonProgress } from "../notes/lessons.ts";
import { eachNote } from "../salience/history.ts";
import { type Policy, policyFinder } from "../salience/policy.ts";
import { forgottenAt, IMPORTANCE_WEIGHTS, salience, strength } from "../salience/score.ts";
import { CARD_TYPES, type Card, type CardType } from "./card-types.ts";
import { isDue } from "./cards.ts";
import { mentionCards, pairCards } from "./pair-cards.ts";
import { type ReviewCard, shown } from "./shown.ts";
import { waitingCards } from "./waiting.ts";

const QUEUE_LENGTH = 10;
/** While other kinds wait, so that a hundred old facts do not hide the one decision that is about to fade. */
const FAIR_SHARE = 4;
const URGENT: CardType[] = ["held", "request", "conflict"];
const WEEK = 7 * DAY;
const UNCHECKED_AFTER = 90 * DAY;
/** A task that expired by age is still asked about for a while: the person may have been away. */
const STALE_UNTIL = 30 * DAY;

export interface Queue {
  cards: ReviewCard[];
  /** How many are due in all. */
  due: number;
}

export async function queueOf(view: View, project: string | null | undefined, job: Job): Promise<Queue> {
  const { state, now } = view;
  const policyOf = policyFinder(state);
  const weight = ({ entries: [entry] }: Card): number => strength(entry, policyOf(entry.attributes.project));
  // Pairs come likeliest first, and keep that order.
  const sooner = (a: Card, b: Card): number =>
    a.entries.length > 1 || URGENT.includes(a.type)
      ? 0
      : weight(b) - weight(a) ||
        lastMet(a.entries[0]) - lastMet(b.entries[0]) ||
        compareEntries(a.entries[0], b.entries[0]);

  const best = new Map<CardType, Card[]>(CARD_TYPES.map((type) => [type, []]));
  const asked = new Set<Entry>();
  let due = 0;
  const offer = (card: Card): void => {
    if (asked.has(card.entries[0]) && !card.request) return;
    // A note gets one question at a time, and putting that off does not bring up the next.
    for (const entry of card.type === "conflict" ? card.entries : [card.entries[0]]) asked.add(entry);
    if (!isDue(state, card, now)) return;
    due++;
    const cards = best.get(card.type) as Card[];
    if (cards.length === QUEUE_LENGTH && sooner(card, cards[QUEUE_LENGTH - 1]) > 0) return;
    best.set(card.type, [...cards, card].sort(sooner).slice(0, QUEUE_LENGTH));
  };

  for (const card of waitingCards(view)) offer(card);
  for (const entries of allConflicts(view)) {
    if (project === undefined || entries.some(({ attributes }) => attributes.project === project))
      offer({ type: "conflict", entries });
  }
  const pairs = await pairCards(view, project, job, (card) => isDue(state, card, now));
  for (const card of [...pairs, ...(await mentionCards(view, project))]) offer(card);
  const visit = (entry: Entry): void => {
    const type = doubtAbout(entry, policyOf(entry.attributes.project), now);
    if (type) offer({ type, entries: [entry] });
  };
  await eachNote(state, project, visit, { job, step: "Looking for what is in doubt" });

  const unlessErased = (card: Card): Card[] => {
    const entries = stillHeld(state.entries, card.entries);
    return entries.length === card.entries.length ? [{ ...card, entries }] : [];
  };
  const all = [...best.values()].map((cards) => cards.flatMap(unlessErased));
  const share = (cards: Card[]): number => (URGENT.includes(cards[0]?.type) ? QUEUE_LENGTH : FAIR_SHARE);
  const chosen = new Set(
    [
      ...all.flatMap((cards) => cards.slice(0, share(cards))),
      ...all.flatMap((cards) => cards.slice(share(cards))),
    ].slice(0, QUEUE_LENGTH),
  );
  return {
    cards: all
      .flat()
      .filter((card) => chosen.has(card))
      .map((card) => shown(view, card)),
    due,
  };
}

function doubtAbout(entry: Entry, policy: Policy, now: number): CardType | undefined {
  const { shelf, until, stays } = entry.attributes;
  if (entry.replaced || entry.standing.retracted || (until && (entry.standing.ends ?? Infinity) <= now))
    return undefined;
  const age = now - lastMet(entry);
  if (shelf === "rule") return isReady(entry, now) ? "lesson" : undefined;
  if (shelf === "fact") return age > UNCHECKED_AFTER ? "unchecked" : undefined;
  if (shelf === "state")
    return age > STATE_LAST_KNOWN_AFTER && (stays || age < STALE_UNTIL) ? "stale" : undefined;
  return isFading(entry, policy, now) ? "fading" : undefined;
}

/** A candidate that lacks one signal at most, or a lesson that earned its place and was met this week. */
function isReady(entry: Entry, now: number): boolean {
  if (!isLesson(entry) || entry.standing.confirmed) return false;
  const { earned } = lessonProgress(entry, now);
  return earned ? now - lastMet(entry) < WEEK : 1 + entry.standing.signals.length >= LESSON_SIGNALS - 1;
}

/** What was marked important is asked about once it is cold; other decisions and corrections in their last week. */
function isFading(entry: Entry, policy: Policy, now: number): boolean {
  const { importance, kind } = entry.attributes;
  const weight = IMPORTANCE_WEIGHTS[importance];
  const matters = weight > 1 || (weight === 1 && (kind === "decision" || kind === "correction"));
  if (!matters || entry.standing.pinned) return false;
  const left = forgottenAt(entry, policy) - now;
  return left > -WEEK && salience(entry, policy, now) < policy.warm && (weight > 1 || left < WEEK);
}
