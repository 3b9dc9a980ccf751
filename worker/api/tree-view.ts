/** What the tree screen shows of one block: the way to it, a picture of what is under it, and that as a list. */

import { projectName } from "../log/state/projects.ts";
import type { View } from "../log/state/view.ts";
import type { Note } from "../notes/note.ts";
import { presenter } from "../notes/present.ts";
import type { Block } from "../tree/block.ts";
import { blockId, daysOf, describeBlock, findBlock } from "../tree/blocks.ts";
import { coverOf } from "../tree/cover.ts";
import { type Node, type Span, type Tree, treeOf } from "../tree/tree.ts";
import { lacksSummary, summariesOf } from "../tree/written.ts";

const LEVELS = 6;
/** A block of at most this many notes lists them, and a larger one its halves. */
const MOST_NOTES_LISTED = 8;

export interface TreeRequest {
  /** The whole journal unless given. */
  block?: string;
  lines: number;
  /** How many of the narrowest cells fit across the picture. */
  columns: number;
}

export interface Place {
  id: string;
  count: number;
  from: string;
  to: string;
}

export interface Cell extends Place {
  /** `kept-back`: no note in it may reach agents. */
  kind: "written" | "automatic" | "single" | "kept-back";
  text: string;
  inCover: boolean;
  /** Its part of the width of the cell above. */
  share: number;
  parts: Cell[];
}

export interface BlockInFull extends Place, Block {
  /** It will still take in the next note, and so get another id. */
  open: boolean;
  /** A written summary that no longer holds, for the person to amend. */
  outdated?: string;
  /** For a single note that is not erased. */
  note?: Note;
}

export interface TreeView {
  project: string | null;
  /** The blocks above the one shown, from the root down. */
  path: Place[];
  shown: BlockInFull;
  picture: Cell;
  /** The cover for the whole journal, else the block's halves or notes. */
  list: BlockInFull[];
  /** The ids of the cover's blocks that lack a written summary. */
  missing: string[];
}

/** Undefined for an empty journal. */
export function treeView(view: View, project: string | null, request: TreeRequest): TreeView | undefined {
  const { state } = view;
  const found = request.block ? findBlock(state, request.block) : undefined;
  const tree = found?.tree ?? treeOf(state, project);
  const span = found?.span ?? tree.root;
  if (!span) return undefined;
  const cover = coverOf(tree, request.lines);
  const coverEnds = new Map(cover.map(({ start, end }) => [start, end]));
  const present = presenter(view);

  const placeOf = (part: Span): Place => {
    const [from, to] = daysOf(tree, part);
    return { id: blockId(state, tree, part), count: sizeOf(part), from, to };
  };
  const inFull = (part: Span): BlockInFull => {
    const block = describeBlock(view, tree, part);
    const entry = tree.notes[part.start];
    const node = nodeAt(tree, part);
    return {
      ...placeOf(part),
      ...block,
      open: node !== undefined && tree.isOpen(node),
      outdated: block.written ? undefined : summariesOf(state, tree, part)[0]?.text,
      note: block.count === 1 && !entry.erased ? present(entry) : undefined,
    };
  };
  const cellOf = (part: Span, share: number, width: number, level: number): Cell => {
    const node = nodeAt(tree, part);
    const parts = node ? tree.children(node) : tree.zoom(part);
    // Widths follow the root of the count, or the present would be too thin to see beside the past.
    const weights = parts.map((below) => Math.sqrt(sizeOf(below)));
    const sum = weights.reduce((a, b) => a + b, 0);
    const spare = 1 - parts.length / width;
    const shares = weights.map((weight) => 1 / width + (spare * weight) / sum);
    const { text, written } = describeBlock(view, tree, part);
    const speaks = sizeOf(part) === 1 ? "single" : written ? "written" : "automatic";
    return {
      ...placeOf(part),
      kind: text === "" ? "kept-back" : speaks,
      text,
      inCover: coverEnds.get(part.start) === part.end,
      share,
      parts:
        level === LEVELS || spare < -1e-9
          ? []
          : parts.map((below, i) => cellOf(below, shares[i], width * shares[i], level + 1)),
    };
  };

  const isWhole = sizeOf(span) === tree.notes.length;
  return {
    project: projectName(state, tree.project),
    path: nodesAround(tree, span)
      .filter((node) => sizeOf(node) > sizeOf(span))
      .map(placeOf),
    shown: inFull(span),
    picture: cellOf(span, 1, request.columns, 1),
    list: (isWhole ? cover : listedParts(tree, span)).map(inFull),
    missing: cover.filter((part) => lacksSummary(view, tree, part)).map((part) => blockId(state, tree, part)),
  };
}

function listedParts(tree: Tree, span: Span): Span[] {
  if (sizeOf(span) === 1 || sizeOf(span) > MOST_NOTES_LISTED) return tree.zoom(span);
  return Array.from({ length: sizeOf(span) }, (_, i) => ({ start: span.start + i, end: span.start + i + 1 }));
}

/** The blocks that hold the span, from the root down. */
function nodesAround(tree: Tree, { start, end }: Span): Node[] {
  const nodes: Node[] = [];
  for (
    let node = tree.root;
    node;
    node = tree.children(node).find((half) => half.start <= start && end <= half.end)
  )
    nodes.push(node);
  return nodes;
}

/** Undefined for blocks that a cover joined, and for a block of an earlier tree. */
function nodeAt(tree: Tree, span: Span): Node | undefined {
  return nodesAround(tree, span).find((node) => sizeOf(node) === sizeOf(span));
}

function sizeOf({ start, end }: Span): number {
  return end - start;
}
