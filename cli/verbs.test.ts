import { execFileSync } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { Computer } from "./testing/computer.ts";
import { VERBS } from "./verbs.ts";

function setUp() {
  const computer = new Computer();
  onTestFinished(() => computer.remove());
  return computer;
}

const contextIn = (out) =>
  JSON.parse(out).hookSpecificOutput?.additionalContext ?? JSON.parse(out).additional_context;

test("each verb has its help, and the reference names each of its flags", async () => {
  const computer = setUp();
  const reference = readFileSync("docs/reference/command.md", "utf8");
  for (const [name, { load }] of Object.entries(VERBS)) {
    expect(reference).toContain(`\`${name}`);
    // These two have pages of their own.
    if (name === "sync" || name === "model") continue;
    for (const flag of Object.keys((await load()).verb.flags ?? {}))
      expect(reference).toContain(flag.split(" ")[0]);
  }
  expect(await computer.ok(["help", "note"])).toMatch(/^Usage: carryover note.*--replaces.*--agent/s);
});

test("wrong usage exits with 2, a failure with 1, and neither changes anything", async () => {
  const computer = setUp();
  const cases = [
    [["note"], 2, /text.*note --help/s],
    [["note", "x", "--shelf", "top"], 2, /journal, rule, fact, state/],
    [["note", "- item"], 2, /Put -- before/],
    [["wake", "--tokens", "many"], 2, /whole number/],
    [["wake", "--tokens", "5"], 2, /from 200/],
    [["note", "x", "--until", "yesterday"], 2, /a date such as/],
    [["erase", "abcd"], 2, /--yes/],
    [["connect", "emacs"], 2, /claude-code/],
    [["note", " "], 1, /empty/],
    [["note", "-"], 1, /at most 2,000 characters/, "x".repeat(5_000_000)],
    [["retract", "abcd"], 1, /No note has the id/],
    [["import", "missing.md"], 1, /missing.md does not exist/],
    [["link", "shop"], 1, /home folder cannot be a project/],
    [["export", "--agent", "aider"], 1, /may not run/],
    [["erase", "abcd", "--yes", "--agent", "aider"], 1, /may not run/],
    [["recall", "x", "--agent", "aider", "--include-private"], 1, /may not read private/],
    [["hook", "emacs"], 0, /claude-code/],
  ];
  for (const [args, status, message, input] of cases)
    expect(await computer.run(args, { input }), args.join(" ")).toEqual({
      status,
      out: "",
      err: expect.stringMatching(message),
    });
  expect(readdirSync(computer.user)).toEqual([]);
});

test("a note's controls never reach the terminal, and its text leaves the home folder with erase", async () => {
  const computer = setUp();
  const text = "Walrus \x1b]52;c;eA==\x07 \x9b2J\r\u202e café 🙂\nsecond line";
  const { id } = await computer.json(["note", "-"], { input: Buffer.from(`\ufeff${text}\r\n`, "utf16le") });
  await computer.ok(["--project", "-", "note", "Walrus in private", "--private"]);
  for (const args of [
    ["wake"],
    ["recall", "walrus"],
    ["recall", "/walrus/", "--json"],
    ["hook", "claude-desktop"],
  ]) {
    const out = await computer.ok(args, { input: "" });
    expect(out).toContain("café 🙂");
    expect(out).not.toMatch(/[^\P{Cc}\n]|\u202e|in private/u);
  }
  const { hits } = await computer.json(["recall", "walrus", "--include-private"]);
  expect(hits.map(({ note }) => note.text).sort()).toEqual([text, "Walrus in private"]);
  await computer.ok(["erase", id, "--yes"]);
  const files = readdirSync(computer.home, { recursive: true }).map((name) => join(computer.home, name));
  expect(
    files.filter((file) => statSync(file).isFile() && readFileSync(file).includes("second line")),
  ).toEqual([]);
  expect(statSync(computer.home).mode & 0o777).toBe(0o700);
});

