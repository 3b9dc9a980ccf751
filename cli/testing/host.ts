import { setTimeout as pause } from "node:timers/promises";
import { recordedHost } from "../host/ask.ts";
import type { Computer } from "./computer.ts";

/** Starts the home's host, which ends with the computer, and has it load its model if there is one. */
export async function warmHost(computer: Computer): Promise<ReturnType<Computer["start"]>> {
  const host = computer.start(["host"]);
  while (recordedHost(computer.home)?.pid !== host.child.pid) {
    if (host.ran.status !== undefined) throw new Error(`The host ended: ${host.ran.err}`);
    await pause(50);
  }
  await computer.ok(["model"]);
  return host;
}
