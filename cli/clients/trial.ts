/** Runs what stands in a client's settings, as the client would, to see whether it still works. */
import { spawn } from "node:child_process";
import { homedir } from "node:os";
import type { Server } from "./clients.ts";

const WAIT = 15_000;
const CONTEXT = /"additional_?context"/i;
const HANDSHAKE = {
  jsonrpc: "2.0",
  id: 1,
  method: "initialize",
  params: { protocolVersion: "2025-06-18", capabilities: {}, clientInfo: { name: "status", version: "1" } },
};

/** What is wrong with it. Undefined if it works. */
export function faultOf(written: Server | string): Promise<string | undefined> {
  if (typeof written !== "string") {
    if (written.args[1] !== "hook") return answersWith(written, HANDSHAKE, /"serverInfo"/);
    return answersWith({ ...written, args: [...written.args, "--dry-run"] }, {}, CONTEXT);
  }
  const line = `${written} --dry-run`;
  const shell =
    process.platform === "win32"
      ? { command: "powershell.exe", args: ["-NoProfile", "-Command", line.replace(/^(?!&)/, "& ")] }
      : { command: "/bin/sh", args: ["-c", line] };
  return answersWith(shell, {}, CONTEXT);
}

/** Runs it from an empty environment, and gives what is wrong. */
export function answersWith(
  { command, args }: Server,
  input: object,
  expected: RegExp,
): Promise<string | undefined> {
  return new Promise((resolve) => {
    const child = spawn(command, args, { cwd: homedir(), env: {} });
    const timer = setTimeout(() => child.kill("SIGKILL"), WAIT);
    const heard = { out: "", err: "" };
    child.stdout.on("data", (text) => {
      heard.out += text;
      if (heard.out.includes("\n")) child.stdin.end();
    });
    child.stderr.on("data", (text) => (heard.err += text));
    child.stdin.on("error", () => {}).write(`${JSON.stringify(input)}\n`);
    child.on("error", () => resolve(`${command} cannot be started`));
    child.on("close", () => {
      clearTimeout(timer);
      const said = /^(?:Error: |carryover: |.*sh: ).*/m.exec(heard.err)?.[0];
      resolve(expected.test(heard.out) ? undefined : (said ?? "it gives no answer"));
    });
  });
}