test("files come into the repository's project, long output arrives whole, and hooks keep to their size", async () => {
  const computer = setUp();
  const cwd = computer.repository("my shop");
  mkdirSync(join(cwd, "memory"));
  const lines = Array.from(
    { length: 1000 },
    (_, i) => `- Internationalization responsibilities ${"extraordinarily ".repeat(9)}🙂 ${i}`,
  );
  writeFileSync(join(cwd, "memory/MEMORY.md"), lines.join("\n"));
  expect(await computer.json(["import", "memory"], { cwd })).toEqual({ added: 1000, known: 0, problems: [] });
  expect(await computer.ok(["import", "memory/MEMORY.md"], { cwd })).toContain("0 added, 1000 already known");
  expect(await computer.json(["status"], { cwd })).toMatchObject({ notes: 1000, project: "my shop" });
  const log = await computer.ok(["export"]);
  expect(log).toMatch(/\nend lines=100\d\n$/);
  const piped = [
    "-c",
    '"$0" "$1" export 2>&1 | { read -r line; echo "$line"; }',
    process.execPath,
    computer.script,
  ];
  expect(String(execFileSync("/bin/sh", piped, { env: computer.env }))).toBe("carryover-log version=1\n");

  expect((await computer.json(["wake"], { cwd })).text.length).toBeGreaterThan(10_000);
  const inputs = { "claude-code": { cwd }, cursor: { workspace_roots: [computer.user, cwd] } };
  for (const [client, input] of Object.entries(inputs)) {
    const { child, ended } = computer.start(["hook", client]);
    child.stdin.write(JSON.stringify(input));
    const context = contextIn((await ended).out);
    expect(context).toMatch(/project my shop.*extraordinarily/s);
    expect(context.length).toBeLessThanOrEqual(10_000);
    expect(context.isWellFormed()).toBe(true);
  }
  for (const input of [undefined, "not JSON"])
    expect(contextIn(await computer.ok(["hook", "gemini"], { cwd, input }))).toContain("project my shop");
  expect(await computer.ok(["export"])).toBe(log);
});

test("a context follows the time and the log", async () => {
  const computer = setUp();
  const until = new Date(Date.now() + 300_000).toISOString();
  await computer.ok(["note", "The office is closed", "--until", until]);
  const { id } = await computer.json(["note", "I like walruses"]);
  const first = await computer.ok(["wake"]);
  expect(first).toMatch(/closed.*walruses/s);
  expect(await computer.ok(["wake"])).toBe(first);
  expect(await computer.ok(["wake", "--agent", "codex"])).not.toContain("walruses");
  writeFileSync(join(computer.user, "later.cjs"), `Date.now = () => ${Date.parse(until) + 1};`);
  expect(await computer.ok(["wake"], { env: { NODE_OPTIONS: "-r ./later.cjs" } })).not.toContain("closed");
  await computer.ok(["wake"]);
  await computer.ok(["retract", id]);
  expect(await computer.ok(["wake"])).not.toContain("walruses");
});

test("a client that also runs Claude Code's hook gets the context once", async () => {
  const computer = setUp();
  const input = JSON.stringify({ cursor_version: "3", workspace_roots: [] });
  expect(await computer.ok(["hook", "claude-code"], { input })).toContain("My saved memory");
  await computer.ok(["connect", "cursor"]);
  expect(await computer.ok(["hook", "claude-code"], { input })).toBe("{}\n");
});

test("status offers the project of the repository's name, and link joins it", async () => {
  const computer = setUp();
  const cwd = computer.repository("shop");
  await computer.ok(["note", "Typed in the app", "--project", "shop"]);
  expect(await computer.ok(["status"], { cwd })).toContain("carryover link shop");
  expect(await computer.ok(["link", "shop"], { cwd })).not.toContain("personal ones too");
  expect(await computer.ok(["wake"], { cwd })).toContain("Typed in the app");
});

test("a reply is applied under the agent's rules, and its questions are answered", async () => {
  const computer = setUp();
  const cwd = computer.repository("shop");
  const { shortId } = await computer.json(["note", "Answer briefly", "--shelf", "rule"]);
  const input = `CARRYOVER shop abc\nFACT observed: The port is 8080 ;;\nDROP ${shortId}: too short ;;\nSEARCH briefly ;;\nEND 3`;
  expect(await computer.ok(["reply", "--agent", "aider"], { cwd, input })).toMatch(
    /^1 added.*Review: 1.*Answer briefly/s,
  );
  expect(await computer.ok(["wake"], { cwd })).toMatch(/Answer briefly.*The port is 8080/s);
  expect((await computer.run(["reply"], { cwd, input: "Hello" })).status).toBe(1);
});

test("twenty processes that write at once lose nothing, refuse nothing and make one project", async () => {
  const computer = setUp();
  const cwd = computer.repository("shop");
  const texts = Array.from({ length: 20 }, (_, i) => `Finding ${i + 10}`);
  const runs = await Promise.all(
    texts.map((text, i) => computer.run(["note", text, "--agent", `agent-${i}`], { cwd })),
  );
  expect(runs.map(({ status, err }) => [status, err])).toEqual(texts.map(() => [0, ""]));
  const { hits } = await computer.json(["recall", "finding", "--limit", "50"], { cwd });
  expect(hits.map(({ note }) => `${note.project}: ${note.text}`).sort()).toEqual(
    texts.map((text) => `shop: ${text}`),
  );
});
