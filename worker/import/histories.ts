/** Joins each struck line to the line that took its place. */
import { comparedWords, likeness } from "./likeness.ts";
import type { FileNote } from "./reading.ts";

const REACH = 6;
const SAYS_REPLACED = /superse|replaced/i;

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
  if (!SAYS_REPLACED.test(struck.remark ?? "")) {
    const isTask = /^\W*(?:done|fixed|resolved|completed)/i.test(struck.remark ?? "");
    return isTask ? undefined : [below[0], above.at(-1)].find((other) => other && alike(other) >= 0.5);
  }
  if (below[0] && alike(below[0]) >= 0.3) return below[0];
  const near = [...below, ...above.reverse()];
  const startsThen = ({ at }: FileNote): boolean => at !== undefined && at === struck.ended;
  return near.find((other) => alike(other) >= 0.4) ?? near.find(startsThen) ?? below[0];
}
