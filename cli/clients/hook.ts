/** What a client tells its hook at the start of a chat, and what it wants back. */
import type { ClientId } from "../../worker/agents/connecting.ts";
import { jsonOf, printable } from "../terminal.ts";

/** Claude Code and Codex cut what is longer. */
export const MOST_CHARACTERS = 10_000;
/** In milliseconds. A client writes its input as it starts the hook, or never. */
const WAIT_FOR_INPUT = 400;

type HookInput = Record<string, unknown>;

/** Never waits for the end of stdin, which some clients leave open. */
export function hookInput(): Promise<HookInput> {
  const { stdin } = process;
  if (stdin.isTTY) return Promise.resolve({});
  return new Promise((resolve) => {
    let text = "";
    const finish = (input: unknown): void => {
      clearTimeout(timer);
      stdin.destroy();
      resolve(Object(input));
    };
    // One more turn, so that input which came while the notebook loaded is read first.
    const timer = setTimeout(() => setImmediate(finish), WAIT_FOR_INPUT);
    stdin.setEncoding("utf8").on("end", finish).on("error", finish);
    stdin.on("data", (part) => {
      text += part;
      try {
        finish(JSON.parse(text.trim()));
      } catch {
        // More is to come.
      }
    });
  });
}

/** Undefined if the client names none. */
export function foldersIn({ workspace_roots: roots, cwd }: HookInput): string[] | undefined {
  const named = (Array.isArray(roots) ? roots : [cwd]).filter((folder) => typeof folder === "string");
  // On Windows, Cursor writes /c:/work.
  return named.length > 0 ? named.map((folder) => folder.replace(/^\/(?=[a-z]:)/i, "")) : undefined;
}

/** Cursor and VS Code run Claude Code's hooks beside their own. */
export function hostOf(client: ClientId, input: HookInput): ClientId {
  if (client !== "claude-code") return client;
  return "cursor_version" in input ? "cursor" : input.source === "new" ? "vscode" : client;
}

export function envelope(client: ClientId, context: string): string {
  const text = printable(context);
  if (client === "cursor") return jsonOf({ additional_context: text });
  return jsonOf({ hookSpecificOutput: { hookEventName: "SessionStart", additionalContext: text } });
}
