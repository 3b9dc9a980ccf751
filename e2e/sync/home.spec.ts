/** The app as the command serves it, on a temporary HOME. */
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { callTool, mcpClient } from "../../cli/testing/mcp.ts";
import { modelFolder } from "../../scripts/model.ts";
import { freePorts } from "../../scripts/servers.ts";
import { openNotebook } from "../../worker/notebook.ts";
import { nodePlatform } from "../../worker/platform/node/platform.ts";
import { expect, open, seed } from "../support/fixtures.ts";
import { axeViolations } from "../support/looks.ts";
import { startSite } from "../support/site.ts";
import { connect, erase, filesIn, press, storedText, textsOf } from "./device.ts";
import { test } from "./fixtures.ts";

function textUnder(folder) {
  const paths = readdirSync(folder, { recursive: true }).map((name) => join(folder, name));
  return paths.map((path) => (statSync(path).isFile() ? readFileSync(path, "latin1") : "")).join("\n");
}

test("the link pairs the page once asked, and notes and erasures pass both ways, beside its own remote", async ({
  page,
  guard,
  computer,
  webdav,
  relay,
  directory,
}) => {
  const [port] = await freePorts(1);
  const serve = async () => {
    const server = computer.start(["--port", String(port)]);
    return { ...server, link: /http:\S+home=\w+/.exec((await server.printed(/home=\w+\n/)).out)[0] };
  };
  const agent = () => openNotebook(nodePlatform(computer.home));
  const inHome = (check) => expect(async () => check(expect(textUnder(computer.home)))).toPass();
  const { link, child, ended } = await serve();
  const { origin } = new URL(link);
  guard.allowOrigin(origin);
  const addresses = [];
  page.on("request", (request) => addresses.push(request.url().split("#")[0]));
  await agent().note({ text: "Saved by an agent" });
  const [own] = await seed(await open(page, `${origin}/`), ["Typed in the page, about zanzibar"]);

  await open(page, `${origin}/#/sync?home=mistaken`);
  await expect(page.getByRole("alert")).toContainText("not the one that carryover prints");
  await open(page, link);
  await expect(page.getByRole("dialog")).toContainText(computer.home);
  expect([page.url(), await axeViolations(page)]).toEqual([`${origin}/#/sync`, []]);
  await press(page, "Not now");
  expect(await textsOf(page)).toEqual([own.text]);
  expect(addresses.filter((address) => address.includes("/segments"))).toEqual([]);

  await open(page, link);
  await press(page, "Pair");
  await expect(page.getByRole("link", { name: "Shared with your agents" })).toBeVisible();
  await inHome((home) => home.toContain("zanzibar"));
  relay.before = () => ({ origin });
  await connect(page, webdav);
  await open(page, `${origin}/#/`);
  const theirs = await agent().note({ text: "The agent likes xylophones" });
  await expect(page.getByText(theirs.text)).toBeVisible();
  const onRemote = () => [...filesIn(directory).values()].join();
  await expect(async () => expect(onRemote()).toContain(theirs.text)).toPass();

  await erase(page, own);
  await agent().erase(theirs.id);
  await expect.poll(() => textsOf(page)).toEqual(["Saved by an agent"]);
  await inHome((home) => home.not.toMatch(/zanzibar|xylophone/));
  await expect(async () => expect(onRemote()).not.toMatch(/zanzibar|xylophone/)).toPass();
  expect(await storedText(page)).not.toMatch(/zanzibar|xylophone/);

  child.kill();
  await ended;
  await expect(page.getByRole("link", { name: "Agents not reached" })).toBeVisible();
  await seed(page, ["While the command was away"]);
  await serve();
  await page.reload();
  await inHome((home) => home.toContain("While the command was away"));
  await open(page, link);
  await expect(page.getByText("already paired").first()).toBeVisible();
  expect(addresses.join()).not.toContain(link.split("home=")[1]);

  await press(page, "Unpair");
  await expect(page.getByText("Your agents on this computer")).toBeHidden();
  expect(await storedText(page)).not.toContain(link.split("home=")[1]);
  await expect(page.getByText("as they were when you unpaired")).toBeVisible();
});

test.describe(() => {
  test.use({ serviceWorkers: "allow" });

  test("a paired page takes the home's model, and on a phone says what is unfinished until an agent's server is host", async ({
    page,
    guard,
    computer,
  }) => {
    await computer.ok(["model", "use", await modelFolder()]);
    const [port] = await freePorts(1);
    const terminal = computer.start(["--port", String(port)]);
    const [link] = /http:\S+home=\w+/.exec((await terminal.printed(/home=\w+\n/)).out);
    const at = (hash) => new URL(hash, link).href;
    guard.allowOrigin(link);
    await page.setViewportSize({ width: 360, height: 700 });
    await open(page, at("#/"));
    await expect(page.getByRole("button", { name: "Download the model" })).toBeVisible();
    await open(page, at("#/connect"));
    await expect(page.getByRole("button", { name: `Copy carryover --port ${port}` })).toBeVisible();
    const [note] = await seed(page, [{ text: "I live in Lisbon", shelf: "fact" }]);
    await open(page, link);
    await press(page, "Pair");
    await open(page, at("#/settings"));
    await expect(page.getByText("It has read your note")).toBeVisible({ timeout: 60_000 });

    await page.evaluate(() => navigator.serviceWorker.ready);
    await open(page, at(`#/note/${note.id}`));
    await page.reload();
    await expect(page.getByRole("button", { name: "Retract" })).toBeVisible();
    terminal.child.kill("SIGKILL");
    await terminal.ended;
    await press(page, "Retract");
    await expect(page.getByText("Unfinished:")).toBeInViewport();
    await expect(page.getByText("no longer hear it")).toBeHidden();
    expect(await axeViolations(page)).toEqual([]);

    const agent = await mcpClient({
      command: process.execPath,
      args: [computer.script, "mcp"],
      env: computer.env,
      cwd: computer.user,
    });
    await agent.listTools();
    await expect(page.getByText("Unfinished:")).toBeHidden();
    expect(await callTool(agent, "wake")).not.toContain("Lisbon");
    await agent.close();
  });
});

test("on a hosted copy, Connect leads to sync, and not to a link for another notebook", async ({
  page,
  guard,
}) => {
  for (const path of ["/", "/carryover/"]) {
    const site = await startSite(path);
    guard.allowOrigin(site.url);
    await open(page, `${site.url}#/connect`);
    await expect(page.getByRole("button", { name: "Copy carryover sync" })).toBeVisible();
    await expect(page.getByText("open the link that it prints")).toBeHidden();
    site.stop();
  }
});
