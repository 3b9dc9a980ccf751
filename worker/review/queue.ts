/** The weekly queue: only what is in doubt, the most harmful first. */

import type { Handoff } from "../context/handoffs/handed.ts";
import { groupedBy } from "../grouped.ts";
import type { Job } from "../jobs/slices.ts";
import { DAY, parseTime } from "../language/time.ts";
import { allConflicts } from "../log/state/chains.ts";
import { stillHeld } from "../log/state/entries.ts";
import {
  compareEntries,
  type Entry,
  isCurrent,
  lastMet,
  STATE_LAST_KNOWN_AFTER,
} from "../log/state/entry.ts";
import type { State } from "../log/state/state.ts";
import type { View } from "../log/state/view.ts";
import { heldFor, isShareable } from "../notes/audience.ts";
import { isCandidate, isLesson } from "../notes/lessons.ts";
import { eachNote } from "../salience/history.ts";
import { CARD_TYPES, type Card, type CardType, type Findings } from "./card-types.ts";
import { likelyPairs, pairCards } from "./pairs.ts";
import { type ReviewCard, shown } from "./shown.ts";
import { isPutOff, waitingCards } from "./waiting.ts";

const [FIRST, MOST_TOGETHER] = [10, 200];
/** Of one type, while others wait, so that forty old tasks do not hide the one proposed rule. */
const FAIR_SHARE = 5;
const URGENT: CardType[] = ["request", "held", "conflict"];
const [OFTEN_GIVEN, MOST_FOR_TEAM] = [3, 3];
const WEEK = 7 * DAY;
const UNCHECKED_AFTER = 90 * DAY;
/** A task that expired by age is still asked about for a while: the person may have been away. */
const STALE_UNTIL = 30 * DAY;

interface Asking {
  project: string | null | undefined;
  /** A card's `kind`, or "put-off". */
  only?: string;
  handoffs: Handoff[];
  found?: Findings;
}

export interface Queue {
  /** `alike` cards of this `kind` are due, itself among them. */
  cards: (ReviewCard & { kind: string; alike: number })[];
  due: number;
  /** What `only` can ask for, beside what is due. */
  aside: Record<"put-off" | "unchecked", number>;
}

export async function queueOf(view: View, asking: Asking, job: Job): Promise<Queue> {
  const { state } = view;
  const given = new Map<string, number>();
  for (const { notes } of asking.handoffs) for (const id of notes) given.set(id, (given.get(id) ?? 0) + 1);
  const timesGiven = ({ entries }: Card): number => given.get(entries[0].id) ?? 0;
  // What waits comes oldest first and pairs likeliest first, and they keep that order.
  const sooner = (a: Card, b: Card): number =>
    a.entries.length > 1 || a.type === "unmerged" || URGENT.includes(a.type)
      ? 0
      : timesGiven(b) - timesGiven(a) ||
        lastMet(a.entries[0]) - lastMet(b.entries[0]) ||
        compareEntries(a.entries[0], b.entries[0]);

  const all = await cardsOf(view, asking, given, job);
  const open = all.filter((card) => !isPutOff(view, card));
  // Only its age speaks against an unchecked fact, and a start gives all that fits. So it takes prompts or searches.
  const sought = new Set(asking.handoffs.flatMap(({ kind, notes }) => (kind === "context" ? [] : notes)));
  const due = open.filter(
    (card) =>
      card.type !== "unchecked" || (sought.has(card.entries[0].id) && timesGiven(card) >= OFTEN_GIVEN),
  );
  const { only } = asking;
  const wanted = !only
    ? due
    : only === "put-off"
      ? all.filter((card) => isPutOff(view, card))
      : open.filter((card) => kindOf(card) === only);
  const alike = groupedBy(open, kindOf);
  const lists = CARD_TYPES.map((type) => wanted.filter((card) => card.type === type).sort(sooner));
  const isFirst = ({ type }: Card, at: number): boolean => URGENT.includes(type) || at < FAIR_SHARE;
  const cards = [...new Set([...lists.flatMap((list) => list.filter(isFirst)), ...lists.flat()])]
    .slice(0, only ? MOST_TOGETHER : FIRST)
    .flatMap((card) => {
      const [entries, kind] = [stillHeld(state.entries, card.entries), kindOf(card)];
      if (entries.length < card.entries.length) return [];
      const counts = { given: timesGiven(card), alike: alike.get(kind)?.length ?? 0 };
      return { ...shown(view, { ...card, entries }), kind, ...counts };
    });
  return {
    cards,
    due: wanted.length,
    aside: { "put-off": all.length - open.length, unchecked: open.length - due.length },
  };
}

