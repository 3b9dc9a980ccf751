import { callerOf } from "../caller.ts";
import type { Verb } from "../verb.ts";

export const verb: Verb<{ reason?: string }> = {
  arguments: "<id>",
  flags: { "--reason <text>": "Why it is no longer true" },
  details: "The note stays in the history, and reaches no agent. carryover recall prints ids.",
  run: async (invocation, [id], { reason }) =>
    (await invocation.notebook()).retractTool({ id, reason }, callerOf(invocation)),
};
