import { withRoom } from "../log/flat/growing.ts";
import { comparePositions, type Position } from "../log/format/records.ts";
import type { Derived } from "../log/state/derived.ts";
import type { Entry } from "../log/state/entry.ts";
import { firstIndex, type NoteList } from "../log/state/note-list.ts";
import type { State } from "../log/state/state.ts";
import { journalOf, type Timeline } from "../log/state/timeline.ts";

/** The notes from `start` up to, and without, `end`. */
export interface Span {
  start: number;
  end: number;
}

/** A block of the tree. `split` is the index of the note after its highest gap; 0 for a single note. */
export interface Node extends Span {
  split: number;
}

const HIGHEST = 32;

interface SavedTree {
  left: Int32Array;
  right: Int32Array;
  spine: number[];
  reorderings: number;
}

/**
 * The mergeable tree over a project's journal: each block splits at its highest-ranked gap.
 * That is a Cartesian tree, kept in two arrays, so that a new last note costs constant time.
 */
export class Tree implements Derived<SavedTree> {
  notes: NoteList;
  private left: Int32Array;
  private right: Int32Array;
  /** The splits of the blocks that end at the newest note, from the root down. */
  private spine: number[];
  private reorderings: number;
  private filled: number;

  constructor(
    readonly project: string | null,
    private readonly journal: Timeline,
    saved?: SavedTree,
  ) {
    this.notes = journal.entries;
    this.left = saved?.left ?? new Int32Array(0);
    this.right = saved?.right ?? new Int32Array(0);
    this.spine = saved?.spine ?? [];
    this.reorderings = saved?.reorderings ?? 0;
    this.filled = this.left.length;
  }

  /** Its journal does. */
  follow(): void {}

  saved(): SavedTree {
    const { left, right, spine, reorderings, filled } = this;
    return { left: left.subarray(0, filled), right: right.subarray(0, filled), spine, reorderings };
  }

  children({ start, end, split }: Node): Node[] {
    if (split === 0) return [];
    return [
      { start, end: split, split: this.left[split] },
      { start: split, end, split: this.right[split] },
    ];
  }

  /** An open block will still take in the next note, so it is not worth a summary. */
  isOpen({ end, split }: Node): boolean {
    const count = this.notes.length;
    return split !== 0 && end === count && trailingZeros(this.notes.at(split).n) >= trailingZeros(count);
  }

  /** The largest closed blocks that make up a span, oldest first. */
  closedBlocksIn({ start, end }: Span): Node[] {
    const blocks: Node[] = [];
    const waiting: Node[] = [{ start: 0, end: this.notes.length, split: this.spine[0] ?? 0 }];
    for (let node = waiting.pop(); node; node = waiting.pop()) {
      if (node.end <= start || node.start >= end) continue;
      if (node.start >= start && node.end <= end && !this.isOpen(node)) blocks.push(node);
      else waiting.push(...this.children(node).reverse());
    }
    return blocks;
  }

  /** A block's two halves, or the blocks that were joined into a span; nothing for a single note. */
  zoom(span: Span): Node[] {
    const blocks = this.closedBlocksIn(span);
    return blocks.length === 1 ? this.children(blocks[0]) : blocks;
  }

  /** Splits a span, and then its heaviest part that `splits`, until there are `most`. Parts of no weight are left out. */
  parts(whole: Span, most: number, weightOf = sizeOf, splits = (_: Span) => true): Span[] {
    const halves = (span: Span): Span[] => this.zoom(span).filter((part) => weightOf(part) > 0);
    const parts = sizeOf(whole) > 1 ? halves(whole) : [whole];
    while (parts.length < most) {
      const [heaviest] = parts
        .filter((part) => sizeOf(part) > 1 && splits(part))
        .sort((a, b) => weightOf(b) - weightOf(a));
      if (!heaviest) break;
      parts.splice(parts.indexOf(heaviest), 1, ...halves(heaviest));
    }
    return parts;
  }

  /** The notes from one position to another, both included. */
  spanOf(first: Position, last: Position): Span {
    return {
      start: firstIndex(this.notes, (note) => comparePositions(note, first) >= 0),
      end: firstIndex(this.notes, (note) => comparePositions(note, last) > 0),
    };
  }

  catchUp(): this {
    this.notes = this.journal.entries;
    if (this.reorderings !== this.journal.reorderings)
      [this.filled, this.spine, this.reorderings] = [0, [], this.journal.reorderings];
    const { notes, spine } = this;
    const [left, right] = [withRoom(this.left, notes.length), withRoom(this.right, notes.length)];
    for (let gap = this.filled; gap < notes.length; gap++) {
      left[gap] = 0;
      right[gap] = 0;
      if (gap === 0) continue;
      while (spine.length > 0 && outranks(notes.peek(gap), notes.peek(spine[spine.length - 1])))
        left[gap] = spine.pop() ?? 0;
      if (spine.length > 0) right[spine[spine.length - 1]] = gap;
      spine.push(gap);
    }
    [this.left, this.right, this.filled] = [left, right, notes.length];
    return this;
  }
}

/** Up to date as of this call; ask again after any wait. */
export function treeOf(state: State, project: string | null): Tree {
  const journal = journalOf(state, project);
  const make = (saved?: SavedTree): Tree => new Tree(project, journal, saved);
  return state.derived.get(`tree ${journal.name}`, make).catchUp();
}

export function sizeOf({ start, end }: Span): number {
  return end - start;
}

export function isIn({ start, end }: Span, position: number): boolean {
  return start <= position && position < end;
}

/** Whether it lies within the other, and is smaller. */
export function isPartOf(part: Span, whole: Span): boolean {
  return whole.start <= part.start && part.end <= whole.end && sizeOf(part) < sizeOf(whole);
}

export function overlap(a: Span, b: Span): boolean {
  return a.start < b.end && b.start < a.end;
}

function trailingZeros(n: number): number {
  return n === 0 ? HIGHEST : 31 - Math.clz32(n & -n);
}

/** Compares the gaps before two notes: by trailing zero bits of `n`, then by the id read backwards. */
function outranks(a: Entry, b: Entry): boolean {
  const lead = trailingZeros(a.n) - trailingZeros(b.n);
  if (lead !== 0) return lead > 0;
  let index = a.id.length - 1;
  while (index > 0 && a.id[index] === b.id[index]) index--;
  return a.id[index] > b.id[index];
}
