import { authorOf, type Caller, reachFor } from "../../agents/caller.ts";
import { buildContext, type Context, type ContextRequest } from "../../context/context.ts";
import { textOf } from "../../context/frame.ts";
import { startTokens } from "../../context/handoffs/chats.ts";
import { handedIn } from "../../context/handoffs/handed.ts";
import { changedSinceHandoff } from "../../context/handoffs/since.ts";
import { readHandoffs, recordHandoff } from "../../context/handoffs/store.ts";
import { lackingWhen } from "../../context/lacking-when.ts";
import { noteLine } from "../../context/lines.ts";
import type { Where } from "../../context/moments.ts";
import { missingSummaries, summaryPrompt } from "../../context/summary-prompt.ts";
import { blocksInReach, findBlockInReach, unknownBlock, zoomInto } from "../../context/zoom.ts";
import { BUDGET } from "../../language/budget.ts";
import { tokenCounter } from "../../language/tokens.ts";
import { withIdPrefix } from "../../log/state/lookup.ts";
import { mayBeTold } from "../../notes/audience.ts";
import { editNote } from "../../notes/edit.ts";
import { invalid, refusal } from "../../refusal.ts";
import { damageIn } from "../../sync/damage.ts";
import type { Block } from "../../tree/block.ts";
import { blockId, describeBlock } from "../../tree/blocks.ts";
import { discardSummary, summariesOf, writeSummary } from "../../tree/written.ts";
import { checked } from "../call.ts";
import type { Core } from "../core.ts";
import { NOTE_ATTRIBUTES } from "../schemas.ts";
import { viewFor } from "./placed.ts";
import { recordShown, type Told } from "./told.ts";

/** The name under which a hand-off is kept if no agent is named: whoever ran the command may well be one. */
const TERMINAL = "command line";

/** So few that an agent answers them at the end of its work. */
const ASKED_FOR_WHEN = 3;

export interface NextSummary {
  block: string;
  text: string;
  /** How many blocks want one, with this. */
  waiting: number;
}

export async function wake(
  core: Core,
  caller: Caller,
  { focus: query, ...given }: { focus?: string; tokens?: number },
): Promise<Told<{ text: string; tokens: number; omitted: number }>> {
  await core.opened();
  const damage = await damageIn(core.platform.store);
  if (damage) return { text: damage, json: { text: damage, tokens: 0, omitted: 0 } };
  const budget = given.tokens ?? (await startTokens(core.platform.store.local, caller.agent));
  const request = { query, tokens: budget, projectName: caller.checkout?.name };
  const { text, tokens, omitted, handed } = await contextAt(core, await whereOf(core, caller), request);
  await recordHandoff(core.ledger, caller.agent ?? TERMINAL, handed);
  return { text, json: { text, tokens, omitted } };
}

export async function zoom(core: Core, caller: Caller, block: string): Promise<Told<Block[]>> {
  const { view, reach } = await whereOf(core, caller);
  const zoomed = zoomInto(view, reach, bare(block));
  if (!zoomed) throw unknownBlock(block);
  const handed = { project: reach.project, stamp: "", ...handedIn(view, zoomed.lines) };
  await recordHandoff(core.ledger, caller.agent ?? TERMINAL, { kind: "answer", ...handed });
  const [found] = blocksInReach(view, reach, bare(block));
  return {
    text: `In ${zoomed.what}:\n${textOf(zoomed.lines)}`,
    json: found ? found.tree.zoom(found.span).map((part) => describeBlock(view, found.tree, part)) : [],
  };
}

export async function nap(
  core: Core,
  caller: Caller,
  { block, text }: { block?: string; text?: string },
): Promise<Told<{ saved?: string; next: NextSummary | null }>> {
  if ((block === undefined) !== (text === undefined))
    throw invalid("Give both “block” and “text” to save a summary, or neither to get the next block.");
  if (block !== undefined && text !== undefined && (await saveWhen(core, caller, block, text)))
    return { text: `Saved when [${bare(block)}] matters.`, json: { saved: block, next: null } };
  const saved = block === undefined || text === undefined ? undefined : await save(core, caller, block, text);
  const next = await core.unerased(() => nextSummary(core, caller));
  const asked = next
    ? `${next.text}\n\nSave it with nap, giving the block ${next.block} and your line.${next.waiting > 1 ? ` ${next.waiting - 1} more will follow.` : ""}`
    : `No block wants a summary.${await core.unerased(() => askForWhen(core, caller))}`;
  return {
    text: saved ? `Saved the summary of [${block}].\n\n${asked}` : asked,
    json: { saved, next },
  };
}

