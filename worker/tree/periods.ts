/** The journal as the History screen shows it: periods, newest first, that open down to single notes. */

import { projectName } from "../log/state/projects.ts";
import type { View } from "../log/state/view.ts";
import type { Note } from "../notes/note.ts";
import { presenter } from "../notes/present.ts";
import type { Block } from "./block.ts";
import { daysOf, describeBlock, findBlock } from "./blocks.ts";
import { coverAround, coverOf } from "./cover.ts";
import { isPartOf, overlap, type Span, sizeOf, type Tree, treeOf } from "./tree.ts";
import { wantedSummaries } from "./wanted.ts";
import { countWrittenFrom, outermostBlocks, summariesOf, writtenBlocks } from "./written.ts";

/** A period of at most this many notes opens to them, and a larger one to a few shorter periods. */
const [MOST_NOTES_LISTED, PARTS] = [16, 4];

export interface Period extends Block {
  from: string;
  to: string;
  /** Its notes came without dates, so those are the days of importing. */
  undated: boolean;
  /** A summary that is written for it would last, and no larger one would be used instead. */
  takesSummary: boolean;
  /** A written summary that no longer holds, for the person to amend. */
  outdated?: string;
  /** How many summaries were written from its own, and go if that is discarded. */
  writtenFrom: number;
  /** For a single note that is not erased. */
  note?: Note;
}

export interface Periods {
  project: string | null;
  /** The period that was asked for. */
  whole?: Period;
  parts: Period[];
}

/** About `lines` periods. Those that have a summary, or want one at this budget, are among them. */
export function historyOf(view: View, project: string | null, lines: number, budget: number): Periods {
  const tree = treeOf(view.state, project);
  const hasSummary = outermostBlocks(view.state, tree, (span) => summariesOf(view.state, tree, span)[0]);
  const summarised = hasSummary.map(({ span }) => span);
  // A period that has a summary stays whole, also where finer ones are wanted within it.
  const wanted = wantedSummaries(view, tree, budget).filter(
    (one) => !summarised.some((span) => isPartOf(one, span)),
  );
  const apart = summarised.filter((span) => !wanted.some((one) => overlap(one, span)));
  const cover = coverOf(tree, lines);
  // A journal that is listed note by note needs no periods but those that were written about.
  const kept = cover.length === tree.notes.length ? summarised : [...wanted, ...apart];
  const parts = coverAround(cover, kept).reverse().map(describer(view, tree));
  return { project: projectName(view.state, project), parts };
}

export function periodOf(view: View, id: string): Periods {
  const { tree, span } = findBlock(view.state, id);
  const most = sizeOf(span) <= MOST_NOTES_LISTED ? Number.POSITIVE_INFINITY : PARTS;
  const splits = (part: Span): boolean => summariesOf(view.state, tree, part).length === 0;
  const parts = sizeOf(span) > 1 ? tree.parts(span, most, sizeOf, splits) : [];
  const describe = describer(view, tree);
  const project = projectName(view.state, tree.project);
  return { project, whole: describe(span), parts: parts.reverse().map(describe) };
}

function describer(view: View, tree: Tree): (span: Span) => Period {
  const { state } = view;
  const [present, written] = [presenter(view), writtenBlocks(view, tree)];
  return (span) => {
    const block = describeBlock(view, tree, span);
    const [first, last] = [tree.notes.at(span.start), tree.notes.at(span.end - 1)];
    const [from, to] = daysOf(tree, span);
    const isOutranked = written.some((one) => overlap(one.span, span) && sizeOf(one.span) > block.count);
    const isGrowing = span.end === tree.notes.length && tree.closedBlocksIn(span).length > 1;
    return {
      ...{ ...block, from, to },
      undated: first.attributes.imported && last.attributes.imported,
      takesSummary: block.text !== "" && !isOutranked && !isGrowing,
      outdated: block.written ? undefined : summariesOf(state, tree, span)[0]?.text,
      writtenFrom: countWrittenFrom(state, tree, span),
      note: block.count === 1 && !first.erased ? present(first) : undefined,
    };
  };
}
