/** HISTORY: a project's cover in a given room, less the notes that the draft already prints. */
import type { Entry } from "../log/state/entry.ts";
import { firstIndex } from "../log/state/note-list.ts";
import {
  type Candidate,
  type Chosen,
  candidateOf,
  chooseExcerpts,
  joinExcerpts,
  leadOf,
  quoteOf,
} from "../tree/automatic.ts";
import { coverAround, coverOf } from "../tree/cover.ts";
import type { Ranking } from "../tree/ranking.ts";
import { summarisedOf } from "../tree/summarised.ts";
import { type Span, sizeOf, type Tree, treeOf } from "../tree/tree.ts";
import { usedSummaries } from "../tree/wanted.ts";
import { weighedExcerptsOf } from "../tree/weighed.ts";
import type { ContextDraft } from "./draft.ts";
import { blockHeading, inert, type Line } from "./lines.ts";

/** Starts the further lines of a summary. */
const RUNS_ON = "…";
/** In tokens. */
const SHORTEST_DATED_LINE = 8;
const LINE_LENGTH = 400;
/** In tokens: a block's usual share, the least that holds a written summary, and a heading alone. */
const [USUAL_SHARE, LEAST_SHARE, HEADING_COST] = [200, 110, 27];
/** What is left of the room once lines have been started and ended. */
const FOR_WORDS = 0.995;
/** Of history's room, unless more was kept for them. */
const WRITTEN_MOST = 0.85;
/** A written summary gives the gist of its notes, so their excerpts are worth less. */
const UNDER_WRITTEN = 0.7;
const [RECENT_NOTES, RECENT_WORTH] = [6, 3];
/** Blocks are joined up to one note for so many tokens of room: a heading costs as much as a note. */
const TOKENS_PER_JOINED_NOTE = 30;
const USUAL_NOTE_LENGTH = 250;
const LONG_JOURNAL = 5;

interface Slot {
  span: Span;
  /** Its heading, with its written summary if that is used. */
  start: string;
  written: boolean;
  candidates: Candidate[];
}

export class History {
  private readonly tree: Tree;
  private readonly summarised: Ranking;
  /** The largest blocks first. */
  private readonly written: Slot[];

  constructor(
    private readonly draft: ContextDraft,
    project: string | null,
    budget: number,
  ) {
    this.tree = treeOf(draft.view.state, project);
    this.summarised = summarisedOf(draft.view, project);
    this.written = usedSummaries(draft.view, this.tree, budget).map(({ span, summary }) => ({
      span,
      start: `${blockHeading(draft.view, this.tree, span)} ${inert(summary.text)}`,
      written: true,
      candidates: [],
    }));
  }

  writtenCost(): number {
    return this.written.length && this.startsOf(this.written) + this.draft.headingCost("history");
  }

  /** What its notes would cost on lines of their own; it stops counting at `most`. */
  need(most: number): number {
    if (SHORTEST_DATED_LINE * (this.summarised.count() - this.draft.printed.size) >= most) return most;
    return this.draft.need(this.summarised.best(), most);
  }

  /** Takes all the room that it can use, but for `keep` tokens. Written summaries may take `forWritten` at least. */
  fill(keep: number, forWritten: number): void {
    const { draft } = this;
    const room = draft.left - keep;
    if (room <= 0) return;
    if (this.need(room + 1) <= room) {
      for (const entry of this.summarised.best()) draft.add(entry, "fits", { keep });
      return;
    }
    const written = this.writtenWithin(Math.min(room, Math.max(forWritten, WRITTEN_MOST * room)));
    const { slots, postponed } = this.lay(written, keep);
    // Of a long journal any choice is a sample, and reading takes most of a context's time.
    const isLong = this.summarised.count() > LONG_JOURNAL * candidatesFor(room);
    this.findCandidates(slots, candidatesFor(room) / (isLong ? 2.5 : 1));
    this.summarise(slots, draft.left - keep - draft.headingCost("history"));
    for (const entry of postponed) draft.add(entry, "recent", { keep });
  }

