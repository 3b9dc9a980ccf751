import type { CommonFlags } from "./invocation.ts";
import type { Verb } from "./verb.ts";

interface Listed {
  summary: string;
  /** The common flags that it acts on, beside `--home`. It refuses the others. */
  takes: (keyof CommonFlags)[];
  /** Only the verb that runs is loaded. */
  load(): Promise<{ verb: Verb }>;
}

const PLAIN: Listed["takes"] = ["json"];
const IN_PROJECT: Listed["takes"] = ["json", "project"];
const AS_TOOL: Listed["takes"] = [...IN_PROJECT, "agent"];
const WITH_NOTES: Listed["takes"] = [...AS_TOOL, "includePrivate"];

export const VERBS: Record<string, Listed> = {
  connect: {
    summary: "Set up your agents to use this memory",
    takes: PLAIN,
    load: () => import("./verbs/connect.ts"),
  },
  disconnect: {
    summary: "Take that out of their settings again",
    takes: PLAIN,
    load: () => import("./verbs/disconnect.ts"),
  },
  status: {
    summary: "Say what is where, and what is connected",
    takes: IN_PROJECT,
    load: () => import("./verbs/status.ts"),
  },
  wake: {
    summary: "Print the context for this project",
    takes: AS_TOOL,
    load: () => import("./verbs/wake.ts"),
  },
  note: {
    summary: "Save a note, and list the nearest",
    takes: WITH_NOTES,
    load: () => import("./verbs/note.ts"),
  },
  recall: { summary: "Search the notes", takes: WITH_NOTES, load: () => import("./verbs/recall.ts") },
  nap: { summary: "Ask for a summary, or save one", takes: AS_TOOL, load: () => import("./verbs/nap.ts") },
  zoom: { summary: "Open a block of the history", takes: AS_TOOL, load: () => import("./verbs/zoom.ts") },
  forget: {
    summary: "Discard a block's written summary",
    takes: AS_TOOL,
    load: () => import("./verbs/forget.ts"),
  },
  retract: {
    summary: "Mark a note as no longer true",
    takes: AS_TOOL,
    load: () => import("./verbs/retract.ts"),
  },
  erase: { summary: "Remove a note's text for good", takes: PLAIN, load: () => import("./verbs/erase.ts") },
  reply: { summary: "Apply a chat's reply block", takes: AS_TOOL, load: () => import("./verbs/reply.ts") },
  import: {
    summary: "Bring in memory files and exports",
    takes: IN_PROJECT,
    load: () => import("./verbs/import.ts"),
  },
  export: {
    summary: "Print the log, or the notes in another format",
    takes: [...IN_PROJECT, "includePrivate"],
    load: () => import("./verbs/export.ts"),
  },
  check: {
    summary: "List the notes or lines that the code has outgrown",
    takes: PLAIN,
    load: () => import("./verbs/check.ts"),
  },
  share: {
    summary: "Move notes into the repository, for the team",
    takes: PLAIN,
    load: () => import("./verbs/share.ts"),
  },
  link: {
    summary: "Join this repository to an existing project",
    takes: PLAIN,
    load: () => import("./verbs/link.ts"),
  },
  sync: { summary: "Sync with a folder or a server", takes: PLAIN, load: () => import("./verbs/sync.ts") },
  repair: { summary: "Mend a damaged log", takes: PLAIN, load: () => import("./verbs/repair.ts") },
  model: {
    summary: "Get the model for search by meaning",
    takes: PLAIN,
    load: () => import("./verbs/model.ts"),
  },
  host: {
    summary: "Keep the app and your agents in touch",
    takes: [],
    load: () => import("./verbs/host.ts"),
  },
  mcp: {
    summary: "Serve the MCP tools on stdio",
    takes: ["project", "agent"],
    load: () => import("./verbs/mcp.ts"),
  },
  hook: {
    summary: "Answer a client's hook with the notes that matter",
    takes: ["project"],
    load: () => import("./verbs/hook.ts"),
  },
};
