import type { Place } from "../../worker/api/tree-view.ts";
import { formatDay, plural } from "../ui/format.ts";

/** "3 Mar to 9 Apr 2026". */
export function daysOf({ from, to }: Place): string {
  if (from === to) return formatDay(from);
  const sameYear = from.slice(0, 4) === to.slice(0, 4);
  return `${sameYear ? formatDay(from).replace(/ \d+$/, "") : formatDay(from)} to ${formatDay(to)}`;
}

export function nameOf(place: Place): string {
  return `${plural(place.count, "note")}, ${daysOf(place)}`;
}
