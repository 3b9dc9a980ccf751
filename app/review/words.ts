import type { Handoff } from "../../worker/context/handoffs/handed.ts";
import { dayAt, systemZone } from "../../worker/language/day.ts";
import type { Tier } from "../../worker/salience/score.ts";
import { formatDay, plural } from "../ui/format.ts";

const CLOCK = new Intl.DateTimeFormat("en-GB", { timeStyle: "short" });

export const TIER_WORDS: Record<Tier, string> = {
  hot: "hot",
  warm: "warm",
  cold: "cold",
  forgotten: "faded",
};

const GIVEN: Record<Handoff["kind"], string> = {
  context: "at a chat's start",
  subagent: "at a subagent's start",
  prompt: "for a prompt",
  file: "for a file",
  past: "as of an earlier day",
  changes: "among the changes",
  summaries: "to summarise",
  answer: "in answer to a search",
  folder: "in a linked folder",
  tidy: "to tidy up",
};

export function whyGiven({ kind, files }: Pick<Handoff, "kind" | "files">): string {
  return files?.length ? `for ${files.join(", ")}` : GIVEN[kind];
}

/** The reader's calendar day of an instant in milliseconds: "9 Mar 2026". */
export function formatInstant(time: number, options?: { relative: boolean }): string {
  return formatDay(dayAt(time, systemZone), options);
}

/** "Yesterday, 14:05". */
export function formatMoment(time: number): string {
  return `${formatInstant(time, { relative: true })}, ${CLOCK.format(time)}`;
}

export function times(count: number): string {
  return ["once", "twice"][count - 1] ?? plural(count, "time");
}
