/** Joins each struck line to the line that took its place. */
import type { Calendar } from "./dates/dates.ts";
import { firstDate } from "./dates/dating.ts";
import { comparedWords, likeness, wordsOf } from "./likeness.ts";
import type { FileNote } from "./reading.ts";

const REACH = 6;
/** As a project's zip marks it. */
const SAYS_REPLACED = /superse|replaced/i;
const SAYS_OVER =
  /^\W*(?:superse|replaced|obsolete|outdated|deprecated|no longer|retracted|removed|dropped|cancel|wrong|done|fixed|resolved|completed|ended|until|stale|已|устарел)/i;

/** Whether what follows a strike only says that it is over, or when. Anything else may be what holds now, and is kept. */
export function isRemark(after: string, calendar: Calendar): boolean {
  const day = firstDate(after, calendar)?.spelling;
  const words = wordsOf(after.replace(day ?? "", ""));
  if (words.length === 0 || SAYS_OVER.test(after)) return true;
  return day !== undefined && words.length <= 2 && /^[([（]?\p{Ll}/u.test(after);
}

export function successorIn(after: string): string {
  return after.replace(/^(?:→|-+>|=>|[-–—:])\s*/, "").replace(/^\(([^()]*)\)$/, "$1");
}

export function linkHistories(drafts: readonly FileNote[]): void {
  for (const [index, draft] of drafts.entries()) {
    if (!draft.struck) continue;
    draft.successor ??= successorOf(drafts, index);
  }
  // A chain stands on one shelf: that of its newest line.
  for (const draft of drafts.toReversed()) if (draft.successor) draft.shelf = draft.successor.shelf;
}

function successorOf(drafts: readonly FileNote[], index: number): FileNote | undefined {
  const struck = drafts[index];
  const words = comparedWords(struck.text);
  const isNear = ({ section }: FileNote): boolean => section === struck.section;
  const alike = (other: FileNote): number => likeness(words, comparedWords(other.text));
  const below = drafts.slice(index + 1, index + 1 + REACH).filter(isNear);
  // Only a line that is still true can stand above its history, which also rules out cycles.
  const above = drafts
    .slice(Math.max(0, index - REACH), index)
    .filter((other) => isNear(other) && !other.struck);
  // Any other remark has said what became of it.
  if (!SAYS_REPLACED.test(struck.remark ?? ""))
    return /\p{L}/u.test(struck.remark ?? "")
      ? undefined
      : [below[0], above.at(-1)].find((other) => other && alike(other) >= 0.5);
  if (below[0] && alike(below[0]) >= 0.3) return below[0];
  const near = [...below, ...above.reverse()];
  const startsThen = ({ at }: FileNote): boolean => at !== undefined && at === struck.ended;
  return near.find((other) => alike(other) >= 0.4) ?? near.find(startsThen) ?? below[0];
}
