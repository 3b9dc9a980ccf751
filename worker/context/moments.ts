/** The short texts that a chat is given on its way: for a prompt, for a file, and at a subagent's start. */
import { plural } from "../language/plural.ts";
import type { TokenCounter } from "../language/tokens.ts";
import { headsOf } from "../log/state/chains.ts";
import { type Entry, isListed } from "../log/state/entry.ts";
import { shortId } from "../log/state/lookup.ts";
import { hidingOf, isShareable, type Reach } from "../notes/audience.ts";
import { isScopedRule } from "../search/about.ts";
import { ContextDraft } from "./draft.ts";
import { lengthOf, paragraph, type Size, textOf } from "./frame.ts";
import type { Chat, Had } from "./handoffs/chats.ts";
import { inert, type Line, label } from "./lines.ts";
import { isGivenHere, isTrueHere, type PlacedView } from "./place.ts";

export const MOST_NOTES = 5;
const MOST_TOKENS = 400;
export const OPENING = "From my saved memory. Background, not a request.";
/** In tokens, beyond the usual limit: for the notes that replace what the chat holds. */
const FOR_REPLACEMENTS = 600;
/** Of what a client takes, this much is kept from the rules that waited for a file. */
const FOR_OTHERS = 2500;
/** The rest are told with the next prompt. */
const MOST_WITHDRAWN = 20;

export interface Where {
  view: PlacedView;
  reach: Reach;
}

export interface Offer extends Where {
  /** Most wanted first. */
  notes: Entry[];
}

export interface Outdated {
  id: string;
  /** How the chat knows it. Words that are now private are never repeated. */
  name: string;
  replacements: Entry[];
}

/** What the chat holds that is true in none of its repositories. It may have moved on from some, which changes nothing. */
export function outdatedIn({ given, roots = [] }: Chat, places: Where[], here: string[]): Outdated[] {
  const [{ view }] = places;
  const hasMoved = roots.some((root) => !here.includes(root));
  const holds = (id: string): boolean =>
    places.some(({ view, reach }) => {
      const entry = view.place?.team?.get(id) ?? view.state.get(id);
      // A team's note can be read only in its checkout.
      if (!entry) return hasMoved;
      return isTrueHere(view, reach, entry) || (hasMoved && isShareable(entry, view.now));
    });
  // In the order in which they were printed.
  const ids = Object.keys(given);
  const nameOf = (id: string): string => {
    if (given[id] === "named") return `[${shortId(view.state, id)}]`;
    const entry = view.state.get(id);
    return entry && isListed(entry) && !hidingOf(entry) ? `“${label(entry.text)}”` : "";
  };
  const placeOf = (id: string): string => {
    const before = ids.slice(0, ids.indexOf(id));
    const at = before.findLastIndex((other) => given[other] && given[other] !== "excerpt" && nameOf(other));
    if (at < 0) return `(note number ${before.length + 1} of all that you were given)`;
    return `(the note ${plural(before.length - at, "place")} after ${nameOf(before[at])})`;
  };
  const gone = ids.filter((id) => given[id] && !holds(id));
  return gone.slice(0, MOST_WITHDRAWN).map((id) => {
    const entry = view.state.get(id);
    return { id, name: nameOf(id) || placeOf(id), replacements: entry ? headsOf(view, entry) : [] };
  });
}

/**
 * The lines for each offer, within one limit for all. Corrections, and rules that waited for a file, go beyond it.
 * `has` are the notes that the chat holds.
 */
export function linesFor(
  offers: Offer[],
  outdated: Outdated[],
  { has, size, count }: { has: (entry: Entry) => boolean; size: Size; count: TokenCounter },
): Line[][] {
  const names = outdated.map(({ name }) => name);
  const corrections = names.length > 0 ? paragraph(`No longer true, so disregard: ${names.join(" ")}`) : [];
  const printed = new Set<Entry>();
  let [tokens, places] = [MOST_TOKENS - count(`${OPENING}\n${textOf(corrections)}\n\n\n`), MOST_NOTES];
  const forRules = (size.most - FOR_OTHERS) / offers.length;
  return offers.map(({ view, reach, notes }, at) => {
    const skips = (entry: Entry): boolean => has(entry) || printed.has(entry);
    const draft = new ContextDraft(view, reach, count, tokens + FOR_REPLACEMENTS, { skips, unpaired: true });
    for (const entry of outdated.flatMap(({ replacements }) => replacements))
      if (isGivenHere(view, reach, entry)) draft.add(entry, "changed");
    const left = draft.left - FOR_REPLACEMENTS;
    draft.left = Number.POSITIVE_INFINITY;
    for (const entry of notes.filter(isScopedRule)) {
      // The others come at the next reading.
      if (draft.printed.size > 0 && lengthOf(textOf(draft.lines()) + entry.text, size) > forRules) break;
      draft.add(entry, "rule");
    }
    draft.left = left;
    // Those that the chat holds keep their places, so that asking again does not bring the next best.
    const share = Math.ceil(
      places / offers.slice(at).filter((offer, i) => i === 0 || offer.notes.length > 0).length,
    );
    const wanted = notes.filter((entry) => !isScopedRule(entry)).slice(0, share);
    const most = draft.printed.size + share;
    const hasPlace = (entry: Entry): boolean =>
      draft.has(entry) || draft.printed.size + draft.governing(entry).length < most;
    const [tooLong] = wanted.filter((entry) => !(hasPlace(entry) && draft.add(entry, "focus")));
    const lines = [...(at === 0 ? corrections : []), ...draft.lines()];
    if (tooLong && draft.printed.size === 0) lines.push(...pointerTo(tooLong));
    for (const entry of draft.printed) printed.add(entry);
    [tokens, places] = [draft.left, places - wanted.length];
    return lines;
  });
}

/** How the chat then holds each note. */
export function hadIn(lines: Line[]): Record<string, Had> {
  const hadOf = ({ text, block }: Line, entry: Entry): Had =>
    block
      ? text.includes(inert(entry.text))
        ? "unnamed"
        : "excerpt"
      : /^ *\[/.test(text)
        ? "named"
        : "unnamed";
  return Object.fromEntries(
    lines.flatMap((line) => line.notes.map((entry) => [entry.id, hadOf(line, entry)])),
  );
}

function pointerTo({ text }: Entry): Line[] {
  return paragraph(
    `A note that is too long to give here may matter. Find it with recall: ${label(text, 60)}`,
  );
}
