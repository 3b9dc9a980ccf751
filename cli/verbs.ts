import type { Verb } from "./verb.ts";

interface Listed {
  summary: string;
  /** It has the rules of the MCP tools, and so takes `--agent`. */
  forAgents?: boolean;
  /** Only the verb that runs is loaded. */
  load(): Promise<{ verb: Verb }>;
}

const forAgents = true;

export const VERBS: Record<string, Listed> = {
  connect: { summary: "Set up your agents to use this memory", load: () => import("./verbs/connect.ts") },
  disconnect: {
    summary: "Take that out of their settings again",
    load: () => import("./verbs/disconnect.ts"),
  },
  status: { summary: "Say what is where, and what is connected", load: () => import("./verbs/status.ts") },
  wake: { summary: "Print the context for this project", forAgents, load: () => import("./verbs/wake.ts") },
  note: { summary: "Save a note, and list the nearest", forAgents, load: () => import("./verbs/note.ts") },
  recall: { summary: "Search the notes", forAgents, load: () => import("./verbs/recall.ts") },
  nap: { summary: "Ask for a summary, or save one", forAgents, load: () => import("./verbs/nap.ts") },
  zoom: { summary: "Open a block of the history", forAgents, load: () => import("./verbs/zoom.ts") },
  forget: {
    summary: "Discard a block's written summary",
    forAgents,
    load: () => import("./verbs/forget.ts"),
  },
  retract: { summary: "Mark a note as no longer true", forAgents, load: () => import("./verbs/retract.ts") },
  erase: { summary: "Remove a note's text for good", load: () => import("./verbs/erase.ts") },
  reply: { summary: "Apply a chat's reply block", forAgents, load: () => import("./verbs/reply.ts") },
  import: { summary: "Bring in memory files and exports", load: () => import("./verbs/import.ts") },
  export: {
    summary: "Print the log, or the notes in another format",
    load: () => import("./verbs/export.ts"),
  },
  link: { summary: "Join this repository to an existing project", load: () => import("./verbs/link.ts") },
  sync: { summary: "Sync with a folder or a server", load: () => import("./verbs/sync.ts") },
  model: { summary: "Get the model for search by meaning", load: () => import("./verbs/model.ts") },
  host: { summary: "Keep the app and your agents in touch", load: () => import("./verbs/host.ts") },
  mcp: { summary: "Serve the MCP tools on stdio", forAgents, load: () => import("./verbs/mcp.ts") },
  hook: { summary: "Print the context as a client's hook", forAgents, load: () => import("./verbs/hook.ts") },
};
