import { dayAt, systemZone } from "../../worker/language/day.ts";

export { plural } from "../../worker/language/plural.ts";

const QUOTED_LENGTH = 48;
const DAY = new Intl.DateTimeFormat("en-GB", {
  day: "numeric",
  month: "short",
  year: "numeric",
  timeZone: "UTC",
});

/** The calendar day here and now, as 2026-03-09. */
export function today(): string {
  return dayAt(Date.now(), systemZone);
}

/** "9 Mar 2026" for a day, or for an instant's day where it was written. `relative` allows Today and Yesterday. */
export function formatDay(iso: string, { relative = false } = {}): string {
  const day = Date.parse(iso.slice(0, 10));
  if (Number.isNaN(day)) return iso;
  const daysAgo = (Date.parse(today()) - day) / 86_400_000;
  return (relative && ["Today", "Yesterday"][daysAgo]) || DAY.format(day);
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The start of a person's words in quotation marks, short enough for a toast. */
export function quoted(text: string): string {
  const letters = [...text.replace(/\s+/g, " ").trim()];
  return `“${letters.slice(0, QUOTED_LENGTH).join("").trimEnd()}${letters.length > QUOTED_LENGTH ? "…" : ""}”`;
}
