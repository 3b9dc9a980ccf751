import { dayAt, systemZone } from "../../worker/language/day.ts";
import { formatDay } from "../ui/format.ts";

/** The reader's calendar day of an instant in milliseconds: "9 Mar 2026". */
export function formatInstant(time: number, options?: { relative: boolean }): string {
  return formatDay(dayAt(time, systemZone), options);
}
