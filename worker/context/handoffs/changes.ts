/** How the notebook differs from what a chat believes that was given the last copied context, and all copies since. */

import { headsOf } from "../../log/state/chains.ts";
import { compareEntries, type Entry } from "../../log/state/entry.ts";
import { shelvedNotes } from "../../log/state/timeline.ts";
import type { View } from "../../log/state/view.ts";
import { mayBeTold, maySee, type Reach } from "../../notes/audience.ts";
import { fingerprintOf } from "../../tree/ranking.ts";
import { summarisedOf } from "../../tree/summarised.ts";
import { isIn } from "../../tree/tree.ts";
import { summariesOf } from "../../tree/written.ts";
import { journalsIn } from "../pool.ts";
import { type Beliefs, beliefsOf, type Summary } from "./beliefs.ts";
import { type Handoff, labelsOf } from "./handed.ts";
import { isTouchedSince } from "./since.ts";

/** In characters. */
const LONGEST_CITED = 400;

export interface Changes {
  reach: Reach;
  /** The last copy of the whole context. */
  since: Handoff;
  /** When it, or the changes since it, were last copied. */
  lastCopied: string;
  /** New to the chat, oldest first. */
  added: Entry[];
  /** The chat has them, with another shelf or end date. */
  relabelled: Entry[];
  withdrawals: Withdrawal[];
  /** A note and the one that replaces it are one change. */
  count: number;
}

/** Something to disregard, named as the chat knows it: a note or a summary by its id, an excerpt by its words. */
export type Withdrawal = ({ note: Entry } | { summary: Summary } | { excerpt: Entry; from: Summary }) & {
  /** The ids that the chat then no longer believes. */
  ids: string[];
};

/** Undefined if this device never copied the project's context. */
export function changesOf(view: View, handoffs: readonly Handoff[], reach: Reach): Changes | undefined {
  const beliefs = beliefsOf(view.state, handoffs, reach.project);
  if (!beliefs) return undefined;
  const { since, lastCopied, notes, summaries } = beliefs;
  const holds = (entry: Entry): boolean => mayBeTold(reach, entry, view.now);
  const added = new Set(addedSince(view, beliefs).filter(holds));
  const gone = new Set([...notes.keys()].filter((entry) => !holds(entry)));
  // A replacement that sync brought may be older than the copy, and so not look new.
  for (const entry of gone)
    for (const head of headsOf(view, entry)) if (holds(head) && !notes.has(head)) added.add(head);
  const replaced = new Set([...added].flatMap(({ standing }) => standing.replaces));
  for (const id of replaced) for (const older of view.state.links.olderThan(id)) replaced.add(older);

  const withdrawals: Withdrawal[] = [...gone]
    .filter((note) => notes.get(note)?.byId)
    .map((note) => ({ note, ids: [note.id] }));
  const cited = new Set<Entry>();
  let unexplained = 0;
  for (const summary of summaries) {
    const { tree, span, quotesOnly } = summary;
    const excerpts = [...gone].filter((entry) => notes.get(entry)?.under.includes(summary.id));
    const { went, isProved } = changesUnder(view, summary);
    const isNews = (entry: Entry): boolean => !notes.has(entry) && !beliefs.disregarded.has(entry.id);
    const unquoted = went.filter(
      (entry) => isNews(entry) && !holds(entry) && !(quotesOnly && entry.replaced),
    );
    // Words that are private or were taken back are never repeated, so their whole summary has to go.
    const isCitable = (entry: Entry): boolean => maySee(reach, entry) && entry.text.length <= LONGEST_CITED;
    const isDiscarded = !summariesOf(view.state, tree, span).some(({ id }) => id === summary.summary);
    const stands =
      journalsIn(reach).includes(tree.project) &&
      (quotesOnly
        ? excerpts.every(isCitable) && unquoted.length === 0
        : isProved && went.length === 0 && !(summary.summary && isDiscarded));
    for (const entry of unquoted) cited.add(entry);
    if (stands)
      withdrawals.push(...excerpts.map((excerpt) => ({ excerpt, from: summary, ids: [excerpt.id] })));
    else withdrawals.push({ summary, ids: [summary.id, ...[...excerpts, ...unquoted].map(({ id }) => id)] });
    if (!stands && unquoted.length + excerpts.length === 0 && !went.some((entry) => gone.has(entry)))
      unexplained++;
  }

  const relabelled = [...notes]
    .filter(([entry, { labels }]) => holds(entry) && (labels ?? labelsOf(entry)) !== labelsOf(entry))
    .map(([entry]) => entry);
  const dropped = [...gone, ...cited].filter(({ id }) => !replaced.has(id));
  const count = added.size + relabelled.length + dropped.length + unexplained;
  return { reach, since, lastCopied, added: [...added].sort(compareEntries), relabelled, withdrawals, count };
}

/** Shareable or not. What did not fit into the context is no change. */
function addedSince(view: View, { since, notes, disregarded, covered }: Beliefs): Entry[] {
  const isNew = (entry: Entry): boolean => !since.partial || isTouchedSince(view, entry, since.written);
  const found = view.state.all(disregarded);
  for (const key of new Set([since.project, null])) {
    const summarised = summarisedOf(view, key);
    const blocks = covered.filter(({ tree }) => tree.project === key);
    const isCovered = (at: number): boolean => blocks.some(({ span }) => isIn(span, at));
    const uncovered = summarised.notes.filter((_, at) => summarised.has(at) && !isCovered(at));
    const came = blocks.flatMap((block) => changesUnder(view, block).came);
    for (const entry of [...shelvedNotes(view.state, key), ...uncovered].filter(isNew).concat(came))
      found.push(entry);
  }
  return found.filter((entry) => !notes.has(entry));
}

/** The notes that joined and left a block since it was handed out. Unless `isProved`, others may have too. */
function changesUnder(
  view: View,
  { tree, span, fingerprint, written }: Summary,
): { came: Entry[]; went: Entry[]; isProved: boolean } {
  const summarised = summarisedOf(view, tree.project);
  if (summarised.fingerprint(span) === fingerprint) return { came: [], went: [], isProved: true };
  const [came, went, kept, erased]: Entry[][] = [[], [], [], []];
  for (let at = span.start; at < span.end; at++) {
    const entry = summarised.notes.at(at);
    const isTouched = isTouchedSince(view, entry, written);
    if (summarised.has(at)) (isTouched ? came : kept).push(entry);
    else if (entry.erased) erased.push(entry);
    else if (isTouched && entry.written <= written) went.push(entry);
  }
  const unexplained = kept.length + went.length - Number.parseInt(fingerprint, 10);
  // Sync brings notes that were written before the copy. The last to arrive are a guess, which the fingerprint proves.
  const late = kept.sort((a, b) => b.seq - a.seq).splice(0, Math.max(0, unexplained));
  const isProved = fingerprintOf([...kept, ...went]) === fingerprint;
  // A stub does not say when it was erased. Any of them will do, since only the block is named.
  const lost = erased.slice(0, Math.max(0, -unexplained));
  return { came: isProved ? [...came, ...late] : came, went: [...went, ...lost], isProved };
}
