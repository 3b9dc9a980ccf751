/** Opens a block for an agent. An id that is hidden gets the same answer as one that does not exist. */

import type { Entry } from "../log/state/entry.ts";
import { withIdPrefix } from "../log/state/lookup.ts";
import type { View } from "../log/state/view.ts";
import { mayBeTold, type Reach } from "../notes/audience.ts";
import { invalid, refusal } from "../refusal.ts";
import { blocksWithId } from "../tree/blocks.ts";
import { summarisedOf } from "../tree/summarised.ts";
import { type Span, sizeOf } from "../tree/tree.ts";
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
  const summarised = summarisedOf(view, tree.project);
  const count = (span: Span): number => summarised.count(span);
  const most = count(found.span) <= MOST_NOTES ? Number.POSITIVE_INFINITY : MOST_PARTS;
  const lines = tree
    .parts(found.span, most, count)
    .map((span) =>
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

export function findBlockInReach(view: Omit<View, "day">, reach: Reach, id: string): Summarised {
  const [found, rival] = blocksInReach(view, reach, id);
  if (rival) throw invalid(`Several blocks have an id that starts with “${id}”. Give more of it.`);
  if (!found) throw unknownBlock(id);
  return found;
}

export function unknownBlock(id: string): Error {
  return refusal("NotFound", `No block has the id “${id}”. Take one from HISTORY in what wake gives.`);
}
