/** Which blocks are worth a written summary. Few are asked for, and only such as will last and be used. */

import type { View } from "../log/state/view.ts";
import { summarisedOf } from "./summarised.ts";
import { overlap, type Span, sizeOf, type Tree } from "./tree.ts";
import { lacksSummary, writtenBlocks } from "./written.ts";

/** Of the budget, for each summary. A context keeps a third of this for one, which is more than it takes. */
const TOKENS_PER_SUMMARY = 330;
const MOST_ASKED = 24;
/** In notes. A smaller block is soon joined to its neighbour. */
const [SMALLEST, SMALLEST_SPLIT] = [8, 32];

/** Oldest first. Closed blocks only: those keep their notes as the journal grows. */
export function wantedSummaries(view: Omit<View, "day">, tree: Tree, budget: number): Span[] {
  const most = Math.min(MOST_ASKED, Math.floor(budget / TOKENS_PER_SUMMARY));
  const summarised = summarisedOf(view, tree.project);
  const written = writtenBlocks(view, tree).map(({ span }) => span);
  // Where written blocks overlap, a context uses the larger.
  const isOpen = (span: Span): boolean =>
    !written.some((other) => overlap(span, other) && sizeOf(other) >= sizeOf(span));
  const largestFirst = (a: Span, b: Span): number =>
    summarised.count(b) - summarised.count(a) || b.start - a.start;
  const blocks: Span[] = tree
    .closedBlocksIn(summarised.whole)
    .filter((block) => summarised.count(block) >= SMALLEST)
    .sort(largestFirst)
    .slice(0, most);
  while (blocks.length < most) {
    const at = blocks.findIndex((block) => summarised.count(block) >= SMALLEST_SPLIT && isOpen(block));
    if (at < 0) break;
    blocks.splice(at, 1, ...tree.zoom(blocks[at]).filter((half) => summarised.count(half) >= SMALLEST));
    blocks.sort(largestFirst);
  }
  return blocks
    .filter((block) => isOpen(block) && lacksSummary(view, tree, block))
    .sort((a, b) => a.start - b.start);
}
