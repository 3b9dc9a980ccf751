/** Opens a block for an agent. An id that is hidden gets the same answer as one that does not exist. */

import type { Entry } from "../log/state/entry.ts";
import { withIdPrefix } from "../log/state/lookup.ts";
import type { View } from "../log/state/view.ts";
import { mayBeTold, type Reach } from "../notes/audience.ts";
import { blocksWithId } from "../tree/blocks.ts";
import { summarisedOf } from "../tree/summarised.ts";
import { type Span, sizeOf, type Tree } from "../tree/tree.ts";
import { blockHeading, blockLine, type Line, noteLine, type Summarised } from "./lines.ts";
import { journalsIn } from "./pool.ts";

/** Each zoom costs a turn, so it goes down several levels: to the notes if they are this few. */
const MOST_NOTES = 16;
const MOST_PARTS = 8;

/** Undefined for an unknown id. `what` is "a single note", or the block's heading. */
export function zoomInto(view: View, reach: Reach, id: string): { what: string; lines: Line[] } | undefined {
  const lineOf = (note: Entry): Line => ({ text: noteLine(view, note), notes: [note] });
  const notes = withIdPrefix(view.state, id).filter((note) => mayBeTold(reach, note, view.now));
  if (notes.length > 0) return { what: "a single note", lines: notes.map(lineOf) };
  const [found] = blocksInReach(view, reach, id);
  if (!found) return undefined;
  const { tree } = found;
  const lines = partsOf(view, tree, found.span).map((span) =>
    sizeOf(span) === 1
      ? lineOf(tree.notes.at(span.start))
      : { text: blockLine(view, tree, span), notes: [], block: { tree, span } },
  );
  return { what: blockHeading(view, tree, found.span), lines };
}

export function blocksInReach(view: Omit<View, "day">, reach: Reach, id: string): Summarised[] {
  return blocksWithId(view.state, id).filter(
    ({ tree, span }) =>
      journalsIn(reach).includes(tree.project) && summarisedOf(view, tree.project).count(span) > 0,
  );
}

function partsOf(view: View, tree: Tree, span: Span): Span[] {
  const summarised = summarisedOf(view, tree.project);
  const most = summarised.count(span) <= MOST_NOTES ? Number.POSITIVE_INFINITY : MOST_PARTS;
  const parts = [span];
  while (parts.length < most) {
    const [largest] = parts
      .filter((part) => sizeOf(part) > 1)
      .sort((a, b) => summarised.count(b) - summarised.count(a));
    if (!largest) break;
    parts.splice(
      parts.indexOf(largest),
      1,
      ...tree.zoom(largest).filter((part) => summarised.count(part) > 0),
    );
  }
  return parts;
}
