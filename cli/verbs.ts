import type { Verb } from "./verb.ts";

interface Listed {
  summary: string;
  /** It has the rules of the MCP tools, and so takes `--agent`. */
  forAgents?: boolean;
  /** Only the verb that runs is loaded. */
  load(): Promise<{ verb: Verb }>;
}

export const VERBS: Record<string, Listed> = {
  export: {
    summary: "Print the log, or the notes in another format",
    load: () => import("./verbs/export.ts"),
  },
};
