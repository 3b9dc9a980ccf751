/** HISTORY: a project's cover in a given room, less the notes that the draft already prints. */
import type { Entry } from "../log/state/entry.ts";
import { firstIndex } from "../log/state/timeline.ts";
import {
  basisTag,
  type Candidate,
  type Chosen,
  candidateOf,
  chooseExcerpts,
  joinExcerpts,
  quoteOf,
  wholeExcerptOf,
} from "../tree/automatic.ts";
import { coverOf } from "../tree/cover.ts";
import type { Ranking } from "../tree/ranking.ts";
import { summarisedOf } from "../tree/summarised.ts";
import { type Span, type Tree, treeOf } from "../tree/tree.ts";
import { writtenSummary } from "../tree/written.ts";
import type { Draft } from "./draft.ts";
import { blockHeading, inert, type Line, noteLine } from "./lines.ts";

/** Starts the further lines of a summary. */
const RUNS_ON = "…";
const LINE_LENGTH = 400;
/** In tokens: a block's usual share, the least that holds a written summary, and a heading alone. */
const [USUAL_SHARE, LEAST_SHARE, HEADING_COST] = [200, 110, 27];
/** What is left of the room once lines have been started and ended. */
const FOR_WORDS = 0.98;
const LEVELS_UNFOLDED = 2;
const NEAR_NOTES = 6;
const USUAL_NOTE_LENGTH = 250;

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

  constructor(
    private readonly draft: Draft,
    project: string | null,
  ) {
    this.tree = treeOf(draft.view.state, project);
    this.summarised = summarisedOf(draft.view, project);
  }

  /** What its notes would cost on lines of their own; it stops counting at `most`. */
  need(most: number): number {
    let need = 0;
    for (const entry of this.unprinted(this.summarised.whole)) {
      need += this.draft.costOf(noteLine(this.draft.view, entry));
      if (need >= most) return most;
    }
    return need && Math.min(most, need + this.draft.headingCost("history"));
  }

  /** Takes all the room that it can use, but for `keep` tokens. */
  fill(keep: number): void {
    const { draft } = this;
    const room = draft.left - keep;
    if (room <= 0) return;
    if (this.need(room + 1) <= room) {
      for (const entry of [...this.unprinted(this.summarised.whole)]) draft.add(entry, "fits", { keep });
      return;
    }
    const { slots, postponed } = this.lay(room, keep);
    this.findCandidates(slots, candidatesFor(room));
    this.summarise(slots, draft.left - keep - draft.headingCost("history"));
    for (const entry of postponed) draft.add(entry, "recent", { keep });
  }

  /** Prints the cover's single notes, and gives a slot to each other block. The newest go first. */
  private lay(room: number, keep: number): { slots: Slot[]; postponed: Entry[] } {
    const { draft, tree, summarised } = this;
    const spare = this.spareAfterAllWords(room);
    const depth = Math.min(Math.log2(tree.notes.length) + 1, room / LEAST_SHARE);
    const lines = Math.floor(Math.max(1, room / USUAL_SHARE, depth, spare / HEADING_COST));
    const printed = [...draft.printed].map((entry) => summarised.positionOf(entry)).sort((a, b) => a - b);
    const before = (position: number): number => firstIndex(printed, (at) => at >= position);
    const unprintedIn = (span: Span): number =>
      summarised.count(span) - before(span.end) + before(span.start);
    const spans = this.unfolded(coverOf(tree, lines), room / LEAST_SHARE).filter(
      (span) => unprintedIn(span) > 0,
    );

    const leastShare = Math.min(2 * HEADING_COST, room / spans.length / 2);
    const slots: Slot[] = [];
    const postponed: Entry[] = [];
    let promised = keep + draft.headingCost("history");
    for (let span = spans.pop(); span; span = spans.pop()) {
      const forOlder = spans.length * leastShare;
      const written = writtenSummary(draft.view, tree, span);
      if (!written && unprintedIn(span) === 1) {
        const [entry] = this.unprinted(span);
        // Long recent notes must not take the room of all that came before them.
        const forBlocks = spare > 0 || spans.length === 0 ? forOlder : Math.max(forOlder, room / 3);
        if (draft.add(entry, "recent", { keep: promised + forBlocks })) continue;
        if (span.end - span.start === 1) {
          postponed.push(entry);
          continue;
        }
      }
      const heading = blockHeading(draft.view, tree, span);
      const fits = (line: string, beside: number): boolean =>
        draft.costOf(line) + promised + beside <= draft.left;
      const full = written && `${heading} ${inert(written.text)}`;
      const start = full && fits(full, forOlder) ? full : heading;
      if (!fits(start, 0)) continue;
      promised += draft.costOf(start);
      slots.unshift({ span, start, written: start === full, candidates: [] });
    }
    return { slots, postponed };
  }

  /** Where all words fit, though not each note's id and date, the rest buys a finer cover. */
  private spareAfterAllWords(room: number): number {
    if (this.summarised.count() > candidatesFor(room)) return 0;
    let spare = FOR_WORDS * room;
    for (const entry of this.unprinted(this.summarised.whole)) {
      spare -= this.costOf({ entry, excerpt: wholeExcerptOf(entry) });
      if (spare <= 0) return 0;
    }
    return spare;
  }

  /** As the journal grows, blocks join. Their written summaries serve on until the joined block has its own. */
  private unfolded(cover: Span[], most: number): Span[] {
    const unfold = (span: Span, levels: number): Span[] | undefined => {
      if (writtenSummary(this.draft.view, this.tree, span)) return [span];
      if (levels === 0) return undefined;
      const parts = this.tree.zoom(span);
      const unfolded = parts.map((part) => unfold(part, levels - 1));
      return unfolded.some(Boolean) ? parts.flatMap((part, i) => unfolded[i] ?? part) : undefined;
    };
    let spare = most - cover.length;
    const newestFirst = cover.toReversed().map((span) => {
      const parts = (spare >= 1 && unfold(span, LEVELS_UNFOLDED)) || [span];
      if (parts.length === 1 || parts.length - 1 > spare) return [span];
      spare -= parts.length - 1;
      return parts;
    });
    return newestFirst.reverse().flat();
  }

  /** Only so many notes are read, however long the journal. Small blocks pass on what they cannot use. */
  private findCandidates(slots: Slot[], most: number): void {
    const shareOf = ({ span }: Slot): number => Math.log2(1 + this.summarised.count(span));
    let [left, shares] = [most, slots.reduce((sum, slot) => sum + shareOf(slot), 0)];
    for (const slot of slots.toSorted((a, b) => shareOf(a) - shareOf(b))) {
      const until = left - (left * shareOf(slot)) / shares;
      for (const entry of this.unprinted(slot.span)) {
        slot.candidates.push(candidateOf(entry, this.nearness(entry)));
        left -= Math.max(1, entry.text.length / USUAL_NOTE_LENGTH);
        if (left <= until) break;
      }
      shares -= shareOf(slot);
    }
  }

  /** A chat most likely carries on from the last few notes: they count up to three times. */
  private nearness(entry: Entry): number {
    const later = this.tree.notes.length - 1 - this.summarised.positionOf(entry);
    return 1 + 2 * 0.5 ** (later / NEAR_NOTES);
  }

  /** Automatic summaries share the room. What they cannot use adds detail under the written ones. */
  private summarise(slots: Slot[], room: number): void {
    const { draft } = this;
    const costOfLines = (lines: Line[]): number =>
      lines.reduce((sum, { text }) => sum + draft.costOf(text), 0);
    const startsOf = (some: Slot[]): number => some.reduce((sum, { start }) => sum + draft.costOf(start), 0);
    const written = slots.filter((slot) => slot.written);
    let left = room - startsOf(written);
    for (const group of [slots.filter((slot) => !slot.written), written]) {
      if (group === written) left += startsOf(written);
      for (let forWords = FOR_WORDS * (left - startsOf(group)); ; ) {
        const candidates = group.map((slot) => slot.candidates);
        const chosen = chooseExcerpts(candidates, forWords, (one) => this.costOf(one));
        const rendered = group.map((slot, i) => this.linesOf(slot, chosen[i]));
        const cost = costOfLines(rendered.flat());
        if (cost > left && forWords > 0) {
          forWords -= cost - left + 1;
          continue;
        }
        for (const lines of rendered) if (lines[0]?.block) draft.addBlock(lines[0].block, lines);
        left -= cost;
        break;
      }
    }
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
    const tag = basisTag(entry);
    return excerpt.tokens + (tag ? this.draft.count(tag) : 0);
  }

  private *unprinted(span: Span): Generator<Entry> {
    for (const entry of this.summarised.best(span)) if (!this.draft.has(entry)) yield entry;
  }
}

/** A few times as many notes as the room could hold. */
function candidatesFor(room: number): number {
  return 200 + room / 6;
}
