/** Automatic summaries: excerpts of a block's notes, chosen for the most new, rare terms in the room there is. */

import TinyQueue from "tinyqueue";
import { compareEntries, type Entry } from "../log/state/entry.ts";
import type { State } from "../log/state/state.ts";
import type { Ranking } from "./ranking.ts";
import { weightOf } from "./summarised.ts";
import type { Span } from "./tree.ts";
import { type Excerpt, weighedExcerptsOf } from "./weighed.ts";

/** In characters: the length of a block's summary outside a context, and the advice for a written one. */
export const SUMMARY_LENGTH = 280;
const NOTES_WEIGHED = 64;
/** What a term is still worth each time that it has been said. */
const REPEAT_WORTH = 0.02;

export interface Candidate {
  entry: Entry;
  weight: number;
  excerpts: Excerpt[];
}

export interface Chosen {
  entry: Entry;
  excerpt: Excerpt;
}

interface Offer extends Chosen {
  weight: number;
  /** Its place among all offers, which settles ties. */
  order: number;
  cost: number;
  /** Worth per cost, when last reckoned. */
  rate: number;
}

/** One line for a span. A block whose every excerpt is longer than a line gets its shortest one, whole. */
export function automaticSummary(
  summarised: Ranking,
  span: Span,
  length = SUMMARY_LENGTH,
): { text: string; notes: Entry[] } {
  const candidates: Candidate[] = [];
  for (const entry of summarised.best(span))
    if (candidates.push(candidateOf(summarised.state, entry)) === NOTES_WEIGHED) break;
  const costOf = (one: Chosen): number => quoteOf(one).length + 2;
  const least = Math.min(
    ...candidates.flatMap(({ entry, excerpts }) => excerpts.map((excerpt) => costOf({ entry, excerpt }))),
  );
  const [chosen] = chooseExcerpts([candidates], Math.max(length, least), costOf);
  const text = joinExcerpts(chosen.map(quoteOf)).replace(/\s+/g, " ");
  return { text, notes: chosen.map(({ entry }) => entry) };
}

export function candidateOf(state: State, entry: Entry, factor = 1): Candidate {
  return { entry, weight: factor * Math.sqrt(weightOf(entry)), excerpts: weighedExcerptsOf(state, entry) };
}

export function quoteOf({ entry, excerpt }: Chosen): string {
  return leadOf(entry) + excerpt.text;
}

/** What a note's words need in a summary, where they stand among those of other notes. */
export function leadOf(entry: Entry): string {
  const { section } = entry.attributes;
  return (section ? `(${section}) ` : "") + basisTag(entry);
}

/** A guess must not read as something that was said or seen. */
export function basisTag({ attributes: { basis } }: Entry): string {
  return basis === "inferred" || basis === "suggested" ? `(${basis}) ` : "";
}

export function joinExcerpts(texts: string[]): string {
  return texts
    .map((text, i) => (i < texts.length - 1 ? text.replace(/(?<!\.)[.。;]$/, "") : text))
    .join("; ");
}

/**
 * Shares `room` among blocks by what their notes say that no chosen note has said. Each block first gets
 * its best excerpt, the last block first. Gives at most one excerpt of a note, by block and oldest first.
 */
export function chooseExcerpts(
  blocks: Candidate[][],
  room: number,
  costOf: (chosen: Chosen) => number,
): Chosen[][] {
  const worths = rarities(blocks.flat());
  const taken = new Map<Entry, Offer>();
  const offersOf = new Map<Entry, Offer[]>();
  let [left, order] = [room, 0];

  const extraCost = (offer: Offer): number => offer.cost - (taken.get(offer.entry)?.cost ?? 0);
  const rateOf = (offer: Offer): number => {
    let worth = 0.01;
    for (const { term, worth: own } of offer.excerpt.terms) worth += own * (worths.get(term) ?? 0);
    return (offer.weight * worth) / Math.max(1, extraCost(offer));
  };
  const isOpen = (offer: Offer): boolean => {
    const held = taken.get(offer.entry);
    return (
      extraCost(offer) <= left && held !== offer && (!held || offer.excerpt.text.includes(held.excerpt.text))
    );
  };
  const take = (offer: Offer): void => {
    left -= extraCost(offer);
    taken.set(offer.entry, offer);
    for (const { term } of offer.excerpt.terms) worths.set(term, (worths.get(term) ?? 0) * REPEAT_WORTH);
  };
  const byRate = (a: Pick<Offer, "rate" | "order">, b: Pick<Offer, "rate" | "order">): number =>
    b.rate - a.rate || a.order - b.order;

  for (const candidates of blocks.toReversed()) {
    let best: Offer | undefined;
    for (const { entry, weight, excerpts } of candidates) {
      const offers = excerpts.map((excerpt) => {
        const offer = { entry, weight, excerpt, order: order++, cost: costOf({ entry, excerpt }), rate: 0 };
        offer.rate = rateOf(offer);
        if (isOpen(offer) && (!best || byRate(offer, best) < 0)) best = offer;
        return offer;
      });
      offersOf.set(entry, offers);
    }
    if (best) take(best);
  }

  // Taking an excerpt only lowers the rates of other notes, so a rate is reckoned anew only when it leads.
  const waiting = new TinyQueue<{ offer: Offer; rate: number; order: number }>([], byRate);
  const consider = (offer: Offer): void => {
    if (isOpen(offer)) waiting.push({ offer, rate: rateOf(offer), order: offer.order });
  };
  for (const offers of offersOf.values()) offers.forEach(consider);
  for (let next = waiting.pop(); next; next = waiting.pop()) {
    const { offer, rate } = next;
    if (!isOpen(offer)) continue;
    if (rateOf(offer) < rate) consider(offer);
    else {
      take(offer);
      offersOf.get(offer.entry)?.forEach(consider);
    }
  }
  return blocks.map((candidates) =>
    candidates
      .flatMap(({ entry }) => taken.get(entry) ?? [])
      .sort((a, b) => compareEntries(a.entry, b.entry)),
  );
}

/** Rarity is judged among the candidates alone, so that no save has to touch the rest of the journal. */
function rarities(candidates: Candidate[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const { excerpts } of candidates)
    for (const { term } of excerpts[0].terms) counts.set(term, (counts.get(term) ?? 0) + 1);
  for (const [term, count] of counts) counts.set(term, Math.log(1 + candidates.length / count));
  return counts;
}
