import { type Entry, expiryOf } from "../log/state/entry.ts";
import type { View } from "../log/state/view.ts";
import { isLesson } from "../notes/visibility.ts";

const SHARING_KEYS = ["private", "retracted", "excluded", "undone", "confirmed", "until", "basis"];

/** Whether anything that decides if a note is shareable happened after that time. */
export function isTouchedSince({ state, now }: View, entry: Entry, time: number): boolean {
  const isLater = (record?: { written: number }): boolean => record !== undefined && record.written > time;
  if (isLater(entry) || (expiryOf(entry) > time && expiryOf(entry) <= now)) return true;
  if (entry.replaced && state.links.newerThan(entry.id).some((id) => isLater(state.get(id)))) return true;
  if ((isLesson(entry) || entry.attributes.shelf === "state") && isLater(entry.standing.signals.at(-1)))
    return true;
  return (
    state.marks.has(entry.lineId) && SHARING_KEYS.some((key) => isLater(state.marks.get(entry.lineId, key)))
  );
}
