/** Pairs of notes that are about the same thing. A pair is a mark, so reading them needs no model. */
import type { LogRecord } from "../../log/format/records.ts";
import { compareEntries, type Entry, isCurrent } from "../../log/state/entry.ts";
import { perState } from "../../log/state/state.ts";
import type { View } from "../../log/state/view.ts";

export interface NearPair {
  earlier: Entry;
  later: Entry;
  /** From 0 to 1. */
  nearness: number;
}

const markedIds = perState((state) => {
  const ids = new Set<string>();
  const collect = (records: Iterable<LogRecord>): void => {
    for (const record of records) if (record.type === "mark" && record.key === "near") ids.add(record.id);
  };
  collect(state.otherRecords());
  state.onChange(({ records }) => collect(records));
  return ids;
});

/**
 * The pairs of current notes that the person has not told apart, nearest first. A note is the `later` of one pair
 * at most. Private notes are among them: the caller decides who may see what.
 */
export function nearPairs({ state, now }: View): NearPair[] {
  const pairs: NearPair[] = [];
  for (const id of markedIds(state)) {
    const [otherId, percent] = state.marks.value(id, "near").split(",");
    const [later, earlier] = [state.get(id), state.get(otherId)];
    if (!later || !earlier || compareEntries(earlier, later) >= 0) continue;
    if (!isCurrent(later, now) || !isCurrent(earlier, now)) continue;
    if (state.marks.value(id, "dismissed", otherId) || state.marks.value(otherId, "dismissed", id)) continue;
    pairs.push({ earlier, later, nearness: Number(percent) / 100 || 0 });
  }
  return pairs.sort((a, b) => b.nearness - a.nearness || compareEntries(b.later, a.later));
}
