import { callerOf } from "../caller.ts";
import type { Verb } from "../verb.ts";

export const verb: Verb = {
  arguments: "<block>",
  details: "A block's id stands before its summary, under HISTORY in carryover wake.",
  run: async (invocation, [block]) => (await invocation.notebook()).zoomTool({ block }, callerOf(invocation)),
};
