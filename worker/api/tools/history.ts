import { authorOf, type Caller, reachFor } from "../../agents/caller.ts";
import {
  type Asker,
  forgetSummary,
  nextSummary,
  saveSummary,
  toolContext,
  toolZoom,
} from "../../context/for-tools.ts";
import { readHandoffs } from "../../context/handoffs/store.ts";
import { blocksInReach } from "../../context/zoom.ts";
import { isKeyTaken } from "../../log/state/projects.ts";
import { invalid } from "../../refusal.ts";
import { damageIn } from "../../sync/damage.ts";
import type { Block } from "../../tree/block.ts";
import { describeBlock } from "../../tree/blocks.ts";
import type { Core } from "../core.ts";
import type { Told } from "./told.ts";

/** The name under which a hand-off is kept if no agent is named: whoever ran the command may well be one. */
const TERMINAL = "command line";

interface Waking {
  focus?: string;
  tokens?: number;
  characters?: number;
  dryRun?: boolean;
}

export async function wake(
  core: Core,
  caller: Caller,
  { focus: query, tokens, characters, dryRun }: Waking,
): Promise<Told<{ text: string; tokens: number; omitted: number }>> {
  await core.opened();
  // A hook has no other way to tell the agent.
  const damage = await damageIn(core.platform.store);
  if (damage) return { text: damage, json: { text: damage, tokens: 0, omitted: 0 } };
  const asker = await askerOf(core, caller);
  const { project } = asker.reach;
  const projectName =
    project !== null && !isKeyTaken(asker.view.state, project) ? caller.checkout?.name : undefined;
  const context = await toolContext(dryRun ? { ...asker, agent: undefined } : asker, {
    ...{ query, tokens, characters, projectName },
  });
  return { text: context.text, json: context };
}

export async function zoom(core: Core, caller: Caller, block: string): Promise<Told<Block[]>> {
  const asker = await askerOf(core, caller);
  const text = await toolZoom(asker, block);
  const { view, reach } = asker;
  const [found] = blocksInReach(view, reach, block.replace(/[[\]\s]/g, "").toLowerCase());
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
  const saved = block === undefined || text === undefined ? undefined : await save(core, caller, block, text);
  const next = await core.unerased(async () => nextSummary(await askerOf(core, caller)));
  const asked = next
    ? `${next.text}\n\nSave it with nap, giving the block ${next.block} and your line.${next.waiting > 1 ? ` ${next.waiting - 1} more will follow.` : ""}`
    : "No block wants a summary.";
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

async function askerOf(core: Core, caller: Caller): Promise<Asker> {
  const { view } = await core.forAgents();
  return { ledger: core.ledger, view, reach: reachFor(view.state, caller), agent: caller.agent ?? TERMINAL };
}
