/** The served command, and a notebook that stands where the page's would. e2e/sync/home.spec.ts has the page. */
import { once } from "node:events";
import { readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { freePorts } from "../../scripts/servers.ts";
import { openNotebook } from "../../worker/notebook.ts";
import { nodePlatform } from "../../worker/platform/node/platform.ts";
import { testDevice } from "../../worker/sync/testing/devices.ts";
import { Computer } from "../testing/computer.ts";

const computer = new Computer();
const agent = () => openNotebook(nodePlatform(computer.home));
const LINK = /(http:\S+)\/#\/sync\?home=(\w+)\n/;
let [origin, token] = ["", ""];

async function serve(on) {
  const [port] = await freePorts(1);
  return on.start(["--port", String(port)]).printed(/Carryover is at/);
}

beforeAll(async () => {
  await agent().note({ text: "Saved by an agent" });
  [, origin, token] = LINK.exec((await serve(computer)).out);
});
afterAll(() => computer.remove());

async function ask(path, headers, method = "GET", body = undefined) {
  const { hostname: host, port } = new URL(origin);
  const [response] = await once(request({ host, port, path, method, headers }).end(body), "response");
  return [response.statusCode, (await response.toArray()).join("")];
}

function wholeHome() {
  const paths = readdirSync(computer.home, { recursive: true }).map((name) => join(computer.home, name));
  return paths.map((path) => (statSync(path).isFile() ? readFileSync(path, "latin1") : "")).join("\n");
}

test("a request without the token, or from another origin or host name, gets nothing and changes nothing", async () => {
  const authorization = `Bearer ${token}`;
  const [{ name }] = JSON.parse((await ask("/home/segments", { authorization }))[1]);
  expect(await ask(`/home/segments/${name}`, { authorization, origin })).toEqual([
    200,
    expect.stringContaining("Saved by"),
  ]);
  const segment =
    "carryover-log version=1\n2026-01-01T00:00:00.000Z note 0000000000000000 n=0 | Slipped in\nend lines=1\n";
  for (const [headers, status] of [
    [{}, 401],
    [{ authorization: "Bearer " }, 401],
    [{ authorization: `${authorization}0` }, 401],
    [{ authorization, origin: "https://other.example" }, 403],
    [{ authorization, origin: "null" }, 403],
    [{ authorization, host: `other.example:${new URL(origin).port}` }, 403],
  ]) {
    for (const path of [
      "place",
      "given",
      "model/weights",
      "segments",
      `segments/${name}`,
      `segments?home=${token}`,
    ])
      expect(await ask(`/home/${path}`, headers)).toEqual([
        status,
        expect.not.stringMatching(/Saved|carryover-|user/),
      ]);
    expect((await ask("/home/segments", headers, "POST", segment))[0]).toBe(status);
  }
  for (const path of ["segments/../local/pairing-token", "segments/..%2Flocal%2Fpairing-token", "local", "%"])
    expect((await ask(`/home/${path}`, { authorization }))[0]).toBe(404);
  expect((await ask(`/home/segments/${name}`, { authorization }, "DELETE"))[0]).toBe(404);
  expect((await ask("/home/segments", { authorization }, "POST", segment.slice(0, -5)))[0]).toBe(400);
  expect(
    (await ask("/home/segments", { authorization, "content-length": 5e6, connection: "close" }, "POST"))[0],
  ).toBe(413);
  expect(wholeHome()).not.toContain("Slipped in");
});

test("a paired notebook shares notes, erasures and what agents were given", async () => {
  const page = testDevice({ network: { isOnline: () => true, origin } });
  onTestFinished(() => page.close());
  const own = await page.note({ text: "From the page, about zanzibar" });
  await page.start();
  await expect(page.pairHome("wrong")).rejects.toThrow("open its link");
  expect(await page.homeAt(token)).toEqual({ place: computer.home, isPaired: false });
  expect([await page.texts(), await page.askOfCheckouts("given")]).toEqual([[own.text], undefined]);
  expect(wholeHome()).not.toContain("zanzibar");

  await page.pairHome(token);
  const soon = (look) => expect.poll(look, { interval: 20 });
  await soon(page.texts).toEqual([own.text, "Saved by an agent"]);
  await soon(wholeHome).toContain("zanzibar");
  await agent().context();
  expect(await page.askOfCheckouts("given")).toMatchObject([{ kind: "context" }]);

  const theirs = await agent().note({ text: "From an agent, about xylophones" });
  await soon(page.texts).toContain(theirs.text);
  await Promise.all([page.erase(own.id), agent().erase(theirs.id)]);
  await soon(page.texts).toEqual(["Saved by an agent"]);
  await soon(async () => (await agent().notes()).total).toBe(1);
  await soon(wholeHome).not.toMatch(/zanzibar|xylophone/);
  expect(page.lines().join()).not.toMatch(/zanzibar|xylophone/);
});

test("a page whose notes the home folder lost does not take them for shared, and sends them again", async () => {
  const other = new Computer();
  onTestFinished(() => other.remove());
  const [, origin, token] = LINK.exec((await serve(other)).out);
  const page = testDevice({ network: { isOnline: () => true, origin } });
  onTestFinished(() => page.close());
  await page.note({ text: "Kept in the page" });
  await page.start();
  await page.pairHome(token);
  const log = join(other.home, "log");
  const stored = () => readdirSync(log).map((name) => readFileSync(join(log, name), "utf8"));
  const shown = async () => (await page.syncStatus()).home;
  await expect.poll(shown).toMatchObject({ waiting: 0, failure: undefined });
  rmSync(log, { recursive: true });
  await expect.poll(() => stored().join(), { timeout: 10_000 }).toContain("Kept in the page");
  await expect.poll(shown).toMatchObject({ waiting: 0, failure: undefined });

  const theirs = openNotebook(nodePlatform(other.home));
  await page.pairHome(null);
  const before = readdirSync(log);
  await theirs.note({ text: "Only ever in the home" });
  for (const name of readdirSync(log)) if (!before.includes(name)) rmSync(join(log, name));
  await page.pairHome(token);
  await expect
    .poll(shown)
    .toMatchObject({ failure: { message: expect.stringContaining("carryover repair") } });
  rmSync(other.home, { recursive: true });
  await expect.poll(shown).toMatchObject({ failure: { cause: "password" } });
});

test("the link outlasts a restart, and without a usable home folder the app is still served", async () => {
  expect(LINK.exec((await serve(computer)).out)[2]).toBe(token);
  const other = new Computer();
  onTestFinished(() => other.remove());
  writeFileSync(other.home, "a file");
  const ran = await serve(other);
  expect(ran.out).not.toContain("home=");
  await expect.poll(() => ran.err).toContain("cannot pair");
  expect((await fetch(/http:\S+/.exec(ran.out)[0])).status).toBe(200);
});
