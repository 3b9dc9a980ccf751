/** The context for `wake` and `hook`. */
import type { Caller } from "../worker/agents/caller.ts";
import type { Invocation } from "./invocation.ts";

interface Wanted {
  tokens?: number;
  focus?: string;
  /** Of the context and the warning together. */
  characters?: number;
  /** It is not recorded as given to the agent. */
  dryRun?: boolean;
}

interface Given {
  context: { text: string; tokens: number; omitted: number };
  /** That the last sync is old. */
  warning?: string;
}

export async function contextFor(invocation: Invocation, caller: Caller, wanted: Wanted): Promise<Given> {
  const notebook = await invocation.notebook();
  const warning = (await notebook.lastSync())?.warning;
  const { tokens, focus, dryRun } = wanted;
  const characters = wanted.characters && wanted.characters - (warning?.length ?? 0);
  const { json: context } = await notebook.wakeTool({ tokens, focus }, caller, { characters, dryRun });
  return { context, warning };
}
