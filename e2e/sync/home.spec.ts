/** The app as the command serves it, on a temporary HOME. */
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { freePorts } from "../../scripts/servers.ts";
import { openNotebook } from "../../worker/notebook.ts";
import { nodePlatform } from "../../worker/platform/node/platform.ts";
import { expect, open, seed } from "../support/fixtures.ts";
import { axeViolations } from "../support/looks.ts";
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
});
