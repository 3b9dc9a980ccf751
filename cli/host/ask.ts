/** Asks the home's host through its socket. It loads nothing of the core, so that a hook stays quick. */
import { readFileSync, realpathSync } from "node:fs";
import { connect } from "node:net";
import { hostname } from "node:os";
import { join } from "node:path";
import type { Asked, Requests } from "./requests.ts";

/** Set by the build. Later builds sort later. */
declare const BUILT_AT: string;

/** These keep their form for good, so that versions can find each other and share one model. */
const LASTING = ["ping", "embed"];

/** What the host leaves in the home folder. It may have ended since. */
export interface HostRecord {
  /** Of its socket, and never used twice. */
  address: string;
  /** The real path. A copy of the folder has another, and so no host. */
  home: string;
  build: string;
  pid: number;
  /** Who it is, for `status`. */
  role: string;
}

type Input<Name extends keyof Requests> =
  Parameters<Requests[Name]> extends [Asked, ...infer Rest] ? Rest : never;

/** Computers that share a home folder cannot reach each other's sockets, so each has its own host. */
export function recordFile(home: string): string {
  return join(home, "host", `${encodeURIComponent(hostname())}.json`);
}

export function recordedHost(home: string): HostRecord | undefined {
  try {
    const record: HostRecord = JSON.parse(readFileSync(recordFile(home), "utf8"));
    return record.home === realpathSync(home) ? record : undefined;
  } catch {
    return undefined;
  }
}

/**
 * Runs a request of requests.ts there, with input and answer as JSON. Undefined if there is no host, or one of
 * another version. It rejects if the request fails, or takes over `within` milliseconds.
 */
export async function askHost<Name extends keyof Requests>(
  home: string,
  name: Name,
  input: Input<Name>,
  within: number,
  host = recordedHost(home),
): Promise<Awaited<ReturnType<Requests[Name]>> | undefined> {
  if (!host || (host.build !== BUILT_AT && !LASTING.includes(name))) return undefined;
  const heard = await exchange(host.address, JSON.stringify([name, ...input]), within);
  // Without the line's end, the host ended before it had answered.
  if (!heard.endsWith("\n")) return undefined;
  const { answer, failure } = JSON.parse(heard);
  if (failure !== undefined) throw new Error(failure);
  return answer;
}

/** A chat has started: the host warms the model and looks at the remote. */
export async function tellChatStarts(home: string): Promise<void> {
  await askHost(home, "chatStarts", [], 200).catch(() => {});
}

function exchange(address: string, line: string, within: number): Promise<string> {
  return new Promise((resolve, reject) => {
    let heard = "";
    const socket = connect(address).setEncoding("utf8");
    const timer = setTimeout(() => {
      reject(new Error("The host did not answer in time."));
      socket.destroy();
    }, within);
    socket.on("data", (part) => (heard += part)).on("error", () => {});
    socket.on("close", () => {
      clearTimeout(timer);
      resolve(heard);
    });
    socket.write(`${line}\n`);
  });
}