  private writtenWithin(room: number): Slot[] {
    let left = room - this.draft.headingCost("history");
    return this.written.filter(({ start }) => {
      const cost = this.draft.costOf(start);
      if (cost > left) return false;
      left -= cost;
      return true;
    });
  }

  /** Prints the cover's single notes, and gives a slot to each other block. The newest go first. */
  private lay(written: Slot[], keep: number): { slots: Slot[]; postponed: Entry[] } {
    const { draft, tree, summarised } = this;
    const slots = [...written];
    let promised = keep + draft.headingCost("history") + this.startsOf(written);
    const room = draft.left - promised;
    const spare = this.spareAfterAllWords(room);
    const depth = Math.min(Math.log2(tree.notes.length) + 1, room / LEAST_SHARE);
    const lines = Math.floor(Math.max(1, room / USUAL_SHARE, depth, spare / HEADING_COST));
    const printed = [...draft.printed].map((entry) => summarised.positionOf(entry)).sort((a, b) => a - b);
    const before = (position: number): number => firstIndex(printed, (at) => at >= position);
    const unprintedIn = (span: Span): number =>
      summarised.count(span) - before(span.end) + before(span.start);
    const taken = written.map(({ span }) => span);
    const spans = coverAround(
      joinSmall(coverOf(tree, lines), spare > 0 ? 0 : room / TOKENS_PER_JOINED_NOTE),
      taken,
    ).filter((span) => unprintedIn(span) > 0 && !taken.some(({ start }) => start === span.start));

    const leastShare = Math.min(2 * HEADING_COST, room / spans.length / 2);
    const postponed: Entry[] = [];
    for (let span = spans.pop(); span; span = spans.pop()) {
      const forOlder = spans.length * leastShare;
      const [entry] = unprintedIn(span) === 1 ? this.unprinted(span) : [];
      if (entry) {
        // Long recent notes must not take the room of all that came before them.
        const forBlocks = spare > 0 || spans.length === 0 ? forOlder : Math.max(forOlder, room / 3);
        if (draft.add(entry, "recent", { keep: promised + forBlocks })) continue;
        if (sizeOf(span) === 1) postponed.push(entry);
      }
      const start = blockHeading(draft.view, tree, span);
      if (sizeOf(span) === 1 || draft.costOf(start) + promised > draft.left) continue;
      promised += draft.costOf(start);
      slots.push({ span, start, written: false, candidates: [] });
    }
    return { slots: slots.sort((a, b) => a.span.start - b.span.start), postponed };
  }

  /** Where all words fit, though not each note's id and date, the rest buys a finer cover. */
  private spareAfterAllWords(room: number): number {
    if (this.summarised.count() > candidatesFor(room)) return 0;
    let spare = FOR_WORDS * room;
    for (const entry of this.unprinted(this.summarised.whole)) {
      spare -= this.costOf({ entry, excerpt: weighedExcerptsOf(this.draft.view.state, entry)[0] });
      if (spare <= 0) return 0;
    }
    return spare;
  }

  /** Only so many notes are read, however long the journal. Small blocks pass on what they cannot use. */
  private findCandidates(slots: Slot[], most: number): void {
    const shareOf = ({ span }: Slot): number => Math.log2(1 + this.summarised.count(span));
    let [left, shares] = [most, slots.reduce((sum, slot) => sum + shareOf(slot), 0)];
    for (const slot of slots.toSorted((a, b) => shareOf(a) - shareOf(b))) {
      const until = left - (left * shareOf(slot)) / shares;
      for (const entry of this.unprinted(slot.span)) {
        if (!this.mayBeQuoted(entry)) continue;
        slot.candidates.push(
          candidateOf(this.draft.view.state, entry, this.recency(entry) * (slot.written ? UNDER_WRITTEN : 1)),
        );
        left -= Math.max(1, entry.text.length / USUAL_NOTE_LENGTH);
        if (left <= until) break;
      }
      shares -= shareOf(slot);
    }
  }

