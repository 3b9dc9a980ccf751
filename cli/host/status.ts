/** What `status` says of the host. */
import { answersWith } from "../clients/trial.ts";
import type { Invocation } from "../invocation.ts";
import { listenerAt, pairedUrls } from "../serve/addresses.ts";
import { askHost, recordedHost } from "./ask.ts";
import { answers } from "./candidate.ts";
import { commandIn, installedItem } from "./login-item.ts";

declare const BUILT_AT: string;

const AT_ADDRESS = {
  ours: "is served",
  none: "is not served, so changes in the app do not reach your agents",
  other:
    "is not served, because its port is taken by another program. Your agents work on, and the app reaches them once you stop that program",
};

interface HostStatus {
  rows: string[][];
  json: object;
  failed: boolean;
}

export async function hostStatus(invocation: Invocation): Promise<HostStatus> {
  const recorded = recordedHost(invocation.home);
  const host = recorded && (await answers(invocation.home, recorded)) ? recorded : undefined;
  const version = host?.build === BUILT_AT ? "" : ", of another version; start it again";
  const addresses = await Promise.all(
    (await pairedUrls(invocation)).map(async (url) => ({ url, listener: await listenerAt(invocation, url) })),
  );
  const loginItem = await itemStatus(invocation);
  // A process that was stopped still takes connections, and keeps its ports.
  const isSilent =
    recorded &&
    !host &&
    (await askHost(invocation.home, "ping", [], 200, recorded).then(
      () => false,
      () => true,
    ));
  const none = isSilent
    ? `${recorded.role} (process ${recorded.pid}) does not answer. Resume it, or end it`
    : "none is running";
  return {
    rows: [
      ["Host", host ? `${host.role} (process ${host.pid})${version}` : none],
      ...addresses.map(({ url, listener }) => [
        "",
        `${url} ${AT_ADDRESS[isSilent && listener === "other" ? "none" : listener]}`,
      ]),
      ["Login item", `${loginItem.state}: ${loginItem.remark}`],
    ],
    json: { host: host ? { pid: host.pid, role: host.role } : null, addresses, loginItem },
    failed: loginItem.state === "broken",
  };
}

async function itemStatus({ home }: Invocation): Promise<{ state: string; remark: string }> {
  const item = installedItem();
  if (!item) return { state: "none", remark: "carryover connect --yes adds it" };
  const [command, ...args] = commandIn(item);
  const fault = command
    ? await answersWith({ command, args: [...args, "--dry-run"] }, {}, /can start/)
    : "it names no command";
  if (fault) return { state: "broken", remark: `${item.file} fails (${fault}). Run carryover connect` };
  return {
    state: "works",
    remark: item.file + (args.at(-1) === home ? "" : `, for another home, ${args.at(-1)}`),
  };
}
