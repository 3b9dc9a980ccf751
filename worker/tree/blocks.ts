import { comparePositions } from "../log/format/records.ts";
import { dayOf, type Entry } from "../log/state/entry.ts";
import { shortId, withIdPrefix } from "../log/state/lookup.ts";
import type { State } from "../log/state/state.ts";
import type { View } from "../log/state/view.ts";
import { invalid, refusal } from "../refusal.ts";
import { automaticSummary } from "./automatic.ts";
import type { Block } from "./block.ts";
import { coverOf } from "./cover.ts";
import { summarisedOf } from "./summarised.ts";
import { type Span, type Tree, treeOf } from "./tree.ts";
import { writtenSummary } from "./written.ts";

/**
 * The ids of its first and last note, a letter of each in turn. So it needs no registry, and its short form
 * is a prefix of it, as a note's is. A single note's block has the note's id.
 */
export function blockId(state: State, tree: Tree, { start, end }: Span, { short = false } = {}): string {
  const [first, last] = [tree.notes.at(start).id, tree.notes.at(end - 1).id];
  if (first === last) return short ? shortId(state, first) : first;
  const length = short ? Math.max(shortId(state, first).length, shortId(state, last).length) : first.length;
  return Array.from({ length }, (_, at) => first[at] + last[at]).join("");
}

/** Takes full or short ids. The span may be no block of today's tree, yet it can be zoomed and summarised. */
export function findBlock(state: State, id: string): { tree: Tree; span: Span } {
  const [found, rival] = blocksWithId(state, id.toLowerCase());
  if (rival) throw invalid(`Several blocks have an id that starts with “${id}”. Give more of it.`);
  if (found) return found;
  throw refusal("NotFound", `No block has the id “${id}”. Take one from a fresh cover or context.`);
}

export function blocksWithId(state: State, id: string): { tree: Tree; span: Span }[] {
  const notesWith = (prefix: string): Entry[] => withIdPrefix(state, prefix).filter((note) => note.inJournal);
  const everySecond = (from: number): string => [...id].filter((_, at) => at % 2 === from).join("");
  const ends = notesWith(id).map((note) => [note, note]);
  for (const first of notesWith(everySecond(0))) {
    for (const last of notesWith(everySecond(1)))
      if (first.attributes.project === last.attributes.project && comparePositions(first, last) < 0)
        ends.push([first, last]);
  }
  return ends
    .map(([first, last]) => {
      const tree = treeOf(state, first.attributes.project);
      return { tree, span: tree.spanOf(first, last) };
    })
    .filter(({ span }) => span.start < span.end);
}

/** The text is empty where no note is current and shareable. */
export function describeBlock(view: View, tree: Tree, span: Span): Block {
  const summarised = summarisedOf(view, tree.project);
  const count = span.end - span.start;
  const written = writtenSummary(view, tree, span);
  const whole = count === 1 && summarised.has(span.start) ? tree.notes.at(span.start).text : undefined;
  return {
    id: blockId(view.state, tree, span),
    count,
    text: whole ?? written?.text ?? automaticSummary(summarised, span).text,
    written: written !== undefined,
  };
}

export function coverBlocks(view: View, project: string | null, lines: number): Block[] {
  const tree = treeOf(view.state, project);
  return coverOf(tree, lines).map((span) => describeBlock(view, tree, span));
}

/** Writers in different time zones can make the later note's day the earlier one. */
export function daysOf(tree: Tree, { start, end }: Span): [from: string, to: string] {
  const [first, last] = [dayOf(tree.notes.at(start)), dayOf(tree.notes.at(end - 1))];
  return first <= last ? [first, last] : [last, first];
}