  /** In an excerpt it would lose its lines of code, its other parts, its remark, or the note that may outdate it. */
  private mayBeQuoted(entry: Entry): boolean {
    const { draft } = this;
    const isWhole = !entry.attributes.part && !/\n(?:```|\t| {4})/.test(entry.text);
    return isWhole && !draft.laterThan(entry) && !draft.view.place?.remark(entry);
  }

  /** A chat most likely carries on from the last few notes. */
  private recency(entry: Entry): number {
    const later = this.tree.notes.length - 1 - this.summarised.positionOf(entry);
    return later < RECENT_NOTES ? RECENT_WORTH : 1;
  }

  /** The excerpts of all blocks compete for one room. */
  private summarise(slots: Slot[], room: number): void {
    const { draft } = this;
    const candidates = slots.map((slot) => slot.candidates);
    for (let forWords = FOR_WORDS * (room - this.startsOf(slots)); ; ) {
      const chosen = chooseExcerpts(candidates, forWords, (one) => this.costOf(one));
      const rendered = slots.map((slot, i) => this.linesOf(slot, chosen[i]));
      const cost = rendered.flat().reduce((sum, { text }) => sum + draft.costOf(text), 0);
      if (cost <= room || forWords <= 0) {
        for (const lines of rendered) if (lines[0]?.block) draft.addBlock(lines[0].block, lines);
        return;
      }
      forWords -= cost - room + 1;
    }
  }

  private startsOf(slots: Slot[]): number {
    return slots.reduce((sum, { start }) => sum + this.draft.costOf(start), 0);
  }

  /** Nothing for a block of which nothing can be said in the room. */
  private linesOf({ span, start, written }: Slot, chosen: Chosen[]): Line[] {
    const base = { section: "history", block: { tree: this.tree, span } } as const;
    const lines: Line[] = written ? [{ ...base, text: start, why: "written", notes: [] }] : [];
    const rows: { lead: string; length: number; held: Chosen[] }[] = [];
    for (const one of chosen) {
      const length = quoteOf(one).length + 2;
      const last = rows.at(-1);
      if (!last || last.length + length > LINE_LENGTH) {
        const lead = last || written ? RUNS_ON : start;
        rows.push({ lead, length: lead.length, held: [] });
      }
      rows[rows.length - 1].length += length;
      rows[rows.length - 1].held.push(one);
    }
    for (const { lead, held } of rows) {
      const text = `${lead} ${inert(joinExcerpts(held.map(quoteOf)))}`;
      lines.push({ ...base, text, why: "automatic", notes: held.map(({ entry }) => entry) });
    }
    return lines;
  }

  private costOf({ entry, excerpt }: Chosen): number {
    excerpt.tokens ??= this.draft.count(` ${joinExcerpts([inert(excerpt.text), ""]).trimEnd()}`);
    const lead = leadOf(entry);
    return excerpt.tokens + (lead ? this.draft.count(inert(lead)) : 0);
  }

  private *unprinted(span: Span): Generator<Entry> {
    for (const entry of this.summarised.best(span)) if (!this.draft.has(entry)) yield entry;
  }
}

/** A few times as many notes as the room could hold. */
function candidatesFor(room: number): number {
  return 200 + room / 6;
}

/** Joins neighbours, from the newest back, until each has `least` notes. */
function joinSmall(cover: Span[], least: number): Span[] {
  const joined: Span[] = [];
  for (const { start, end } of cover.toReversed()) {
    const isShort = joined.length > 0 && sizeOf(joined[0]) < least && end - start < least;
    if (isShort) joined[0].start = start;
    else joined.unshift({ start, end });
  }
  return joined;
}
