import type { Period } from "../../worker/tree/periods.ts";
import { formatDay } from "../ui/format.ts";

/** "3 Mar to 9 Apr 2026". */
export function daysOf({ from, to, undated }: Period): string {
  const start = from.slice(0, 4) === to.slice(0, 4) ? formatDay(from).replace(/ \d+$/, "") : formatDay(from);
  return `${undated ? "Imported " : ""}${from === to ? "" : `${start} to `}${formatDay(to)}`;
}
