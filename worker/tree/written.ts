/** Written summaries: which one holds for a block, and writing and discarding one. */

import { MAX_TEXT, type Position, type SummaryRecord } from "../log/format/records.ts";
import type { Entry } from "../log/state/entry.ts";
import { compareWriting } from "../log/state/marks.ts";
import { perState, type State } from "../log/state/state.ts";
import type { View } from "../log/state/view.ts";
import type { Writer } from "../log/writer.ts";
import { invalid } from "../refusal.ts";
import { digestOf } from "./digest.ts";
import { summarisedOf } from "./summarised.ts";
import { isPartOf, overlap, type Span, sizeOf, type Tree } from "./tree.ts";

type Moment = Omit<View, "day">;

/** A block with more notes than this is summarised from its parts. */
const MOST_NOTES_READ = 64;
const MOST_PARTS_READ = 16;

export interface WrittenBlock {
  span: Span;
  summary: SummaryRecord;
}

interface Range {
  /** Latest first. */
  summaries: SummaryRecord[];
  /** A digest reads every note, so the last one is kept for as long as the same notes are summarised. */
  last?: { fingerprint: string; digest: string };
  /** The fingerprints under which its summaries were seen to hold, by digest. */
  held: Map<string, string>;
}

const indexOf = perState((state) => {
  const ranges = new Map<string, Range>();
  const byId = new Map<string, SummaryRecord>();
  const add = (summary: SummaryRecord): void => {
    const key = rangeKey(summary.project, summary.first, summary.last);
    const range: Range = ranges.get(key) ?? { summaries: [], held: new Map() };
    range.summaries.push(summary);
    range.summaries.sort((a, b) => compareWriting(b, a));
    ranges.set(key, range);
    const rival = byId.get(summary.id);
    if (!rival || compareWriting(rival, summary) < 0) byId.set(summary.id, summary);
  };
  state.summaries.forEach(add);
  state.onChange(({ records, removed }) => {
    for (const record of records) if (record.type === "summary") add(record);
    // An id may now stand for another text, which a fingerprint does not show.
    if (removed.length > 0)
      for (const range of ranges.values()) Object.assign(range, { last: undefined, held: new Map() });
  });
  return { ranges, byId };
});

/** The latest summary of this block whose digest holds. */
export function writtenSummary(view: Moment, tree: Tree, span: Span): SummaryRecord | undefined {
  const summaries = summariesOf(view.state, tree, span);
  if (summaries.length === 0) return undefined;
  const summarised = summarisedOf(view, tree.project);
  if (summarised.count(span) === 0) return undefined;
  const range = rangeOf(view.state, tree, span) as Range;
  const fingerprint = summarised.fingerprint(span);
  return summaries.find(({ digest }) => {
    if (range.held.has(digest)) return range.held.get(digest) === fingerprint;
    if (range.last?.fingerprint !== fingerprint)
      range.last = { fingerprint, digest: digestOf(notesUnder(view, tree, span)) };
    if (range.last.digest === digest) range.held.set(digest, fingerprint);
    return range.last.digest === digest;
  });
}

/** The blocks whose written summaries hold, largest first. One that overlaps a larger one is left out. */
export function writtenBlocks(view: Moment, tree: Tree, inside?: Span): WrittenBlock[] {
  return outermostBlocks(view.state, tree, (span) =>
    !inside || isPartOf(span, inside) ? writtenSummary(view, tree, span) : undefined,
  );
}

export function outermostBlocks(
  state: State,
  tree: Tree,
  summaryOf: (span: Span) => SummaryRecord | undefined,
): WrittenBlock[] {
  const spans = [...indexOf(state).ranges.values()]
    .flatMap(({ summaries: [{ project, first, last }] }) =>
      project === tree.project ? [tree.spanOf(first, last)] : [],
    )
    .sort((a, b) => sizeOf(b) - sizeOf(a) || b.start - a.start);
  const blocks: WrittenBlock[] = [];
  for (const span of spans) {
    const summary = !blocks.some((block) => overlap(block.span, span)) && summaryOf(span);
    if (summary) blocks.push({ span, summary });
  }
  return blocks;
}

/** A block of several notes with something to say, and no written summary that holds. */
export function lacksSummary(view: Moment, tree: Tree, span: Span): boolean {
  if (sizeOf(span) < 2 || summarisedOf(view, tree.project).count(span) === 0) return false;
  return !writtenSummary(view, tree, span);
}

