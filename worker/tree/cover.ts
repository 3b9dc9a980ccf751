import type { Node, Span, Tree } from "./tree.ts";

const BISECTIONS = 50;

/** At most `lines` blocks over the whole journal, oldest first: fine near the present, coarse far from it. */
export function coverOf(tree: Tree, lines: number): Span[] {
  const count = tree.notes.length;
  if (count <= lines) return Array.from({ length: count }, (_, start) => ({ start, end: start + 1 }));
  const coarsest = tree.closedBlocksIn({ start: 0, end: count });
  if (coarsest.length > lines) {
    const kept = coarsest.slice(coarsest.length - lines + 1);
    return [{ start: 0, end: kept[0]?.start ?? count }, ...kept];
  }
  // A smaller α only ever splits further, so each try starts from the finest cover that fitted.
  let blocks = coarsest;
  let [tooFine, fitting] = [0, 1];
  for (let step = 0; step < BISECTIONS && blocks.length < lines; step++) {
    const alpha = (tooFine + fitting) / 2;
    const finer = refine(tree, blocks, alpha, lines);
    if (finer) [blocks, fitting] = [finer, alpha];
    else tooFine = alpha;
  }
  return spendOnNewest(tree, blocks, lines);
}

/** Splits each block larger than α times the notes from its start on. Undefined if that takes too many lines. */
function refine(tree: Tree, blocks: Node[], alpha: number, lines: number): Node[] | undefined {
  const whole: Node[] = [];
  const waiting = blocks.toReversed();
  for (let node = waiting.pop(); node; node = waiting.pop()) {
    if (node.split === 0 || node.end - node.start <= alpha * (tree.notes.length - node.start))
      whole.push(node);
    else waiting.push(...tree.children(node).reverse());
    if (whole.length + waiting.length > lines) return undefined;
  }
  return whole;
}

function spendOnNewest(tree: Tree, blocks: Node[], lines: number): Node[] {
  const singles: Node[] = [];
  while (blocks.length + singles.length < lines) {
    const newest = blocks.pop() as Node;
    if (newest.split === 0) singles.push(newest);
    else blocks.push(...tree.children(newest));
  }
  return blocks.concat(singles.reverse());
}

/** The cover with these spans in it, which must not overlap each other. Its blocks are cut back to make way. */
export function coverAround(cover: Span[], kept: Span[]): Span[] {
  const isInside = (at: number): boolean => kept.some(({ start, end }) => start < at && at < end);
  const edges = new Set([...cover, ...kept].flatMap(({ start, end }) => [start, end]));
  const cuts = [...edges].filter((at) => !isInside(at)).sort((a, b) => a - b);
  return cuts.slice(1).map((end, index) => ({ start: cuts[index], end }));
}
