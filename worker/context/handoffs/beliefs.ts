/** What a chat takes for true, if it was given the last copied context and the changes and answers copied since. */

import type { Entry } from "../../log/state/entry.ts";
import type { State } from "../../log/state/state.ts";
import { blocksWithId } from "../../tree/blocks.ts";
import { isIn } from "../../tree/tree.ts";
import type { Summarised } from "../lines.ts";
import { EXCERPTED, type HandedBlock, type Handoff } from "./handed.ts";

/** A block as it was handed out at the time `written`. */
export type Summary = HandedBlock & Summarised & { written: number };

export interface Belief {
  /** The chat has it on a line of its own, with its id. */
  byId: boolean;
  /** The ids of the summaries that quote it. */
  under: string[];
  /** Its `labelsOf` at the time. Release 1 did not record them. */
  labels?: string;
}

export interface Beliefs {
  since: Handoff;
  lastCopied: string;
  notes: Map<Entry, Belief>;
  /** Those that were not withdrawn. */
  summaries: Summary[];
  /** The context's blocks, withdrawn or not. */
  covered: Summary[];
  /** The ids that it was told to disregard, and not given again. */
  disregarded: Set<string>;
}

export function beliefsOf(
  state: State,
  all: readonly Handoff[],
  project: string | null,
): Beliefs | undefined {
  const copies = all.filter((copy) => copy.project === project && !copy.agent && !copy.hiddenHash);
  const index = copies.findIndex(({ kind }) => kind === "context");
  // Changes go by id.
  if (index < 0 || copies[index].bare) return undefined;
  const since = copies[index];
  const told = [...copies.slice(0, index).filter(({ kind }) => kind === "changes"), since];
  // An answer goes to the chat that asked, which its stamp names.
  const isElsewhere = ({ stamp }: Handoff): boolean =>
    !told.some((copy) => copy.stamp === stamp) &&
    all.some((one) => one.stamp === stamp && one.kind !== "answer");
  const given = copies
    .slice(0, index + 1)
    .filter((copy) => told.includes(copy) || (copy.kind === "answer" && !isElsewhere(copy)));

  const notes = new Map<Entry, Belief>();
  const summaries = new Map<string, Summary>();
  const disregarded = new Set<string>();
  for (const copy of given.reverse()) {
    const withdrawn = new Set(copy.withdrawn);
    for (const id of withdrawn) if (!summaries.delete(id)) disregarded.add(id);
    for (const [entry, belief] of notes) {
      belief.under = belief.under.filter((id) => !withdrawn.has(id));
      if (withdrawn.has(entry.id) || (!belief.byId && belief.under.length === 0)) notes.delete(entry);
    }
    const blocks = summariesIn(state, copy);
    for (const block of blocks) summaries.set(block.id, block);
    for (const [at, id] of copy.notes.entries()) {
      const [entry, shown] = [state.get(id), copy.shown?.[at]];
      if (!entry) continue;
      // Release 1 did not record whether a note in a summary's range had a line of its own.
      const isExcerpt = shown?.startsWith(EXCERPTED) ?? true;
      const holds = ({ tree, span }: Summary): boolean => isIn(span, tree.notes.positionOf(entry));
      const under = isExcerpt ? blocks.filter(holds).map((block) => block.id) : [];
      const before = notes.get(entry);
      notes.set(entry, {
        byId: under.length === 0 || before?.byId === true,
        under: [...(before?.under ?? []), ...under],
        labels: shown?.replace(EXCERPTED, ""),
      });
      disregarded.delete(id);
    }
  }
  const covered = summariesIn(state, since);
  return { since, lastCopied: told[0].at, notes, summaries: [...summaries.values()], covered, disregarded };
}

/** A hand-off's blocks, where they now lie. */
export function summariesIn(state: State, { blocks = [], written = 0 }: Partial<Handoff>): Summary[] {
  return blocks.flatMap((block) => {
    const [found] = blocksWithId(state, block.id);
    return found ? [{ ...block, ...found, written }] : [];
  });
}
