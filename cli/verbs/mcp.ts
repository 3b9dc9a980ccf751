import { serveMcp } from "../mcp/server.ts";
import type { Verb } from "../verb.ts";

export const verb: Verb<{ folder?: string }> = {
  flags: { "--folder <path>": "The folder that the client has open" },
  details: "carryover connect sets it up. It ends with its input.",
  run: async (invocation, _, { folder }) => void (await serveMcp(invocation, folder)),
};
