/** A model that thinks aloud drafts its answer there, and the draft is no answer. */
import { fenceTracker } from "./markdown/fences.ts";

const OPENS = /^[\s>*]*<(?:think|thinking|thought|reasoning|scratchpad)>/i;
const CLOSES = /<\/(?:think|thinking|thought|reasoning|scratchpad)>/i;

/** The lines keep their numbers. A tag within a line or a code fence is that text's own. */
export function withoutThoughts(lines: readonly string[]): string[] {
  const inFence = fenceTracker();
  const tags = lines.map((line) => (inFence(line) ? "" : line.trim()));
  // Some servers send the opening tag as part of the prompt.
  const first = tags.find((line) => OPENS.test(line) || line.search(CLOSES) === 0);
  let thinks = first !== undefined && !OPENS.test(first);
  return lines.map((line, at) => {
    if (!thinks && !OPENS.test(tags[at])) return line;
    const end = CLOSES.exec(line);
    thinks = !end;
    return end ? line.slice(end.index + end[0].length) : "";
  });
}