export async function forget(core: Core, caller: Caller, block: string): Promise<Told<null>> {
  const { result: further } = await core.act(
    (writer) => {
      const { tree, span } = findBlockInReach(writer, reachFor(writer.state, caller), bare(block));
      if (summariesOf(writer.state, tree, span).length === 0)
        throw refusal(
          "NotFound",
          `The block “${block}” has no written summary, so there is nothing to forget.`,
        );
      return discardSummary(writer, tree, span);
    },
    { author: authorOf(caller), texts: [] },
  );
  const more = further > 0 ? `, and ${further} written from it` : "";
  return { text: `Discarded the summary of [${block}]${more}. The notes stay.`, json: null };
}

/** The oldest block that wants a summary, with its notes. */
async function nextSummary(core: Core, caller: Caller): Promise<NextSummary | null> {
  const { view, reach } = await whereOf(core, caller);
  const missing = missingSummaries(view, await contextAt(core, { view, reach }, { tokens: BUDGET.usual }));
  if (missing.length === 0) return null;
  const [{ tree, span }] = missing;
  const { text, handed } = summaryPrompt(view, [missing[0]], await tokenCounter(), { asReply: false });
  await recordHandoff(core.ledger, caller.agent ?? TERMINAL, handed);
  return { block: blockId(view.state, tree, span, { short: true }), text, waiting: missing.length };
}

/** Refuses a summary of notes that have changed since this agent last read them. Gives the block's full id. */
async function save(core: Core, caller: Caller, id: string, text: string): Promise<string> {
  await core.opened();
  const handoffs = (await readHandoffs(core.ledger)).filter(
    ({ agent }) => agent === (caller.agent ?? TERMINAL),
  );
  const { result } = await core.act(
    (writer) => {
      const reach = reachFor(writer.state, caller);
      const { tree, span } = findBlockInReach(writer, reach, bare(id));
      const block = blockId(writer.state, tree, span);
      const given = handoffs.filter(({ project }) => project === reach.project);
      const read =
        given.find(({ blocks }) => blocks.some((handed) => handed.id === block)) ??
        given.find(({ kind }) => kind === "context");
      if (read && changedSinceHandoff(writer, read, tree, span))
        throw invalid(
          `Notes under “${id}” have changed since you read them, so nothing was saved. Call nap again, and summarise what it gives.`,
        );
      writeSummary(writer, tree, span, text);
      return block;
    },
    { author: authorOf(caller), texts: [text] },
  );
  return result;
}

async function askForWhen(core: Core, caller: Caller): Promise<string> {
  const { view, reach } = await whereOf(core, caller);
  const notes = lackingWhen(view, reach, ASKED_FOR_WHEN);
  if (notes.length === 0) return "";
  await recordShown(core, view, caller, reach.project, notes);
  return `\n\nThese notes do not say when they matter:\n${notes.map((entry) => noteLine(view, entry, { brief: true })).join("\n")}
For each, call nap with its id as block, and as text the tasks or symptoms in which it will matter, in the words of someone who has forgotten it.`;
}

/** False if the id is no note's. */
async function saveWhen(core: Core, caller: Caller, id: string, when: string): Promise<boolean> {
  const { view, reach } = await whereOf(core, caller);
  const notes = withIdPrefix(view.state, bare(id)).filter((entry) => mayBeTold(reach, entry, view.now));
  if (
    notes.length !== 1 ||
    blocksInReach(view, reach, bare(id)).some(({ span }) => span.end - span.start > 1)
  )
    return false;
  if (when.trim() === "")
    throw invalid("“text” is empty. Give the tasks or symptoms in which the note will matter.");
  const patch = { when: checked(NOTE_ATTRIBUTES.when, when) };
  await core.act((writer) => editNote(writer, notes[0], patch), { author: authorOf(caller), texts: [when] });
  return true;
}

async function whereOf(core: Core, caller: Caller): Promise<Where> {
  const view = await viewFor(core, caller, (await core.forAgents()).view);
  return { view, reach: reachFor(view.state, caller) };
}

async function contextAt(core: Core, { view, reach }: Where, request: ContextRequest): Promise<Context> {
  await tokenCounter(core.ledger.store.cache);
  return buildContext(view, reach, { ...request, hasTools: true });
}

/** Agents copy an id with its brackets. */
function bare(id: string): string {
  return id.replace(/[[\]\s]/g, "").toLowerCase();
}
