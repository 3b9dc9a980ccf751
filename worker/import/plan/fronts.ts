/**
 * A note starts with what its line stands under: a scope, a lead-in, a step's number. That front changes when another
 * line is edited, and the line is still the same.
 */

import { importedId } from "../../log/format/ids.ts";
import { type Entry, isCurrent } from "../../log/state/entry.ts";
import type { State } from "../../log/state/state.ts";
import { comparedWords, likeness } from "../likeness.ts";
import type { Identified } from "./identify.ts";
import type { Step } from "./step.ts";

const END_OF_FRONT = /[:：.!?。] /g;
const NUMBER = /(?<=^| )\d+\. $/;
const MOST_COMPARED = 50;
const MOST_LEADS = 5;
/** How far an erased step may have moved in its list. */
const FURTHEST_MOVE = 10;

export function frontOf({ text, draft: { label, leadIn } }: Pick<Identified, "text" | "draft">): string {
  const fronts = [label ? `${label}: ` : "", leadIn ? `${leadIn} ` : ""];
  return [fronts.join(""), ...fronts].find((front) => text.startsWith(front)) ?? "";
}

/** Finds the notes that say a line's own words after a like front. "Anna:" and "Ben:" are not alike. */
export function refrontedAmong(entries: Iterable<Entry>): (note: Identified) => Entry[] {
  const byEnd = new Map<string, Entry[]>();
  for (const entry of entries) {
    const starts = [...entry.text.matchAll(END_OF_FRONT)].map(({ index }) => index + 2);
    for (const start of [0, ...starts.slice(0, 8)]) {
      const end = entry.text.slice(start);
      if (!byEnd.get(end)?.push(entry)) byEnd.set(end, [entry]);
    }
  }
  return (note) => {
    const front = frontOf(note);
    const own = note.text.slice(front.length);
    return (byEnd.get(own) ?? []).slice(0, MOST_COMPARED).filter(({ text, attributes }) => {
      const [now, then] = [front, text.slice(0, -own.length)].map((any) =>
        comparedWords(any.replace(NUMBER, "")),
      );
      const isAlike = then.size === 0 || likeness(now, then) >= 0.5;
      return (
        isAlike &&
        text !== note.text &&
        attributes.project === note.project &&
        attributes.section === note.section
      );
    });
  };
}

/** A line under another front replaces its note, unless the person has ended or changed that. */
export function findRefronted(steps: Step[], missing: Set<Entry>, held: Set<string>, now: number): void {
  const coming = steps.filter(isComing);
  const find = refrontedAmong(coming.length > 0 ? missing : []);
  const taken = new Set<Entry>();
  for (const step of coming) {
    const entry = find(step.note).find((any) => !taken.has(any));
    if (!entry) continue;
    taken.add(entry);
    if (!isCurrent(entry, now)) {
      Object.assign(step, { id: entry.id, change: "known" });
      missing.delete(entry);
      held.add(entry.id);
    } else if (step.change === "new")
      Object.assign(step, { change: "changed", replaces: [entry], isReread: true });
  }
}

/** An erased text is known only by its hash, so these are tried: the fronts that its neighbours had, and the numbers near its own. */
export function findErased(steps: Step[], earlier: Entry[], { erasures }: State): void {
  const coming = erasures.size > 0 ? steps.filter(isComing) : [];
  if (coming.length === 0) return;
  const find = refrontedAmong(earlier);
  const formerLeads = new Map<string, Set<string>>();
  for (const { note } of steps) {
    const { lead, own } = partsOf(note);
    const leads = formerLeads.get(lead) ?? new Set([lead]);
    for (const { text } of find(note))
      if (leads.size < MOST_LEADS) leads.add(text.slice(0, -own.length).replace(NUMBER, ""));
    formerLeads.set(lead, leads);
  }
  for (const step of coming) {
    const { note } = step;
    const { lead, place, own } = partsOf(note);
    const numbers = Array.from(
      { length: place ? 2 * FURTHEST_MOVE + 1 : 0 },
      (_, index) => `${place - FURTHEST_MOVE + index}. `,
    );
    const texts = [...(formerLeads.get(lead) ?? [])].flatMap((former) =>
      ["", ...numbers].map((number) => former + number + own),
    );
    if (texts.some((text) => text !== note.text && erasures.hasTextOf(importedId({ ...note, text }))))
      step.change = "erased";
  }
}

function isComing({ change, note }: Step): boolean {
  return (change === "new" || change === "back") && !note.draft.struck;
}

/** `place` is NaN for a line that is no step. */
function partsOf(note: Identified): { lead: string; place: number; own: string } {
  const front = frontOf(note);
  const lead = front.replace(NUMBER, "");
  return { lead, place: Number.parseInt(front.slice(lead.length), 10), own: note.text.slice(front.length) };
}
