import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";

interface Launch {
  command: string;
  args: string[];
  cwd?: string;
  env: Record<string, string>;
}

/** The official client, on the current revision of the protocol unless `legacy`, with the server as its child. */
export async function mcpClient(launch: Launch, { name = "test-agent", legacy = false } = {}) {
  const client = new Client(
    { name, version: "1" },
    { versionNegotiation: { mode: legacy ? "legacy" : "auto" } },
  );
  await client.connect(new StdioClientTransport(launch));
  return client;
}

/** The tool's text, after "Error: " if it failed. */
export async function callTool(client: Pick<Client, "callTool">, name: string, input = {}): Promise<string> {
  const { content, isError } = await client.callTool({ name, arguments: input });
  return (isError ? "Error: " : "") + content.map((part) => (part.type === "text" ? part.text : "")).join();
}
