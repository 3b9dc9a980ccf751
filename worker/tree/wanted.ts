/** Which blocks are worth a written summary. Few are asked for, and only such as will last and be used. */

import type { View } from "../log/state/view.ts";
import { summarisedOf } from "./summarised.ts";
import { type Span, sizeOf, type Tree } from "./tree.ts";
import { lacksSummary, type WrittenBlock, writtenBlocks } from "./written.ts";

/** Of the budget, for each summary. A context keeps a third of this for one, which is more than it takes. */
const TOKENS_PER_SUMMARY = 330;
const MOST_ASKED = 24;
/** In notes. A smaller block is soon joined to its neighbour. */
const [SMALLEST, SMALLEST_SPLIT] = [8, 32];

/** Oldest first. Closed blocks only: those keep their notes as the journal grows. */
export function wantedSummaries(view: Omit<View, "day">, tree: Tree, budget: number): Span[] {
  const most = mostAt(budget);
  const summarised = summarisedOf(view, tree.project);
  const largestFirst = (a: Span, b: Span): number =>
    summarised.count(b) - summarised.count(a) || b.start - a.start;
  const blocks: Span[] = tree
    .closedBlocksIn(summarised.whole)
    .filter((block) => summarised.count(block) >= SMALLEST)
    .sort(largestFirst)
    .slice(0, most);
  while (blocks.length < most) {
    const at = blocks.findIndex((block) => summarised.count(block) >= SMALLEST_SPLIT);
    if (at < 0) break;
    blocks.splice(at, 1, ...tree.zoom(blocks[at]).filter((half) => summarised.count(half) >= SMALLEST));
    blocks.sort(largestFirst);
  }
  return blocks.filter((block) => lacksSummary(view, tree, block)).sort((a, b) => a.start - b.start);
}

/** Largest first. As far as the budget has room, a summary gives way to finer ones that cover most of its block. */
export function usedSummaries(view: Omit<View, "day">, tree: Tree, budget: number): WrittenBlock[] {
  const [used, waiting]: WrittenBlock[][] = [[], writtenBlocks(view, tree)];
  for (let block = waiting.shift(); block; block = waiting.shift()) {
    const finer = writtenBlocks(view, tree, block.span);
    const covers = 2 * finer.reduce((sum, { span }) => sum + sizeOf(span), 0) > sizeOf(block.span);
    if (covers && used.length + waiting.length + finer.length <= mostAt(budget)) waiting.push(...finer);
    else used.push(block);
    waiting.sort((a, b) => sizeOf(b.span) - sizeOf(a.span));
  }
  return used;
}

function mostAt(budget: number): number {
  return Math.min(MOST_ASKED, Math.floor(budget / TOKENS_PER_SUMMARY));
}
