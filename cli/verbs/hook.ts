import type { ClientId } from "../../worker/agents/connecting.ts";
import { callerOf } from "../caller.ts";
import { envelope, foldersIn, hookInput, hostOf, MOST_CHARACTERS } from "../clients/hook.ts";
import { namedClients } from "../clients/names.ts";
import { contextFor } from "../context.ts";
import { tellChatStarts } from "../host/ask.ts";
import type { Invocation } from "../invocation.ts";
import { print } from "../terminal.ts";
import type { Verb } from "../verb.ts";

const BETWEEN = "\n\n";

export const verb: Verb<{ dryRun?: boolean }> = {
  arguments: "<client>",
  flags: { "--dry-run": "Do not record that the client was given it" },
  details: "carryover connect sets it up. It always exits with 0, and never waits for the network.",
  async run(invocation, names, { dryRun }) {
    const [client] = namedClients(names);
    const [input] = await Promise.all([hookInput(), invocation.platform()]);
    const host = hostOf(client, input);
    if (host !== client && (await hasOwnHook(host, invocation))) return void print("{}");
    const caller = callerOf({ ...invocation, agent: host }, foldersIn(input));
    const characters = MOST_CHARACTERS - BETWEEN.length;
    const { context, warning } = await contextFor(invocation, caller, { characters, dryRun });
    print(envelope(client, warning ? context.text + BETWEEN + warning : context.text));
    if (!dryRun) await tellChatStarts(invocation.home);
    return undefined;
  },
};

async function hasOwnHook(host: ClientId, invocation: Invocation): Promise<boolean> {
  return (await import("../clients/installed.ts")).hasHook(host, invocation);
}
