/** What has happened to notes since they were handed out. */

import { type Entry, expiryOf } from "../../log/state/entry.ts";
import type { View } from "../../log/state/view.ts";
import { isLesson } from "../../notes/lessons.ts";
import { summarisedOf } from "../../tree/summarised.ts";
import { isIn, overlap, type Span, type Tree } from "../../tree/tree.ts";
import { type Summary, summariesIn } from "./beliefs.ts";
import type { Handed, Handoff } from "./handed.ts";
import { hiddenHash } from "./marks.ts";

type Moment = Omit<View, "day">;

const SHARING_KEYS = ["private", "retracted", "excluded", "undone", "confirmed", "until", "basis", "shelf"];

/** Whether anything that decides if a note is shareable happened after that time. */
export function isTouchedSince({ state, now }: Moment, entry: Entry, time: number): boolean {
  const isLater = (record?: { written: number }): boolean => record !== undefined && record.written > time;
  const isRelinked = (id: string): boolean =>
    [state.get(id), state.marks.get(id, "undone"), state.marks.get(id, "link", entry.id)].some(isLater);
  if (isLater(entry) || (expiryOf(entry) > time && expiryOf(entry) <= now)) return true;
  if (state.links.has(entry.id) && state.links.newerThan(entry.id).some(isRelinked)) return true;
  if ((isLesson(entry) || entry.attributes.shelf === "state") && isLater(entry.standing.signals.at(-1)))
    return true;
  return (
    state.marks.has(entry.lineId) && SHARING_KEYS.some((key) => isLater(state.marks.get(entry.lineId, key)))
  );
}

/**
 * Whether the notes under a span may no longer be those that the agent was shown, so that a summary which it
 * wrote must not be taken. A span within a handed block answers for that whole block.
 */
export function changedSinceHandoff(
  view: Moment,
  handed: Handed & Partial<Handoff>,
  tree: Tree,
  span: Span,
): boolean {
  const summarised = summarisedOf(view, tree.project);
  if (handed.hiddenHash !== undefined) {
    const isTouched = (entry: Entry): boolean => isTouchedSince(view, entry, handed.written ?? 0);
    const hidden = tree.notes.slice(span.start, span.end).filter((_, at) => !summarised.has(span.start + at));
    if (hidden.length === 0) return false;
    // The copying device may not have known of a retraction that is older than the copy.
    const hiddenThen = hiddenHash(view, handed.project, (entry) => !isTouched(entry));
    return hidden.some(isTouched) || hiddenThen !== handed.hiddenHash;
  }
  const hasChanged = (block: Summary): boolean =>
    block.tree === tree &&
    overlap(block.span, span) &&
    summarised.fingerprint(block.span) !== block.fingerprint;
  const noteWent = (id: string): boolean => {
    const entry = view.state.get(id);
    const position = entry?.attributes.shelf === "journal" ? summarised.positionOf(entry) : -1;
    return isIn(span, position) && !summarised.has(position);
  };
  return summariesIn(view.state, handed).some(hasChanged) || handed.notes.some(noteWent);
}

/** Those of the hand-offs that held a note's words, or only a summary that stood for it. */
export function handoffsOfNote(
  view: View,
  handoffs: readonly Handoff[],
  entry: Entry,
): { handoff: Handoff; quoted: boolean }[] {
  const { project } = entry.attributes;
  const summarised = summarisedOf(view, project);
  const position = summarised.positionOf(entry);
  const isSummarised = position >= 0 && summarised.has(position);
  const stoodFor = ({ tree, span, fingerprint, written }: Summary): boolean => {
    if (tree.project !== project || !isIn(span, position)) return false;
    if (summarised.fingerprint(span) === fingerprint) return isSummarised;
    return entry.written <= written && isSummarised !== isTouchedSince(view, entry, written);
  };
  return handoffs.flatMap((handoff) => {
    const quoted = handoff.notes.includes(entry.id);
    return quoted || summariesIn(view.state, handoff).some(stoodFor) ? [{ handoff, quoted }] : [];
  });
}
