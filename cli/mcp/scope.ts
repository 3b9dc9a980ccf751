/** Who the client is, and which folder it has open. */
import { existsSync } from "node:fs";
import { isAbsolute } from "node:path";
import { fileURLToPath } from "node:url";
import { CLIENT_INFO_META_KEY, type Server, type ServerContext } from "@modelcontextprotocol/server";

/** In milliseconds. */
const WAIT_FOR_ROOTS = 3000;
/** What the known clients call themselves. */
const OWN_NAMES: [RegExp, string][] = [
  [/^claude-ai$/, "claude-desktop"],
  [/^codex/, "codex"],
  [/^(?:github-)?copilot/, "copilot"],
  [/^cursor/, "cursor"],
  [/^gemini-cli/, "gemini"],
  [/^Visual Studio Code/, "vscode"],
];

export function clientName(server: Server, { mcpReq }: ServerContext): string {
  const envelope = mcpReq.envelope as Record<string, { name?: string } | undefined> | undefined;
  const name = (envelope?.[CLIENT_INFO_META_KEY] ?? server.getClientVersion())?.name ?? "";
  const plain = name.replace(/[\s\p{C}]+/gu, " ").trim();
  return (
    OWN_NAMES.find(([pattern]) => pattern.test(plain))?.[1] ?? ([...plain].slice(0, 40).join("") || "mcp")
  );
}

/** Those that the client names, in any way. */
export async function clientFolders(server: Server, flag: string | undefined): Promise<string[]> {
  return [...(await rootsOf(server)), flag, process.env.CLAUDE_PROJECT_DIR].filter(isFolder);
}

/** Cursor does not always fill in its variable. */
export function isFolder(path: unknown): path is string {
  return typeof path === "string" && isAbsolute(path) && existsSync(path);
}

async function rootsOf(server: Server): Promise<string[]> {
  if (!server.getClientCapabilities()?.roots) return [];
  try {
    const { roots } = await server.listRoots(undefined, { timeout: WAIT_FOR_ROOTS });
    return roots.map(({ uri }) => fileURLToPath(uri));
  } catch {
    // The current revision of the protocol has no such request.
    return [];
  }
}
