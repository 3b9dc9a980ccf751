/** The suggestions among notes that are already written. */

import { breathe, type Job, stopIfCancelled } from "../jobs/slices.ts";
import { DAY } from "../language/time.ts";
import type { LogRecord } from "../log/format/records.ts";
import { chainOf } from "../log/state/chains.ts";
import { compareEntries, type Entry, expiryOf, isCurrent } from "../log/state/entry.ts";
import { perState } from "../log/state/state.ts";
import { listedNotes } from "../log/state/timeline.ts";
import type { View } from "../log/state/view.ts";
import { areDismissed, type Card } from "./cards.ts";
import { stillMentioning } from "./mentions.ts";
import { findSimilar, type Likeness, statementFor } from "./similar.ts";

/** A comparison costs more in a larger notebook, so fewer of its newest notes get one. */
const [MOST_COMPARED, FEWEST_COMPARED, COMPARED_TIMES_SIZE] = [2000, 100, 20_000_000];
const COMPARED_PER_BREATH = 10;
const MENTIONS_ASKED_FOR = 30 * DAY;
const MOST_REPLACEMENTS_FOLLOWED = 50;

/** Kept until an older note arrives or any comes back, so that a new card does not compare everything again. */
const likenessesOf = perState((state) => {
  const known = new Map<Entry, Likeness[]>();
  state.onChange(({ added, records }) => {
    if (records.some(mayRevive)) known.clear();
    if (added.length === 0) return;
    const earliest = added.reduce((time, entry) => Math.min(time, entry.time), Number.POSITIVE_INFINITY);
    for (const entry of known.keys()) if (entry.time >= earliest) known.delete(entry);
  });
  return known;
});

function mayRevive(record: LogRecord): boolean {
  if (record.type !== "mark") return false;
  return record.key === "undone" || (["retracted", "link"].includes(record.key) && record.value !== "yes");
}

export async function pairCards(view: View, project: string | null | undefined, job: Job): Promise<Card[]> {
  const { state, now } = view;
  const count = Math.min(
    MOST_COMPARED,
    Math.max(FEWEST_COMPARED, COMPARED_TIMES_SIZE / state.entries.length),
  );
  // A replaced note is among them: it may be the middle of a chain whose start is not yet linked.
  const newest = listedNotes(state, project)
    .slice(-count)
    .filter((entry) => !entry.standing.retracted && expiryOf(entry) > now);
  const known = likenessesOf(state);
  const cards = new Map<Entry, Card>();
  for (const [index, later] of newest.entries()) {
    if (!known.has(later)) {
      if (index % COMPARED_PER_BREATH === 0) {
        job.progress("Comparing notes", index, newest.length);
        await breathe();
        stopIfCancelled(job);
      }
      const among = { project: later.attributes.project, includePrivate: true, before: later };
      known.set(later, await findSimilar(view, later.text, among));
    }
    for (const likeness of known.get(later) ?? []) {
      const card = cardOf(view, likeness, later);
      // Each note is asked about once, with the first note that came after it: so a chain is linked in order.
      if (
        card &&
        (!cards.has(likeness.entry) ||
          (card.type === "replacement" && cards.get(likeness.entry)?.type === "repeat"))
      )
        cards.set(likeness.entry, card);
    }
  }

  const replacements = newest.filter(
    (entry) =>
      entry.standing.replaces.length > 0 && isCurrent(entry, now) && now - entry.written < MENTIONS_ASKED_FOR,
  );
  for (const later of replacements.slice(-MOST_REPLACEMENTS_FOLLOWED)) {
    for (const { entry } of await stillMentioning(view, later)) {
      // What happened stays true, and what was written afterwards knew of the change.
      if (cards.has(entry) || isHappening(entry) || compareEntries(entry, later) > 0) continue;
      cards.set(entry, { type: "mention", entries: [entry, later] });
    }
  }
  return [...cards.values()];
}

function cardOf(view: View, { entry, relation }: Likeness, later: Entry): Card | undefined {
  const { state, now } = view;
  if (!isCurrent(entry, now)) return undefined;
  if (chainOf(state, later).some((version) => version === entry || areDismissed(state, entry, version)))
    return undefined;
  if (relation === "replaces") return { type: "replacement", entries: [entry, later] };
  const isCopy = entry.attributes.shelf === later.attributes.shelf && !later.replaced && !isHappening(entry);
  return isCopy ? { type: "repeat", entries: [entry, later] } : undefined;
}

function isHappening(entry: Entry): boolean {
  const { shelf, kind } = entry.attributes;
  return shelf === "journal" && (kind === "action" || kind === "error" || statementFor(entry).event);
}
