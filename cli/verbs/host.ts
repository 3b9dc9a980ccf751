import { existsSync } from "node:fs";
import { setTimeout as pause } from "node:timers/promises";
import { Candidate } from "../host/candidate.ts";
import { installedItem, restoreProxies } from "../host/login-item.ts";
import { servedLink } from "../serve/addresses.ts";
import type { Verb } from "../verb.ts";

/** In milliseconds. */
const LOOK_EVERY = 2000;

export const verb: Verb<{ dryRun?: boolean }> = {
  flags: { "--dry-run": "Only say that it can start" },
  details:
    "The login item that carryover connect adds runs this. It prints nothing, and ends when that item is taken out.",
  async run(invocation, _, { dryRun }) {
    if (dryRun) return { text: "The host can start.", json: true };
    const file = installedItem()?.file;
    await restoreProxies(invocation);
    await servedLink(invocation);
    const candidate = new Candidate(invocation, "the login item");
    await candidate.look();
    while (!file || existsSync(file)) await pause(LOOK_EVERY);
    return void (await candidate.withdraw());
  },
};