/** All that were written for this block and not discarded, latest first. Those that no longer hold are for the person alone. */
export function summariesOf(state: State, tree: Tree, span: Span): SummaryRecord[] {
  if (sizeOf(span) < 2) return [];
  return rangeOf(state, tree, span)?.summaries.filter((summary) => !isDiscarded(state, summary)) ?? [];
}

/** Refuses a single note, a block with nothing to summarise, and an empty or overlong text. */
export function writeSummary(writer: Writer, tree: Tree, span: Span, text: string): SummaryRecord {
  const line = text.normalize("NFC").replace(/\s+/g, " ").trim();
  const notes = notesUnder(writer, tree, span);
  if (sizeOf(span) < 2)
    throw invalid("That is a single note, which needs no summary. Edit the note instead.");
  if (notes.length === 0)
    throw invalid(
      "All notes of that period are private or no longer true, so there is nothing to summarise.",
    );
  if (line === "") throw invalid("The summary is empty. Write a line, or discard the summary.");
  if ([...line].length > MAX_TEXT) throw invalid(`A summary has at most ${MAX_TEXT} characters. Shorten it.`);
  return writer.summary({
    project: tree.project,
    first: tree.notes.at(span.start),
    last: tree.notes.at(span.end - 1),
    digest: digestOf(notes),
    text: line,
    from: partsToRead(writer, tree, span).flatMap((part) => writtenSummary(writer, tree, part)?.id ?? []),
  });
}

/** Earlier wordings go too, or the one before an edit would take its place. Gives `countWrittenFrom`. */
export function discardSummary(writer: Writer, tree: Tree, span: Span): number {
  for (const { id } of summariesOf(writer.state, tree, span))
    writer.mark({ target: id, key: "discarded", value: "yes" });
  return countWrittenFrom(writer.state, tree, span);
}

/** How many other blocks have a summary that was written from this block's, and would go with it. */
export function countWrittenFrom(state: State, tree: Tree, span: Span): number {
  const own = summariesOf(state, tree, span).map(({ id }) => id);
  if (own.length === 0) return 0;
  const goesToo = (summary: SummaryRecord): boolean =>
    !own.includes(summary.id) &&
    lineageOf(state, summary).some((id) => own.includes(id)) &&
    !isDiscarded(state, summary);
  return [...indexOf(state).ranges.values()].filter(({ summaries }) => summaries.some(goesToo)).length;
}

/** What a block's summary is written from, oldest first: its notes, or if they are many, smaller blocks. */
export function partsToRead(view: Moment, tree: Tree, span: Span): Span[] {
  const summarised = summarisedOf(view, tree.project);
  if (summarised.count(span) <= MOST_NOTES_READ) {
    const starts = [...summarised.best(span)].map((entry) => summarised.positionOf(entry));
    return starts.sort((a, b) => a - b).map((start) => ({ start, end: start + 1 }));
  }
  const count = (part: Span): number => summarised.count(part);
  const splits = (part: Span): boolean => count(part) > 1 && !writtenSummary(view, tree, part);
  return tree.parts(span, MOST_PARTS_READ, count, splits);
}

/** Read through `from`, so that a summary written elsewhere from one discarded here goes as well. */
function isDiscarded(state: State, summary: SummaryRecord): boolean {
  return lineageOf(state, summary).some((id) => !["", "no"].includes(state.marks.value(id, "discarded")));
}

/** Its id, and those of all that it was written from. */
function lineageOf(state: State, summary: SummaryRecord): string[] {
  const ids = new Set([summary.id]);
  for (const id of ids) for (const earlier of indexOf(state).byId.get(id)?.from ?? []) ids.add(earlier);
  return [...ids];
}

function notesUnder(view: Moment, tree: Tree, { start, end }: Span): Entry[] {
  const summarised = summarisedOf(view, tree.project);
  return tree.notes.slice(start, end).filter((_, at) => summarised.has(start + at));
}

function rangeOf(state: State, { project, notes }: Tree, { start, end }: Span): Range | undefined {
  return indexOf(state).ranges.get(rangeKey(project, notes.at(start), notes.at(end - 1)));
}

function rangeKey(project: string | null, first: Position, last: Position): string {
  return `${first.id} ${last.id} ${project ?? ""}`;
}
