/** Automatic summaries: excerpts of a block's notes, chosen for the most new, rare terms in the room there is. */

import TinyQueue from "tinyqueue";
import { indexWords, isStopWord, termOf, termsOf } from "../language/terms.ts";
import { compareEntries, type Entry } from "../log/state/entry.ts";
import { excerptsOf } from "./excerpts.ts";
import type { Ranking } from "./ranking.ts";
import { weightOf } from "./summarised.ts";
import type { Span } from "./tree.ts";

/** In characters: the length of a block's summary outside a context, and the advice for a written one. */
export const SUMMARY_LENGTH = 280;
/** In characters. Parting such a note gains nothing in what survives, and finding its parts takes time. */
const SHORT_NOTE = 200;
const NOTES_WEIGHED = 64;
const NOTES_REMEMBERED = 40_000;
/** Names, titles and figures are what a reader cannot guess. */
const SPECIFIC =
  /(?<=[\p{L}\p{N},] )\p{Lu}[\p{L}\p{N}]*|\p{N}+|\b(?:twice|two|three|four|five|six|seven|eight|nine|ten)\b|["“`][^"”`]{1,60}["”`]/gu;
const SPECIFIC_WORTH = 3;
/** A word with an ending of two letters or more is mostly a verb or an abstraction, and seldom names a thing. */
const [DERIVED_ENDING, DERIVED_WORTH] = [2, 0.6];
/** What a term is still worth each time that it has been said. */
const REPEAT_WORTH = 0.02;

export interface Excerpt {
  text: string;
  terms: { term: string; worth: number }[];
  /** What the context found it to cost. */
  tokens?: number;
}

export interface Candidate {
  entry: Entry;
  weight: number;
}

export interface Chosen {
  entry: Entry;
  excerpt: Excerpt;
}

interface Offer extends Candidate, Chosen {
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
  for (const entry of summarised.best(span)) if (candidates.push(candidateOf(entry)) === NOTES_WEIGHED) break;
  const costOf = (one: Chosen): number => quoteOf(one).length + 2;
  const least = Math.min(
    ...candidates.flatMap(({ entry }) =>
      weighedExcerptsOf(entry).map((excerpt) => costOf({ entry, excerpt })),
    ),
  );
  const [chosen] = chooseExcerpts([candidates], Math.max(length, least), costOf);
  const text = joinExcerpts(chosen.map(quoteOf)).replace(/\s+/g, " ");
  return { text, notes: chosen.map(({ entry }) => entry) };
}

export function candidateOf(entry: Entry, factor = 1): Candidate {
  return { entry, weight: factor * Math.sqrt(weightOf(entry)) };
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
    for (const { entry, weight } of candidates) {
      const offers = weighedExcerptsOf(entry).map((excerpt) => {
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
  for (const { entry } of candidates)
    for (const { term } of wholeExcerptOf(entry).terms) counts.set(term, (counts.get(term) ?? 0) + 1);
  for (const [term, count] of counts) counts.set(term, Math.log(1 + candidates.length / count));
  return counts;
}

export function wholeExcerptOf(entry: Entry): Excerpt {
  return weighedExcerptsOf(entry)[0];
}

let remembered = { excerpts: new WeakMap<Entry, Excerpt[]>(), terms: new Map<string, string>(), count: 0 };

function weighedExcerptsOf(entry: Entry): Excerpt[] {
  const known = remembered.excerpts.get(entry);
  if (known) return known;
  if (++remembered.count > NOTES_REMEMBERED)
    remembered = { excerpts: new WeakMap(), terms: new Map(), count: 1 };
  const specific = new Set(termsOf(entry.text.match(SPECIFIC)?.join(" ") ?? ""));
  const weigh = (word: string): [string, Excerpt["terms"][number]] => {
    const term = remembered.terms.get(word) ?? termOf(word);
    remembered.terms.set(word, term);
    const plain = word.length - term.length >= DERIVED_ENDING ? DERIVED_WORTH : 1;
    return [term, { term, worth: specific.has(term) ? SPECIFIC_WORTH : plain }];
  };
  const excerpts = (entry.text.length > SHORT_NOTE ? excerptsOf(entry.text) : [entry.text.trim()]).map(
    (text) => {
      const words = indexWords(text).filter((word) => !isStopWord(word));
      return { text, terms: [...new Map(words.map(weigh)).values()] };
    },
  );
  remembered.excerpts.set(entry, excerpts);
  return excerpts;
}
