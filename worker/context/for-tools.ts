/** What `wake`, `zoom`, `nap` and `forget` do for an agent that has tools. Each text is recorded as a hand-off. */

import { BUDGET } from "../language/budget.ts";
import { tokenCounter } from "../language/tokens.ts";
import type { Ledger } from "../log/ledger.ts";
import type { View } from "../log/state/view.ts";
import type { Writer } from "../log/writer.ts";
import type { Reach } from "../notes/audience.ts";
import { refusal } from "../refusal.ts";
import { blockId } from "../tree/blocks.ts";
import { discardSummary, summariesOf, writeSummary } from "../tree/written.ts";
import { buildContext, type Context, type ContextRequest } from "./context.ts";
import { textOf } from "./frame.ts";
import { type Handed, type Handoff, handedIn } from "./handoffs/handed.ts";
import { changedSinceHandoff } from "./handoffs/since.ts";
import { recordHandoff } from "./handoffs/store.ts";
import type { Summarised } from "./lines.ts";
import type { PlacedView } from "./place.ts";
import { missingSummaries, summaryPrompt } from "./summary-prompt.ts";
import { blocksInReach, zoomInto } from "./zoom.ts";

export interface Asker {
  ledger: Ledger;
  view: PlacedView;
  reach: Reach;
  /** Without one, nothing is recorded. */
  agent?: string;
}

export interface ToolRequest extends Partial<Omit<ContextRequest, "instructions" | "hasTools">> {
  /** The most that the client takes, in UTF-16 units or in bytes of UTF-8. */
  size?: { most: number; inBytes: boolean };
}

export async function toolContext(
  asker: Asker,
  { tokens = BUDGET.usual, size, ...request }: ToolRequest = {},
): Promise<Context> {
  const { ledger, view, reach } = asker;
  await tokenCounter(ledger.store.cache);
  for (let budget = tokens; ; ) {
    const context = await buildContext(view, reach, { ...request, tokens: budget, hasTools: true });
    const { length } = size?.inBytes ? new TextEncoder().encode(context.text) : context.text;
    if (size && length > size.most) budget = Math.floor((0.97 * context.tokens * size.most) / length);
    else return record(asker, context.handed).then(() => context);
  }
}

export async function toolZoom(asker: Asker, id: string): Promise<string> {
  const { view, reach } = asker;
  const zoomed = zoomInto(view, reach, bare(id));
  if (!zoomed) throw unknownBlock(id);
  const { project } = reach;
  await record(asker, { kind: "answer", project, stamp: "", ...handedIn(view, zoomed.lines) });
  return `In ${zoomed.what}:\n${textOf(zoomed.lines)}`;
}

/** The oldest block that wants a summary, with its notes. `waiting` counts it too. */
export async function nextSummary(
  asker: Asker,
  { tokens }: Pick<ToolRequest, "tokens"> = {},
): Promise<{ block: string; text: string; waiting: number } | undefined> {
  const { view } = asker;
  const missing = missingSummaries(view, await toolContext({ ...asker, agent: undefined }, { tokens }));
  if (missing.length === 0) return undefined;
  const [{ tree, span }] = missing;
  const { text, handed } = summaryPrompt(view, [missing[0]], await tokenCounter(), { asReply: false });
  await record(asker, handed);
  return { block: blockId(view.state, tree, span, { short: true }), text, waiting: missing.length };
}

/** Refuses a summary of notes that have changed since this agent last read them. Gives the block's full id. */
export function saveSummary(
  writer: Writer,
  { reach, agent }: Pick<Asker, "reach" | "agent">,
  handoffs: readonly Handoff[],
  { block: id, text }: { block: string; text: string },
): string {
  const { tree, span } = findBlockInReach(writer, reach, id);
  const block = blockId(writer.state, tree, span);
  const given = handoffs.filter(
    (handoff) => agent && handoff.agent === agent && handoff.project === reach.project,
  );
  const read =
    given.find(({ blocks }) => blocks.some((handed) => handed.id === block)) ??
    given.find(({ kind }) => kind === "context");
  if (read && changedSinceHandoff(writer, read, tree, span)) {
    throw refusal(
      "InvalidInput",
      `Notes under “${id}” have changed since you read them, so nothing was saved. Call nap again, and summarise what it gives.`,
    );
  }
  writeSummary(writer, tree, span, text);
  return block;
}

/** Gives the count of further summaries that went, since they were written from this one. */
export function forgetSummary(writer: Writer, reach: Reach, id: string): number {
  const { tree, span } = findBlockInReach(writer, reach, id);
  if (summariesOf(writer.state, tree, span).length === 0)
    throw refusal("NotFound", `The block “${id}” has no written summary, so there is nothing to forget.`);
  return discardSummary(writer, tree, span);
}

async function record({ ledger, agent }: Asker, handed: Handed): Promise<void> {
  if (agent !== undefined) await recordHandoff(ledger, agent, handed);
}

function findBlockInReach(view: Omit<View, "day">, reach: Reach, id: string): Summarised {
  const [found, rival] = blocksInReach(view, reach, bare(id));
  if (rival)
    throw refusal("InvalidInput", `Several blocks have an id that starts with “${id}”. Give more of it.`);
  if (!found) throw unknownBlock(id);
  return found;
}

function unknownBlock(id: string): Error {
  return refusal("NotFound", `No block has the id “${id}”. Take one from HISTORY in what wake gives.`);
}

/** Agents copy an id with its brackets. */
export function bare(id: string): string {
  return id.replace(/[[\]\s]/g, "").toLowerCase();
}