/** Cards of one kind ask the same question, and take the same answers. */
function kindOf({ type, entries }: Card): string {
  return type === "held" ? `held ${heldFor(entries[0])}` : type;
}

/** A note gets one question at a time, and putting that off does not bring up the next. */
async function cardsOf(
  view: View,
  { project, found }: Asking,
  given: Map<string, number>,
  job: Job,
): Promise<Card[]> {
  const { state, now } = view;
  const isHere = ({ attributes }: Entry): boolean => project === undefined || attributes.project === project;
  // The home folder may not have heard of the person's answer yet.
  const unanswered = (ids: string[]): Entry[] =>
    state
      .all(ids)
      .filter((entry) => isCurrent(entry, now) && isHere(entry))
      .filter(({ standing }) => !(now - parseTime(standing.checked ?? "") < DAY));
  const cards: Card[] = [];
  const [asked, inFile] = [new Set<string>(), new Set(found?.inFile)];
  const offer = ({ type, entries, ...rest }: Card): void => {
    const id = entries[0]?.id;
    if (!id || (asked.has(id) && type !== "request") || (inFile.has(id) && !URGENT.includes(type))) return;
    for (const entry of type === "conflict" || type === "unmerged" ? entries : [entries[0]])
      asked.add(entry.id);
    cards.push({ type, entries, ...rest });
  };
  waitingCards(view).forEach(offer);
  for (const entries of allConflicts(view)) if (entries.some(isHere)) offer({ type: "conflict", entries });
  for (const { branch, ids } of found?.unmerged ?? [])
    offer({ type: "unmerged", entries: unanswered(ids), branch });
  for (const { id, missing } of found?.doubtful ?? [])
    offer({ type: "doubtful", entries: unanswered([id]), missing });
  // Without a checkout to ask, a rule or a repository's line counts as in its file until an import finds it gone.
  const isInFile = (entry: Entry): boolean =>
    inFile.has(entry.id) ||
    (isFileLine(state, entry) &&
      (entry.attributes.shelf === "rule" || !!entry.attributes.file?.startsWith("./")));
  const pairs = (await likelyPairs(view, project, job)).filter(
    ({ earlier, later }) => ![earlier, later].some((entry) => isInFile(entry) || asked.has(entry.id)),
  );
  pairCards(view, pairs).forEach(offer);
  const disputed = new Set(cards.flatMap(({ entries }) => entries));
  // What lasts, is in no doubt, and is not in the repository already.
  const forTeam = [...given]
    .filter(([, times]) => times >= OFTEN_GIVEN)
    .sort((a, b) => b[1] - a[1])
    .flatMap(([id]) => state.get(id) ?? [])
    .filter(
      ({ attributes: { project, shelf } }) =>
        found?.teams.includes(project as string) && (shelf === "fact" || shelf === "rule"),
    )
    .filter((entry) => isHere(entry) && isShareable(entry, now) && !disputed.has(entry) && !isInFile(entry));
  for (const entry of forTeam.slice(0, MOST_FOR_TEAM))
    if (!state.marks.value(entry.lineId, "dismissed", "team")) offer({ type: "team", entries: [entry] });
  const visit = (entry: Entry): void => {
    const type = doubtAbout(view, entry);
    if (type) offer({ type, entries: [entry] });
  };
  await eachNote(state, project, visit, { job, step: "Looking for what is in doubt" });
  return cards;
}

function doubtAbout({ state, now }: View, entry: Entry): CardType | undefined {
  const { shelf, until, stays } = entry.attributes;
  const { retracted, ends = Infinity, confirmed } = entry.standing;
  if (entry.replaced || retracted || (until && ends <= now)) return undefined;
  const age = now - lastMet(entry);
  // One that earned its place by itself is asked about in that week.
  if (shelf === "rule")
    return isLesson(entry) && !confirmed && (isCandidate(entry) || age < WEEK) ? "lesson" : undefined;
  if (shelf === "journal" || isFileLine(state, entry)) return undefined;
  if (shelf === "fact") return age > UNCHECKED_AFTER ? "unchecked" : undefined;
  return age > STATE_LAST_KNOWN_AFTER && (stays || age < STALE_UNTIL) ? "stale" : undefined;
}

function isFileLine({ marks }: State, { attributes, lineId }: Entry): boolean {
  return attributes.via === "file" && !marks.value(lineId, "gone");
}
