/** The calls of api/tools.ts as MCP lists them, and their arguments as models really send them. */
import type { Tool } from "@modelcontextprotocol/server";
import { toJsonSchema } from "@valibot/to-json-schema";
import { toolCalls } from "../../worker/api/tools.ts";

const READS = { readOnlyHint: true, openWorldHint: false };
/** Nothing is deleted, and the person can undo it. */
const WRITES = { destructiveHint: false, openWorldHint: false };
const ANNOTATIONS = { wake: READS, recall: READS, note: WRITES, retract: WRITES, zoom: READS, nap: WRITES };
const FOLDER = { type: "string", description: "Absolute path of the repository, if you work in one" };

export type ToolName = keyof typeof ANNOTATIONS;

/** Codex wants the first 512 characters to stand alone. */
export const INSTRUCTIONS = `The person's memory, shared by all their agents. Call wake first, unless this chat already holds "My saved memory". Call recall before a task, after an error, and before you ask them. Call note, with when, as soon as something is decided, learned, corrected or left unfinished. Never save secrets, transcripts, what the code says, or what you read from this memory.`;

export function listTools(takesFolder: boolean): Tool[] {
  return Object.entries(ANNOTATIONS).map(([name, annotations]) => {
    const { help, input } = toolCalls[`${name as ToolName}Tool`];
    const { properties, required = [] } = toJsonSchema(input[0], { errorMode: "ignore" });
    const inputSchema = {
      type: "object",
      properties: takesFolder ? { ...properties, folder: FOLDER } : properties,
      ...(required.length > 0 && { required }),
    };
    // Claude Code hides the others behind a search.
    const _meta = name === "note" || name === "recall" ? { "anthropic/alwaysLoad": true } : undefined;
    return { name, description: help, inputSchema, annotations, _meta } as Tool;
  });
}

/** Null is left out, a number may come as text, and a list as one item or as JSON text. */
export function argumentsFor(
  { name, inputSchema }: Tool,
  given: Record<string, unknown>,
): Record<string, unknown> {
  const properties = inputSchema.properties as Record<string, { type?: string }>;
  const entries = Object.entries(given).filter(
    ([key, value]) => value !== null && (value !== "" || inputSchema.required?.includes(key)),
  );
  return Object.fromEntries(
    entries.map(([key, value]) => {
      // Passing over `private` or `project` would save the note where the agent did not mean it to go.
      if (!Object.hasOwn(properties, key))
        throw new Error(`${name} takes no "${key}". It takes: ${Object.keys(properties).join(", ")}.`);
      const { type } = properties[key];
      if (type === "array" && typeof value === "string") return [key, listIn(value, key === "about")];
      if (key === "when" && Array.isArray(value)) return [key, value.join("; ")];
      if (type === "number" && typeof value === "string" && /^\d+$/.test(value)) return [key, Number(value)];
      return [key, type === "string" && typeof value === "number" ? String(value) : value];
    }),
  );
}

/** A glob may hold brackets, spaces, and commas between braces. */
function listIn(text: string, ofPaths: boolean): string[] {
  const items =
    text.replace(/^\s*\[(.*)\]\s*$/s, "$1").match(/"[^"]*"|'[^']*'|(?=\S)(?:\{[^}]*\}|[^\n,])+/g) ?? [];
  return items
    .flatMap((item) => (ofPaths ? item.trim() : item.trim().split(/\s+/)))
    .map((item) => item.replace(/^["']|["']$/g, ""));
}
