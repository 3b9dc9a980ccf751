/** Pairs of notes that are about the same thing. A pair is a mark, so reading them needs no model. */
import { compareEntries, type Entry, isCurrent } from "../../log/state/entry.ts";
import type { State } from "../../log/state/state.ts";
import type { View } from "../../log/state/view.ts";
import { cuesOf } from "../index/cues.ts";

export interface NearPair {
  earlier: Entry;
  later: Entry;
  /** From 0 to 1. */
  nearness: number;
}

/**
 * The pairs of current notes that the person has not told apart, nearest first; all, or those of one earlier note.
 * A note is the `later` of one pair at most. Private notes are among them: the caller decides who may see what.
 */
export function nearPairs(view: View, earlier?: Entry): NearPair[] {
  const { state } = view;
  const idIn = ({ id }: Entry): string[] => state.marks.value(id, "near").match(/^[^,]+/) ?? [];
  const seqs = earlier && cuesOf(state, "near", idIn, markedNotes).holders(earlier.id);
  return (seqs?.map((seq) => state.entries.at(seq)) ?? markedNotes(state))
    .flatMap((later) => pairEndingIn(view, later) ?? [])
    .filter((pair) => pair.earlier === (earlier ?? pair.earlier))
    .sort((a, b) => b.nearness - a.nearness || compareEntries(b.later, a.later));
}

export function pairEndingIn({ state, now }: View, later?: Entry): NearPair | undefined {
  const [id, percent] = later ? state.marks.value(later.id, "near").split(",") : [];
  const earlier = id ? state.get(id) : undefined;
  if (!later || !earlier || compareEntries(earlier, later) >= 0) return undefined;
  const isApart =
    state.marks.value(later.id, "dismissed", id) || state.marks.value(id, "dismissed", later.id);
  if (isApart || !isCurrent(later, now) || !isCurrent(earlier, now)) return undefined;
  return { earlier, later, nearness: Number(percent) / 100 || 0 };
}

function markedNotes(state: State): Entry[] {
  const marks = [...state.otherRecords()].filter((record) => record.type === "mark" && record.key === "near");
  return state.all(new Set(marks.map(({ id }) => id)));
}
