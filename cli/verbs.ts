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

/** In the order of `--help`. Each is the file of that name in verbs/. */
const TABLE: [name: string, summary: string, takes: Listed["takes"]][] = [
  ["connect", "Set up your agents to use this memory", PLAIN],
  ["disconnect", "Take that out of their settings again", PLAIN],
  ["status", "Say what is where, and what is connected", IN_PROJECT],
  ["wake", "Print the context for this project", AS_TOOL],
  ["note", "Save a note, and list the nearest", WITH_NOTES],
  ["recall", "Search the notes", WITH_NOTES],
  ["nap", "Ask for a summary, or save one", AS_TOOL],
  ["zoom", "Open a block of the history", AS_TOOL],
  ["forget", "Discard a block's written summary", AS_TOOL],
  ["retract", "Mark a note as no longer true", AS_TOOL],
  ["erase", "Remove a note's text for good", PLAIN],
  ["reply", "Apply a chat's reply block", AS_TOOL],
  ["import", "Bring in memory files and exports", IN_PROJECT],
  ["export", "Print the log, or the notes in another format", [...IN_PROJECT, "includePrivate"]],
  ["check", "List the notes or lines that the code has outgrown", PLAIN],
  ["share", "Move notes into the repository, for the team", PLAIN],
  ["link", "Join this repository to an existing project", PLAIN],
  ["sync", "Sync with a folder or a server", PLAIN],
  ["repair", "Mend a damaged log", PLAIN],
  ["model", "Get the model for search by meaning", PLAIN],
  ["host", "Keep the app and your agents in touch", []],
  ["mcp", "Serve the MCP tools on stdio", ["project", "agent"]],
  ["hook", "Answer a client's hook with the notes that matter", ["project"]],
];

const FILES = import.meta.glob<{ verb: Verb }>(["./verbs/*.ts", "!**/*.test.ts"]);

export const VERBS: Record<string, Listed> = Object.fromEntries(
  TABLE.map(([name, summary, takes]) => [name, { summary, takes, load: FILES[`./verbs/${name}.ts`] }]),
);
