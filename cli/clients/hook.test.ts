import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { ListRootsRequestSchema } from "@modelcontextprotocol/sdk/types.js";
import { expect, onTestFinished, test } from "vitest";
import { modelFolder } from "../../scripts/model.ts";
import { testNotebook } from "../../worker/testing/notebook.ts";
import { Computer } from "../testing/computer.ts";
import { callTool, mcpClient } from "../testing/mcp.ts";
import { envelope, momentIn } from "./hook.ts";

function setUp() {
  const computer = new Computer();
  onTestFinished(() => computer.remove());
  const cwd = computer.repository("shop");
  const hook = (client, input) =>
    computer.ok(["hook", client], { input: JSON.stringify({ cwd, session_id: "one", ...input }) });
  const fill = async (notes) => {
    const book = testNotebook();
    await book.createProject("shop");
    const [{ key: project }] = (await book.projects()).projects;
    await book.core.act((writer) => notes.map((note) => writer.note({ ...note, project })));
    writeFileSync(join(computer.user, "log.txt"), await (await book.exportLog()).text());
    await computer.ok(["import", "log.txt"]);
    await computer.ok(["link", "shop"], { cwd });
  };
  return { computer, cwd, hook, fill };
}

const contextIn = (out) => JSON.parse(out).hookSpecificOutput.additionalContext;
const prompting = (prompt) => ({ hook_event_name: "UserPromptSubmit", prompt });

test("one agent's lesson reaches a later chat by meaning, which is told when another replaces it", async () => {
  const { computer, cwd, hook, fill } = setUp();
  const chores = [
    "Tidied the changelog",
    "Renamed a variable",
    "Fixed the footer's colour",
    "Bumped the linter",
    "Went ahead with the release",
  ];
  await fill(
    Array.from({ length: 1499 }, (_, i) => ({ text: chores[i % 5], shelf: i % 7 ? "journal" : "fact" })),
  );
  await computer.ok(["model", "use", await modelFolder()]);
  const launch = { command: process.execPath, args: [computer.script, "mcp"], cwd, env: computer.env };
  const first = await mcpClient(launch, { name: "codex" });
  onTestFinished(() => first.close());
  const text = "Paylark redelivers events, so handlers must be idempotent.";
  const saved = await callTool(first, "note", {
    text,
    shelf: "fact",
    when: "buyers billed two times; duplicate payments",
  });
  const [, id] = /\[(\w+)\]/.exec(saved);
  expect(contextIn(await hook("claude-code", prompting("some customers were charged twice")))).toContain(
    text,
  );
  expect(await hook("claude-code", { ...prompting("go ahead"), session_id: "two" })).toBe("");
  await computer.ok(["note", "Paylark now delivers once.", "--replaces", id, "--agent", "gemini"], { cwd });
  expect(contextIn(await hook("claude-code", prompting("go ahead")))).toMatch(
    new RegExp(`No longer true.*${id}.*now delivers once`, "s"),
  );
}, 90_000);

test("a start keeps to Codex's bytes and to the size that connect set, and status says when rules do not fit", async () => {
  const { computer, cwd, hook, fill } = setUp();
  await fill(
    Array.from({ length: 150 }, (_, i) => ({
      shelf: i < 20 ? "rule" : "fact",
      text: `Необходимо проверять соответствие конфигурации оборудования ${i}`,
    })),
  );
  expect(Buffer.byteLength(contextIn(await hook("codex", {})))).toSatisfy(
    (bytes) => bytes > 8000 && bytes <= 10_000,
  );
  await computer.ok(["connect", "codex", "--tokens", "200"]);
  expect(contextIn(await hook("codex", {}))).toContain("My own rules alone do not fit");
  expect(await computer.ok(["status"], { cwd })).toMatch(/Rules +yours alone do not fit.*Codex/);
});

test("a window with two repositories gets both, and saves into the one that is named", async () => {
  const { computer, cwd, hook } = setUp();
  const blog = computer.repository("blog");
  await computer.ok(["note", "Carts live in src/a.ts", "--shelf", "fact"], { cwd });
  await computer.ok(["note", "Posts live in src/a.ts", "--shelf", "fact"], { cwd: blog });
  const window = { workspace_roots: [cwd, blog], conversation_id: "c" };
  expect(await hook("cursor", window)).toMatch(/project shop.*Carts.*project blog.*Posts/);
  const reading = {
    hook_event_name: "postToolUse",
    tool_name: "Read",
    tool_input: { file_path: join(blog, "src/a.ts") },
  };
  expect((await hook("cursor", { ...window, ...reading })).match(/Carts|Posts/g)).toEqual(["Posts"]);

  const client = new Client({ name: "cursor", version: "1" }, { capabilities: { roots: {} } });
  client.setRequestHandler(ListRootsRequestSchema, () => ({
    roots: [cwd, blog].map((root) => ({ uri: pathToFileURL(root).href })),
  }));
  await client.connect(
    new StdioClientTransport({
      command: process.execPath,
      args: [computer.script, "mcp"],
      env: computer.env,
    }),
  );
  onTestFinished(() => client.close());
  expect(await callTool(client, "recall", { query: "live" })).toMatch(/Carts.*Posts/s);
  expect(await callTool(client, "note", { text: "Drafts are hidden" })).toMatch(/^Error: .*"folder"/);
  expect(await callTool(client, "note", { text: "Drafts are hidden", folder: blog })).toContain("in blog");
  const about = `${join(blog, "My Guide.md")}, *.{css,scss}`;
  await callTool(client, "note", { text: "Wrap at 80", about, when: ["prose", "styles"], folder: blog });
  const tool_input = { file_path: join(blog, "My Guide.md") };
  expect(await hook("cursor", { ...window, ...reading, tool_input })).toContain("Wrap at 80");
});

