import type { Report } from "../worker/report.ts";
import { say } from "./terminal.ts";

/** Its problems go to stderr. Gives the counts. */
export function reported({ added, known, problems }: Report): string {
  for (const { file, line, message } of problems)
    say([file, line && `line ${line}`, message].filter(Boolean).join(": "));
  return `${added} added, ${known} already known${problems.length > 0 ? `, ${problems.length} to check` : ""}.`;
}
