import { authorOf, type Caller, reachFor } from "../../agents/caller.ts";
import {
  type Asker,
  bare,
  forgetSummary,
  nextSummary,
  saveSummary,
  toolContext,
  toolZoom,
} from "../../context/for-tools.ts";
import { startTokens } from "../../context/handoffs/chats.ts";
import { readHandoffs } from "../../context/handoffs/store.ts";
import { lackingWhen } from "../../context/lacking-when.ts";
import { noteLine } from "../../context/lines.ts";
import { blocksInReach } from "../../context/zoom.ts";
import { withIdPrefix } from "../../log/state/lookup.ts";
import { mayBeTold } from "../../notes/audience.ts";
import { editNote } from "../../notes/edit.ts";
import { invalid } from "../../refusal.ts";
import { damageIn } from "../../sync/damage.ts";
import type { Block } from "../../tree/block.ts";
import { describeBlock } from "../../tree/blocks.ts";
import { checked } from "../call.ts";
import type { Core } from "../core.ts";
import { NOTE_ATTRIBUTES } from "../schemas.ts";
import { viewFor } from "./placed.ts";
import { recordShown, type Told } from "./told.ts";

/** The name under which a hand-off is kept if no agent is named: whoever ran the command may well be one. */
const TERMINAL = "command line";

/** So few that an agent answers them at the end of its work. */
const ASKED_FOR_WHEN = 3;

export async function wake(
  core: Core,
  caller: Caller,
  { focus: query, ...given }: { focus?: string; tokens?: number },
): Promise<Told<{ text: string; tokens: number; omitted: number }>> {
  await core.opened();
  const damage = await damageIn(core.platform.store);
  if (damage) return { text: damage, json: { text: damage, tokens: 0, omitted: 0 } };
  const tokens = given.tokens ?? (await startTokens(core.platform.store.local, caller.agent));
  const context = await toolContext(await askerOf(core, caller), {
    query,
    tokens,
    projectName: caller.checkout?.name,
  });
  return {
    text: context.text,
    json: { text: context.text, tokens: context.tokens, omitted: context.omitted },
  };
}

export async function zoom(core: Core, caller: Caller, block: string): Promise<Told<Block[]>> {
  const asker = await askerOf(core, caller);
  const text = await toolZoom(asker, block);
  const { view, reach } = asker;
  const [found] = blocksInReach(view, reach, bare(block));
  return {
    text,
    json: found ? found.tree.zoom(found.span).map((part) => describeBlock(view, found.tree, part)) : [],
  };
}

export async function nap(
  core: Core,
  caller: Caller,
  { block, text }: { block?: string; text?: string },
): Promise<Told<{ saved?: string; next: Awaited<ReturnType<typeof nextSummary>> | null }>> {
  if ((block === undefined) !== (text === undefined))
    throw invalid("Give both “block” and “text” to save a summary, or neither to get the next block.");
  if (block !== undefined && text !== undefined && (await saveWhen(core, caller, block, text)))
    return { text: `Saved when [${bare(block)}] matters.`, json: { saved: block, next: null } };
  const saved = block === undefined || text === undefined ? undefined : await save(core, caller, block, text);
  const next = await core.unerased(async () => nextSummary(await askerOf(core, caller)));
  const asked = next
    ? `${next.text}\n\nSave it with nap, giving the block ${next.block} and your line.${next.waiting > 1 ? ` ${next.waiting - 1} more will follow.` : ""}`
    : `No block wants a summary.${await core.unerased(() => askForWhen(core, caller))}`;
  return {
    text: saved ? `Saved the summary of [${block}].\n\n${asked}` : asked,
    json: { saved, next: next ?? null },
  };
}

export async function forget(core: Core, caller: Caller, block: string): Promise<Told<null>> {
  const { result: further } = await core.act(
    (writer) => forgetSummary(writer, reachFor(writer.state, caller), block),
    {
      author: authorOf(caller),
      texts: [],
    },
  );
  const more = further > 0 ? `, and ${further} written from it` : "";
  return { text: `Discarded the summary of [${block}]${more}. The notes stay.`, json: null };
}

async function save(core: Core, caller: Caller, block: string, text: string): Promise<string> {
  await core.opened();
  const handoffs = await readHandoffs(core.ledger);
  const agent = caller.agent ?? TERMINAL;
  const { result } = await core.act(
    (writer) =>
      saveSummary(writer, { reach: reachFor(writer.state, caller), agent }, handoffs, { block, text }),
    { author: authorOf(caller), texts: [text] },
  );
  return result;
}

async function askForWhen(core: Core, caller: Caller): Promise<string> {
  const { view, reach } = await askerOf(core, caller);
  const notes = lackingWhen(view, reach, ASKED_FOR_WHEN);
  if (notes.length === 0) return "";
  await recordShown(core, view, caller, reach.project, notes);
  return `\n\nThese notes do not say when they matter:\n${notes.map((entry) => noteLine(view, entry, { brief: true })).join("\n")}
For each, call nap with its id as block, and as text the tasks or symptoms in which it will matter, in the words of someone who has forgotten it.`;
}

/** False if the id is no note's. */
async function saveWhen(core: Core, caller: Caller, id: string, when: string): Promise<boolean> {
  const { view, reach } = await askerOf(core, caller);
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

async function askerOf(core: Core, caller: Caller): Promise<Asker> {
  const view = await viewFor(core, caller, (await core.forAgents()).view);
  return { ledger: core.ledger, view, reach: reachFor(view.state, caller), agent: caller.agent ?? TERMINAL };
}
