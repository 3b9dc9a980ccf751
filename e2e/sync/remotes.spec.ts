import { fileURLToPath } from "node:url";
import { build } from "vite";
import { memoryPlatform } from "../../worker/platform/memory/platform.ts";
import { openRemote } from "../../worker/sync/connection.ts";
import { Keyring } from "../../worker/sync/encryption/keyring.ts";
import { openSegment } from "../../worker/sync/engine/segment.ts";
import { CONFORMANCE } from "../../worker/sync/testing/conformance.ts";
import { expect, seed } from "../support/fixtures.ts";
import { Copier } from "./copier.ts";
import { erase, exportOf, PASSPHRASE, storedText, sync, textsOf } from "./device.ts";
import { test } from "./fixtures.ts";

const FOLDER = { type: "folder" };

test.describe("conformance", () => {
  // The suite runs in the page, whose policy allows no remote.
  test.use({ bypassCSP: true });

  async function conforms(page, settings) {
    const entry = fileURLToPath(new URL("../../worker/sync/testing/in-browser.ts", import.meta.url));
    const lib = { entry, formats: ["iife"], name: "suite" };
    const [{ output }] = await build({ configFile: false, logLevel: "error", build: { write: false, lib } });
    await page.addScriptTag({ content: output[0].code });
    for (const name of Object.keys(CONFORMANCE))
      await test.step(name, () => page.evaluate((given) => suite.check(...given), [name, settings]));
  }

  test("of a folder", ({ app }) => conforms(app, FOLDER));
  test("of WebDAV", ({ app, webdav }) => conforms(app, webdav));
  test("of S3", ({ app, s3 }) => conforms(app, s3));
});

for (const passphrase of [undefined, PASSPHRASE]) {
  test.describe(`three profiles that worked offline converge, ${passphrase ? "encrypted" : "plain"}`, () => {
    test("over a folder", async ({ newProfile }) => {
      const copier = new Copier();
      const between = (page, calm) => copier.visit(page, calm);
      await converge(newProfile, { ...FOLDER, passphrase }, between, async () => copier.files);
      expect([...copier.mishaps].sort()).toEqual(["conflict copy", "delay", "partial file"]);
    });
    test("over WebDAV", ({ newProfile, webdav }) =>
      convergeOverServer(newProfile, { ...webdav, passphrase }));
    test("over S3", ({ newProfile, s3 }) => convergeOverServer(newProfile, { ...s3, passphrase }));
  });
}

async function convergeOverServer(newProfile, settings) {
  const remote = await openRemote(settings, memoryPlatform());
  const download = async ({ name }) => [name, await remote.get(name)];
  const files = async () => new Map(await Promise.all((await remote.list()).map(download)));
  await converge(newProfile, settings, async () => {}, files);
}

async function converge(newProfile, remote, between, files) {
  test.slow();
  const pages = [await newProfile(), await newProfile(), await newProfile()];
  const [laptop, phone, tablet] = pages;
  const sweep = async (calm) => {
    const results = [];
    for (const page of pages) {
      await between(page, calm);
      results.push(await sync(page, remote));
      expect(results.at(-1).message).toBeUndefined();
      await between(page, calm);
    }
    return results;
  };
  const project = "warbler";
  const [port, code, storage] = await seed(laptop, [
    { text: "The port is 5555", project, shelf: "fact" },
    { text: "The gate code is xylophone", project, source: "xylophone manual" },
    { text: "Storage is SQLite", project, kind: "decision" },
  ]);
  await sweep(true);

  for (const page of pages) await page.context().setOffline(true);
  await seed(laptop, [{ text: "The port is 6666", project, shelf: "fact", replaces: [port.id] }]);
  await erase(phone, code);
  await seed(phone, [{ text: "Storage is Postgres", project, kind: "decision", replaces: [storage.id] }]);
  await seed(tablet, [{ text: "The gate has no code now", project, replaces: [code.id] }]);
  await erase(tablet, (await seed(tablet, ["Another xylophone"]))[0]);
  await seed(tablet, [{ text: "Zoë prefers 緑茶", private: true }]);
  for (const page of pages) await page.context().setOffline(false);

  for (const calm of [false, false, true, true]) await sweep(calm);
  expect(await sweep(true)).toEqual(Array(3).fill({ sent: 0, received: 0 }));
  const contextOf = (page) => page.evaluate((project) => window.carryover.context({ project }), project);
  for (const page of pages) {
    expect(await exportOf(page)).toBe(await exportOf(laptop));
    expect(await contextOf(page)).toEqual(await contextOf(laptop));
    expect(await storedText(page)).not.toContain("xylophone");
  }
  expect(await textsOf(phone)).toHaveLength(6);
  expect((await contextOf(phone)).text).toMatch(/6666/);

  const keyring = remote.passphrase && new Keyring(remote.passphrase);
  const lines = new Set();
  for (const [name, bytes] of await files()) {
    expect(/warbler|Postgres|carryover-log/.test(Buffer.from(bytes))).toBe(!keyring);
    for (const { line } of (await openSegment(name, bytes, keyring)).records) lines.add(line);
  }
  expect([...lines].sort()).toEqual((await exportOf(laptop)).split("\n").slice(1, -2));
}
