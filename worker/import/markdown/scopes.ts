/** Instructions confine a passage with a pair of tags, as with `<important if="…">` or `<details>`. The pair counts as a heading. */
import { fenceTracker } from "./fences.ts";

/** Starts such a heading. Alone, it ends it. */
export const SCOPE = "\ufdd2";
const TAG = /^<(\/?)([A-Za-z][\w-]{0,40})(?: [^<>]{0,400})?>(?:\s*<summary>(.{1,200})<\/summary>)?\s*$/;
const SUMMARY = /^\s*<summary>(.{1,200})<\/summary>\s*$/;
const LATER_STEP = /^(?!1\D)\d+[.)] /;
/** These only lay a page out. */
const LAYOUT = /^(?:div|p|center|table|tr|td|ul|ol|li|pre|code|a|h\d)$/i;

export function markScopes(lines: string[]): void {
  const inFence = fenceTracker();
  const open = new Map<string, number[]>();
  for (const [index, line] of lines.entries()) {
    const [, closes, name] = (!inFence(line) && TAG.exec(line)) || [];
    if (!name || LAYOUT.test(name)) continue;
    if (!closes && !open.get(name)?.push(index)) open.set(name, [index]);
    const start = closes ? open.get(name)?.pop() : undefined;
    // An aside between two steps stays with them.
    if (start === undefined || LATER_STEP.test(lines[index + 1] || lines[index + 2] || "")) continue;
    const below = SUMMARY.exec(lines[start + 1])?.[1];
    if (below) lines[start + 1] = "";
    lines[start] = `# ${SCOPE}${below ?? TAG.exec(lines[start])?.[3] ?? lines[start].trim().slice(1, -1)}`;
    lines[index] = `# ${SCOPE}`;
  }
}
