/** The whole round between agents, the page and another device, with the package outside the checkout. */
import { execFileSync } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { parse } from "jsonc-parser";
import { callTool, mcpClient } from "../cli/testing/mcp.ts";
import { freePorts } from "../scripts/servers.ts";
import { expect, open } from "./support/fixtures.ts";
import { test } from "./sync/fixtures.ts";

const APPS = process.platform === "darwin" ? "Library/Application Support" : ".config";
const SETTINGS = {
  ".claude.json": '{\n  "numStartups": 3\n}',
  ".claude/settings.json": '{ "model": "opus" }\n',
  [`${APPS}/Claude/claude_desktop_config.json`]: '{ "mcpServers": {} }',
  ".codex/config.toml": '# mine\nmodel = "o3"\n',
  ".cursor/mcp.json": '{\n\t"mcpServers": {\n\t\t"other": { "command": "x" }\n\t}\n}\n',
  ".gemini/settings.json": '{\n  // mine\n  "theme": "dark",\n}\n',
  [`${APPS}/Code/User/mcp.json`]: "",
};

test("what an agent saves reaches the next chat, the page and another device, whose correction comes back", async ({
  computer,
  page,
  newProfile,
  guard,
  webdav,
}) => {
  const path = (name) => join(computer.user, name);
  const read = (name) => readFileSync(path(name), "utf8");
  const settings = () =>
    readdirSync(computer.user, { recursive: true })
      .filter((name) => !/^(?:\.carryover|code)/.test(name) && statSync(path(name)).isFile())
      .map((name) => [name, read(name)]);
  for (const [name, text] of Object.entries(SETTINGS)) {
    mkdirSync(dirname(path(name)), { recursive: true });
    writeFileSync(path(name), text);
  }
  await computer.ok(["connect"]);
  expect((await computer.json(["status"])).clients.map(({ state }) => state)).toEqual(
    Array(7).fill("connected"),
  );
  const env = { CARRYOVER_USER: webdav.username, CARRYOVER_PASSWORD: webdav.password };
  await computer.ok(["sync", webdav.url], { env });

  const [shop, other] = [computer.repository("code/shop"), computer.repository("code/other/shop")];
  computer.git(shop, "worktree", "add", path("code/feature"));
  const agent = await mcpClient({ ...parse(read(".claude.json")).mcpServers.carryover, cwd: shop, env: {} });
  const [, react] = /\[(\w+)\]/.exec(await callTool(agent, "note", { text: "We use React" }));
  await callTool(agent, "note", { text: "We use Svelte", replaces: [react] });

  const { command } = parse(read(".claude/settings.json")).hooks.SessionStart[0].hooks[0];
  const hook = (cwd) => {
    const out = execFileSync("/bin/sh", ["-c", command], { env: {}, input: JSON.stringify({ cwd }) });
    return JSON.parse(out).hookSpecificOutput.additionalContext;
  };
  expect(hook(path("code/feature"))).toMatch(/^\[\w+\] .*We use Svelte/m);
  expect(hook(path("code/feature"))).not.toContain(`[${react}]`);
  expect(hook(other)).not.toMatch(/React|Svelte/);

  const [port] = await freePorts(1);
  const [link] = /http:\S+home=\w+/.exec(
    (await computer.start(["--port", String(port)]).printed(/home=\w+\n/)).out,
  );
  guard.allowOrigin(link);
  await open(page, link);
  await page.getByRole("button", { name: "Pair", exact: true }).click();
  await expect(page.getByRole("dialog")).toBeHidden();
  await open(page, new URL("#/activity", link).href);
  const chat = page.getByRole("region", { name: /^Claude Code/ });
  await expect(chat).toContainText(/We use React.*Replaced.*We use Svelte/s);

  const phone = await newProfile();
  const received = async () =>
    phone.evaluate(async (remote) => {
      await window.carryover.sync(remote);
      return (await window.carryover.notes()).notes.map(({ text, status }) => `${status}: ${text}`);
    }, webdav);
  await expect.poll(received).toEqual(["replaced: We use React", "current: We use Svelte"]);
  await phone.evaluate(async (remote) => {
    const [, { id, project }] = (await window.carryover.notes()).notes;
    await window.carryover.note({ text: "We use Solid", project, replaces: [id] });
    await window.carryover.sync(remote);
  }, webdav);
  // A write starts a round at once. Without one, the next is a minute away.
  await callTool(agent, "note", { text: "Deploys are on Fridays" });
  await expect.poll(() => callTool(agent, "recall", { query: "svelte" })).toMatch(/^\[\w+\] .*We use Solid/);
  await agent.close();

  await computer.ok(["disconnect"]);
  expect(Object.fromEntries(settings())).toEqual(SETTINGS);
});
