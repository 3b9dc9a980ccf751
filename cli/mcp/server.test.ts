import { existsSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { Client as OldClient } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { ListRootsRequestSchema } from "@modelcontextprotocol/sdk/types.js";
import { countTokens } from "gpt-tokenizer/encoding/o200k_base";
import { expect, onTestFinished, test } from "vitest";
import { Computer } from "../testing/computer.ts";
import { callTool, mcpClient } from "../testing/mcp.ts";

function setUp() {
  const computer = new Computer();
  onTestFinished(() => computer.remove());
  const launch = (cwd = computer.user, env = {}) => ({
    command: process.execPath,
    args: [computer.script, "mcp"],
    cwd,
    env: { ...computer.env, ...env },
  });
  return { computer, launch };
}

function closing(client) {
  onTestFinished(() => client.close());
  return client;
}

test("a current client gets six small tools, and sees what other processes write", async () => {
  const { computer, launch } = setUp();
  const cwd = computer.repository("shop");
  const client = closing(await mcpClient(launch(cwd)));
  expect(client.getNegotiatedProtocolVersion()).toBe("2026-07-28");
  const { tools } = await client.listTools();
  const inputs = tools.map(({ name, inputSchema }) => `${name}: ${Object.keys(inputSchema.properties)}`);
  expect(inputs).toEqual([
    "wake: focus,tokens",
    "recall: query,limit",
    "note: text,shelf,kind,basis,until,replaces,source,when,about,team",
    "retract: id,reason",
    "zoom: block",
    "nap: block,text",
  ]);
  expect(JSON.stringify(tools)).not.toMatch(/\$ref|\$schema|anyOf|oneOf|allOf/);

  const [, id] = /\[(\w+)\]/.exec(await callTool(client, "note", { text: "We use React", until: null }));
  await computer.ok(["note", "We use Svelte", "--replaces", id], { cwd });
  expect(await callTool(client, "recall", { query: "use", limit: "5" })).toMatch(
    /^\[\w+\] .*We use Svelte[^\n]*$/,
  );
  for (const spelled of [(ids) => ids[0], JSON.stringify, (ids) => ids]) {
    const { id } = await computer.json(["note", "The port is 80"], { cwd });
    expect(await callTool(client, "note", { text: "It moved", replaces: spelled([id]) })).toContain(
      "It replaces",
    );
  }
  expect(await callTool(client, "note", { text: "Mine", private: true })).toMatch(
    /^Error: note takes no "private"/,
  );
  expect(await callTool(client, "note")).toMatch(/^Error: “text” is missing/);
  expect(await callTool(client, "erase", { id })).toMatch(/^Error: There is no tool/);
  const folder = computer.repository("other");
  expect(await callTool(client, "wake", { folder })).toMatch(/^Error: .*cannot reach another/);
  expect(await computer.ok(["export"])).toMatch(/by=test-agent chat=\w{6} \| We use React/);
});

test("an older client's roots name the project, and follow it", async () => {
  const { computer, launch } = setUp();
  let folder = computer.repository("my shop");
  const client = closing(
    new OldClient(
      { name: "gemini-cli-mcp-client", version: "1" },
      { capabilities: { roots: { listChanged: true } } },
    ),
  );
  client.setRequestHandler(ListRootsRequestSchema, () => ({
    roots: [{ uri: String(pathToFileURL(folder)) }],
  }));
  await client.connect(new StdioClientTransport(launch(computer.repository("working"))));
  expect(await callTool(client, "note", { text: "We use React" })).toContain("in my shop");
  folder = computer.repository("other");
  await client.sendRootsListChanged();
  expect(await callTool(client, "wake")).not.toContain("React");
  expect(await computer.ok(["export"])).toMatch(/by=gemini chat=\w{6} \| We use React/);
});

test("without a project a tool takes a folder, and only a chat gets personal notes", async () => {
  const { computer, launch } = setUp();
  const folder = computer.repository("shop");
  await computer.ok(["note", "Therapy is on Tuesdays"]);
  const chat = closing(await mcpClient(launch(), { name: "claude-ai", legacy: true }));
  const { tools } = await chat.listTools();
  expect(tools.every(({ inputSchema }) => "folder" in inputSchema.properties)).toBe(true);
  expect(countTokens(chat.getInstructions() + JSON.stringify(tools))).toBeLessThan(1200);
  expect(chat.getInstructions().length).toBeLessThanOrEqual(512);
  expect(await callTool(chat, "wake")).toContain("Therapy");
  expect(await callTool(chat, "note", { text: "We use React", folder })).toContain("in shop");
  expect(await callTool(chat, "wake", { folder: "shop" })).toMatch(/^Error: .*absolute path/);

  const coder = closing(await mcpClient(launch(), { name: "codex-mcp-client" }));
  expect(await callTool(coder, "wake")).not.toContain("Therapy");
  const named = closing(await mcpClient(launch(computer.user, { CLAUDE_PROJECT_DIR: folder })));
  expect(await callTool(named, "wake")).toContain("React");
});

test("a message over 10 MB gets an error under its id, and the next is answered", async () => {
  const { computer, launch } = setUp();
  const text = '"id": 7} '.repeat(1.3e6);
  const client = closing(await mcpClient(launch(), { legacy: true }));
  await expect(callTool(client, "retract", { id: "x", reason: text })).rejects.toThrow("over 10 MB");
  expect(await callTool(client, "note", { text: "Still listening" })).toMatch(/^Saved/);
  const idFirst = JSON.stringify({ jsonrpc: "2.0", id: "a", method: "ping", params: { text, id: 1 } });
  expect(JSON.parse(await computer.ok(["mcp"], { input: `${idFirst}\n` }))).toMatchObject({
    id: "a",
    error: {},
  });
});

test("the handshake needs no notebook, and the server ends with its input, having answered", async () => {
  const { computer } = setUp();
  const clientInfo = { name: "piped", version: "1" };
  const [handshake, ...calls] = [
    ["initialize", { protocolVersion: "2024-11-05", capabilities: {}, clientInfo }],
    ["tools/call", { name: "note", arguments: { text: "Sent in a hurry" } }],
    ["tools/call", { name: "recall", arguments: { query: "hurry" } }],
  ].map(([method, params], id) => `${JSON.stringify({ jsonrpc: "2.0", id, method, params })}\n`);
  const answers = async (...args) =>
    (await computer.ok(["mcp", ...args], { input: handshake + calls.join("") }))
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line).result);
  expect(await computer.ok(["mcp"], { input: handshake })).toContain('"protocolVersion":"2024-11-05"');
  expect(existsSync(computer.home)).toBe(false);
  expect((await answers())[2]).toEqual({
    content: [{ type: "text", text: expect.stringContaining("in a hurry") }],
  });
  writeFileSync(`${computer.user}/file`, "");
  expect(await answers("--home", "file")).toMatchObject([
    { serverInfo: {} },
    { isError: true },
    { isError: true },
  ]);
});
