/** Real processes on one home. e2e/sync/home.spec.ts has the page. */
import { once } from "node:events";
import { cpSync, existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { dirname, join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { expect, onTestFinished, test, vi } from "vitest";
import { modelFolder } from "../../scripts/model.ts";
import { freePorts } from "../../scripts/servers.ts";
import { SETTING_KEYS } from "../../worker/sync/setting-keys.ts";
import { testDevice } from "../../worker/sync/testing/devices.ts";
import { Computer } from "../testing/computer.ts";
import { callTool, mcpClient } from "../testing/mcp.ts";
import { childrenOf, idlingAfter } from "../testing/processes.ts";
import { askHost, recordedHost } from "./ask.ts";

function setUp(root?: string) {
  const computer = new Computer(root);
  onTestFinished(() => computer.remove());
  const server = async ({ before = [], after = [], script = computer.script } = {}) => {
    const launch = {
      command: process.execPath,
      args: [...before, script, "mcp", ...after],
      env: computer.env,
    };
    const client = await mcpClient({ ...launch, cwd: computer.user }, { legacy: true });
    onTestFinished(() => client.close());
    await client.listTools();
    return Object.assign(client, { pid: client.transport.pid });
  };
  const pair = async () => {
    const [port] = await freePorts(1);
    const terminal = computer.start(["--port", String(port)]);
    const [, origin, token] = /(http:\S+)\/#\/sync\?home=(\w+)\n/.exec(
      (await terminal.printed(/home=\w+\n/)).out,
    );
    const page = testDevice({ network: { isOnline: () => true, origin } });
    onTestFinished(() => page.close());
    await page.start();
    await page.pairHome(token);
    const shown = async () => (await page.syncStatus()).home;
    const inStep = async () => {
      await expect.poll(shown).toMatchObject({ waiting: 0, failure: undefined });
      // What was sent counts only once it is read back.
      const isReadBack = async () =>
        isDeepStrictEqual((await page.store.local.get(SETTING_KEYS.home)).shared, page.ledger.position);
      await expect.poll(isReadBack).toBe(true);
    };
    const closeTerminal = () => terminal.child.kill("SIGKILL") && terminal.ended;
    return { port, page, token, shown, inStep, closeTerminal };
  };
  return { computer, server, pair, hostPid: () => recordedHost(computer.home)?.pid };
}

test("what a paired page takes back reaches the agents through whichever process is left", async () => {
  const { computer, server, pair, hostPid } = setUp();
  const { port, page, inStep, closeTerminal } = await pair();
  const [first, second] = [
    await page.note({ text: "About zanzibar" }),
    await page.note({ text: "About quokkas" }),
  ];
  await inStep();
  const servers = [await server(), await server()];
  await closeTerminal();
  await page.erase(first.id);
  await expect.poll(() => callTool(servers[0], "wake"), { timeout: 15_000 }).not.toContain("zanzibar");

  const left = servers.find(({ pid }) => pid !== hostPid());
  process.kill(hostPid(), "SIGKILL");
  await page.erase(second.id);
  await expect.poll(() => callTool(left, "wake")).not.toContain("quokkas");
  expect(await computer.json(["status"])).toMatchObject({
    host: { pid: left.pid },
    addresses: [{ url: `http://127.0.0.1:${port}/`, listener: "ours" }],
  });
  await left.close();
  expect(readdirSync(join(computer.home, "host"))).toEqual([]);
});

test("out of reach or unpaired, a page calls unfinished what it takes back, and nothing else", async () => {
  const { computer, server, pair } = setUp();
  const { port, page, shown, inStep, closeTerminal } = await pair();
  const old = await page.note({ text: "I live in Lisbon" });
  await inStep();
  await closeTerminal();
  const { id } = await page.note({ text: "A typo" });
  await page.note({ text: "No typo", replaces: [id] });
  await expect.poll(shown).toMatchObject({ failure: { cause: "unreachable" }, unfinished: false });
  const moved = await page.note({ text: "I live in Porto", replaces: [old.id] });
  expect(await shown()).toMatchObject({ unfinished: true });

  const stranger = createServer((_, response) => response.end());
  await once(stranger.listen(port, "127.0.0.1"), "listening");
  const agent = await server();
  expect(await callTool(agent, "wake")).toContain("Lisbon");
  expect(await computer.ok(["status"])).toMatch(/Host +the MCP server.*\n.*taken by another program/);
  stranger.close().closeAllConnections();
  await expect.poll(shown).toMatchObject({ unfinished: false, waiting: 0 });
  expect(await callTool(agent, "wake")).toContain("Porto");

  await page.pairHome(null);
  expect(await shown()).toMatchObject({ isPaired: false, unfinished: false });
  await page.edit(moved.id, { private: true });
  expect(await shown()).toMatchObject({ unfinished: true });
  await page.pairHome(null);
  expect(await shown()).toBeUndefined();
});

test("the socket is its owner's, answers from the log as it is now, and keeps to a deadline and a version", async () => {
  const { computer, server } = setUp();
  // Too long for a socket's address.
  const home = join(computer.user, "long ".repeat(20));
  await computer.ok(["note", "First", "--home", home]);
  const { pid } = await server({ after: ["--home", home] });
  await expect.poll(() => recordedHost(home)?.pid).toBe(pid);
  const { address, build } = recordedHost(home);
  expect([dirname(address), address].map((path) => statSync(path).mode & 0o777)).toEqual([0o700, 0o600]);
  onTestFinished(() => void vi.unstubAllGlobals());
  vi.stubGlobal("BUILT_AT", build);
  const ask = (input, within = 20_000, at = home) => askHost(at, "call", input, within);
  expect(await ask(["notes"])).toMatchObject({ total: 1 });
  await computer.ok(["note", "Second", "--home", home]);
  expect(await ask(["notes"])).toMatchObject({ total: 2 });
  await expect(ask(["note", {}])).rejects.toThrow("text");

  cpSync(home, computer.home, { recursive: true });
  expect(await ask(["notes"], 20_000, computer.home)).toBeUndefined();
  process.kill(pid, "SIGSTOP");
  await expect(ask(["notes"], 50)).rejects.toThrow("in time");
  process.kill(pid, "SIGCONT");
  vi.stubGlobal("BUILT_AT", "another");
  expect(await ask(["notes"])).toBeUndefined();
});

test("an older host steps down, and comes back when the newer has ended", async () => {
  const { computer, server, pair, hostPid } = setUp();
  const { page, inStep, closeTerminal } = await pair();
  await page.note({ text: "First" });
  await inStep();
  const { build } = recordedHost(computer.home);
  await closeTerminal();
  const lib = join(computer.user, "old/lib");
  cpSync(computer.root, dirname(lib), { recursive: true });
  for (const path of readdirSync(lib).map((name) => join(lib, name))) {
    if (path.endsWith(".bin")) rmSync(path);
    if (path.endsWith(".cjs")) writeFileSync(path, readFileSync(path, "utf8").replaceAll(build, "2001"));
  }
  const older = await server({ script: join(lib, "../bin/carryover.js") });
  await expect.poll(hostPid).toBe(older.pid);
  const newer = await server();
  await expect.poll(hostPid).toBe(newer.pid);
  await newer.close();
  await expect.poll(hostPid).toBe(older.pid);
  await page.note({ text: "Second" });
  await inStep();
});

test.runIf(process.platform === "linux")(
  "servers and verbs share one model, whose process ends when idle, and with its host",
  async () => {
    const { computer, server, hostPid } = setUp();
    await computer.ok(["note", "I live in Lisbon", "--shelf", "fact"]);
    await computer.ok(["model", "use", await modelFolder()]);
    const servers = await Promise.all([1, 2, 3].map(() => server({ before: idlingAfter(2500) })));
    const models = () => servers.flatMap(({ pid }) => childrenOf(pid));
    const ask = (each) => callTool(each, "recall", { query: "which city is home" });
    for (const answer of await Promise.all(servers.map(ask))) expect(answer).toContain("Lisbon");
    expect(models()).toEqual([childrenOf(hostPid())[0] ?? "the host's"]);
    await expect.poll(models).toEqual([]);

    await computer.ok(["hook", "codex"], { input: "{}" });
    await expect.poll(models).toHaveLength(1);
    expect(await computer.ok(["recall", "which city is home"])).toContain("Lisbon");
    const [[model], killed] = [models(), hostPid()];
    process.kill(killed, "SIGKILL");
    const isAlive = () =>
      existsSync(`/proc/${model}`) && !/\) Z/.test(readFileSync(`/proc/${model}/stat`, "utf8"));
    await expect.poll(isAlive).toBe(false);
    expect(await ask(servers.find(({ pid }) => pid !== killed))).toContain("Lisbon");
  },
);
