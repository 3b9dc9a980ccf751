/** Joins each struck line to the line that took its place. */
import { comparedWords, likeness, wordsOf } from "./likeness.ts";
import type { FileNote } from "./reading.ts";

const REACH = 6;
/** As a project's zip marks it. */
const SAYS_REPLACED = /superse|replaced/i;
/** "done", "no longer true", "ERLEDIGT", "已完成": a few plain words, which name no value and start no sentence. */
const BRIEF = /^\P{L}*(?:(?:\p{Ll}+ ?){1,3}|\p{Lu}{4,}|\p{Lo}{1,4})[^\p{L}\p{N}]*$/u;

/** Whether what follows a strike, without its date, only says that it is over. Else it is what holds now. */
export function isRemark(after: string, struck: string): boolean {
  const [words, old] = [wordsOf(after), wordsOf(struck)];
  if (words.length === 0 || /^[([（]/.test(after) || SAYS_REPLACED.test(words[0])) return true;
  if (/^(?:→|[-=]+>)/.test(after)) return false;
  const brief = after.replace(/\(.*\)/, "");
  return (
    brief.length < 40 && BRIEF.test(brief) && old.length > 1 && !old.some((word) => words.includes(word))
  );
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