test("a chat that moves between repositories loses nothing, and a file brings its own repository's notes", async () => {
  const { computer, cwd, hook } = setUp();
  const blog = computer.repository("blog");
  writeFileSync(join(blog, "feed.ts"), "");
  await computer.ok(["note", "Use pnpm", "--shelf", "rule"], { cwd });
  const { id } = await computer.json(["note", "Carts expire", "--shelf", "fact"], { cwd });
  await computer.ok(["note", "Escape titles", "--shelf", "rule", "--about", "*.ts"], { cwd: blog });
  await hook("claude-code", {});
  expect(await hook("claude-code", { ...prompting("go on"), cwd: blog })).toBe("");
  await computer.ok(["retract", id], { cwd });
  expect(contextIn(await hook("claude-code", { ...prompting("go on"), cwd: blog }))).toMatch(
    new RegExp(`disregard: \\[${id.slice(0, 4)}\\]$`),
  );
  const file_path = join(blog, "feed.ts");
  const reading = { hook_event_name: "PostToolUse", tool_name: "Read", tool_input: { file_path } };
  expect(await hook("claude-code", reading)).toContain("Escape titles");
  const two = { cwd: blog, session_id: "two" };
  expect(await hook("claude-code", { ...prompting("bump @types/node.ts"), ...two })).toBe("");
  expect(await hook("claude-code", { ...prompting("tidy @feed.ts, please"), ...two })).toContain(
    "Escape titles",
  );
});

test("input that is cut off is not taken for a start, and a large one is read", async () => {
  const { computer, cwd, hook } = setUp();
  await computer.ok(["note", "Carts live in src/a.ts", "--shelf", "fact"], { cwd });
  const input = JSON.stringify(prompting("go on")).slice(0, -4);
  expect(await computer.ok(["hook", "claude-code"], { cwd, input })).toBe("");
  const reading = { hook_event_name: "PostToolUse", tool_name: "Read", tool_input: { path: "src/a.ts" } };
  expect(await hook("claude-code", { ...reading, tool_response: "}".repeat(3e7) })).toContain("Carts");
});

const PATCH = "*** Begin Patch\n*** Update File: a.ts\n@@\n*** Add File: b c.ts\n+x\n*** End Patch";

test.each([
  ["claude-code", { hook_event_name: "SessionStart", source: "compact" }, { kind: "start" }],
  [
    "claude-code",
    { hook_event_name: "PreToolUse", tool_name: "Read", tool_input: { file_path: "/a" }, agent_id: "s" },
    { files: ["/a"], edits: false, subagent: "s" },
  ],
  [
    "claude-code",
    { hook_event_name: "PostToolUse", tool_name: "Grep", tool_input: { path: "/a" } },
    undefined,
  ],
  ["claude-code", { hook_event_name: "Stop", stop_hook_active: true }, undefined],
  ["claude-code", { hook_event_name: "SessionEnd" }, undefined],
  [
    "codex",
    { hook_event_name: "PostToolUse", tool_name: "apply_patch", tool_input: { command: PATCH } },
    { files: ["a.ts", "b c.ts"], edits: true, seesFiles: false },
  ],
  ["gemini", { hook_event_name: "SessionStart", source: "clear" }, { kind: "lost" }],
  ["gemini", { hook_event_name: "PreCompress", trigger: "auto" }, undefined],
  ["cursor", { hook_event_name: "stop", loop_count: 1 }, undefined],
  [
    "vscode",
    {
      hook_event_name: "PostToolUse",
      tool_name: "multi_replace_string_in_file",
      tool_input: { replacements: [{ filePath: "/a" }] },
    },
    { files: ["/a"], edits: true },
  ],
  [
    "copilot",
    { sessionId: "s", toolName: "view", toolArgs: '{"path":"/a"}' },
    { kind: "file", files: ["/a"], chat: "s" },
  ],
  ["copilot", { sessionId: "s", prompt: "hi" }, { kind: "prompt", prompt: "hi" }],
])("%s's %j", (client, input, expected) => {
  expect(momentIn(client, input)).toEqual(expected && expect.objectContaining(expected));
});

test("each client gets its own envelope", () => {
  const sent = (client, kind) =>
    JSON.parse(envelope(client, { hook_event_name: "E" }, kind, "node >= 20, <b>"));
  expect(sent("gemini", "stop")).toEqual({ decision: "deny", reason: "node ≥ 20, ＜b＞" });
  expect(Object.keys(sent("codex", "stop"))).toEqual(["decision", "reason"]);
  expect(Object.keys(sent("cursor", "stop"))).toEqual(["followup_message"]);
  expect(sent("vscode", "stop").hookSpecificOutput.decision).toBe("block");
  expect(sent("copilot", "prompt").additionalContext).toBe("node >= 20, <b>");
});
