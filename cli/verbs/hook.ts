import type { Answer } from "../../worker/api/tools/giving.ts";
import type { Moment } from "../../worker/api/tools/moment.ts";
import { workingFolder } from "../caller.ts";
import { envelope, foldersIn, hookInput, hostOf, momentIn } from "../clients/hook.ts";
import { namedClients } from "../clients/names.ts";
import { callersAbout } from "../clients/window.ts";
import { askHost, tellChatStarts } from "../host/ask.ts";
import type { Invocation } from "../invocation.ts";
import { print } from "../terminal.ts";
import type { Verb } from "../verb.ts";

/** In milliseconds. The host may wait for its model. A client would report a hook that takes ten seconds. */
const [HOST_WITHIN, GIVE_UP_AFTER] = [2500, 8000];

export const verb: Verb<{ dryRun?: boolean }> = {
  arguments: "<client>",
  flags: { "--dry-run": "Do not record that the client was given it" },
  details:
    "carryover connect sets it up. It goes by the event in its input, and without one takes it for a chat's start.\nIt always exits with 0, and never waits for the network.",
  async run(invocation, names, { dryRun }) {
    setTimeout(() => process.exit(0), GIVE_UP_AFTER).unref();
    const [named] = namedClients(names);
    const input = await hookInput();
    const client = hostOf(named, input);
    const isBorrowed = named === "claude-code" && client !== named;
    if (isBorrowed && (await import("../clients/installed.ts")).hasHook(client, invocation))
      return void print("{}");
    const moment = momentIn(client, input);
    if (!moment) return undefined;
    const { files, ...rest } = moment;
    const folders = foldersIn(input) ?? [workingFolder()];
    const callers = callersAbout({ ...invocation, agent: client }, folders, files, rest.kind === "file");
    if (callers.length > 0)
      await answer(invocation, { ...rest, callers }, dryRun, (kind, text) =>
        print(envelope(named === "claude-code" && client === "cursor" ? named : client, input, kind, text)),
      );
    return undefined;
  },
};

/** By the host if it answers in time, else here and by words. */
async function answer(
  invocation: Invocation,
  moment: Moment,
  dryRun: boolean | undefined,
  give: (kind: Moment["kind"], text: string) => void,
): Promise<void> {
  const { home } = invocation;
  const ask = (name: "atMoment" | "printed", input: unknown): Promise<unknown> =>
    askHost(home, "call", [name, input], HOST_WITHIN).catch(() => {});
  const hosted = (await ask("atMoment", moment)) as Answer | undefined;
  const { text, receipt } =
    hosted ?? (await (await invocation.notebook()).atMoment({ ...moment, byWords: true }));
  if (text) give(moment.kind, text);
  if (dryRun) return;
  if (receipt) await (hosted ? ask("printed", receipt) : (await invocation.notebook()).printed(receipt));
  if (hosted && moment.kind === "start") await tellChatStarts(home);
}
