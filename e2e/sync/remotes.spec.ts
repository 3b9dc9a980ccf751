/** Every kind of remote. All that needs S3 is here, so that its server starts once. */
import { fileURLToPath } from "node:url";
import { build } from "vite";
import { openNotebook } from "../../worker/notebook.ts";
import { memoryPlatform } from "../../worker/platform/memory/platform.ts";
import { openRemote } from "../../worker/sync/connection.ts";
import { Keyring } from "../../worker/sync/encryption/keyring.ts";
import { openSegment } from "../../worker/sync/engine/segment.ts";
import { cheapKeySegment } from "../../worker/sync/testing/cheap-key.ts";
import { CONFORMANCE } from "../../worker/sync/testing/conformance.ts";
import { expect, needs, open, seed } from "../support/fixtures.ts";
import { answerPicker, Copier, readFolder } from "./copier.ts";
import { connect, exportOf, fillRemote, headline, PASSPHRASE, press, storedText, sync } from "./device.ts";
import { test } from "./fixtures.ts";

const FOLDER = { type: "folder" };

test.describe("conformance", () => {
  // The suite runs in the page, whose policy allows no remote.
  test.use({ bypassCSP: true });

  test("of a folder, rclone, nginx and SeaweedFS", async ({ app, guard, webdav, nginx, s3 }) => {
    needs(nginx, "nginx");
    guard.allowOrigin(nginx.url);
    const entry = fileURLToPath(new URL("../../worker/sync/testing/in-browser.ts", import.meta.url));
    const lib = { entry, formats: ["iife"], name: "suite" };
    const [{ output }] = await build({ configFile: false, logLevel: "error", build: { write: false, lib } });
    await app.addScriptTag({ content: output[0].code });
    const remotes = {
      folder: FOLDER,
      rclone: webdav,
      nginx: { type: "webdav", url: nginx.url, ...nginx.login },
      s3,
    };
    for (const [kind, settings] of Object.entries(remotes)) {
      for (const name of Object.keys(CONFORMANCE))
        await test.step(`${kind}: ${name}`, () =>
          app.evaluate((given) => suite.check(...given), [name, settings]));
    }
  });
});

for (const passphrase of [undefined, PASSPHRASE]) {
  test.describe(`three devices that worked offline converge, ${passphrase ? "encrypted" : "plain"}`, () => {
    test("over a folder", async ({ newProfile }) => {
      const copier = new Copier();
      const key = passphrase && (await cheapKeySegment(passphrase));
      if (key) copier.files.set(key.name, Buffer.from(key.bytes));
      const devices = (await Promise.all([newProfile(), newProfile(), newProfile()])).map(inBrowser);
      const between = ({ page }, calm) => copier.visit(page, calm);
      await converge(devices, { ...FOLDER, passphrase }, between, async () => copier.files);
      expect([...copier.mishaps].sort()).toEqual(["conflict copy", "delay", "partial file"]);
    });
    test("over WebDAV", ({ app, webdav }) => convergeOverServer(app, { ...webdav, passphrase }));
    test("over S3", ({ app, s3 }) => convergeOverServer(app, { ...s3, passphrase }));
  });
}

test("a folder and S3 are set up from the screen, one after the other", async ({ app, s3 }) => {
  await seed(app, ["first"]);
  await answerPicker(await open(app, "#/sync"), "remote");
  await app.getByRole("button", { name: /^A folder in Dropbox.*not work on a phone/ }).click();
  await press(app, "Choose a folder…");
  await expect(app.getByText("remote", { exact: true })).toBeVisible();
  await press(app, "Connect");
  await expect(headline(app)).toHaveText("Synced just now");
  expect([...(await readFolder(app)).values()].join()).toContain("| first");

  await press(app, "Settings");
  await fillRemote(app, { ...s3, secretAccessKey: "wrong" });
  await press(app, "Connect");
  await expect(app.getByRole("alert")).toContainText("refused the access key or its secret");
  await app.getByLabel("Address").fill("https://s3.us-west-004.backblazeb2.com/notes");
  await expect(app.getByText("Backblaze B2 keeps every version")).toBeVisible();
  await connect(app, s3);
  await expect(app.getByText(s3.url)).toBeVisible();
});

function inBrowser(page) {
  return {
    page,
    call: (name, ...args) => page.evaluate(([name, args]) => window.carryover[name](...args), [name, args]),
    sync: (remote) => sync(page, remote),
    exported: () => exportOf(page),
    stored: () => storedText(page),
  };
}

/** The same core as the command runs it. */
function inNode() {
  const notebook = openNotebook(memoryPlatform());
  const exported = async () => (await notebook.exportLog()).text();
  return {
    call: (name, ...args) => notebook[name](...args),
    sync: notebook.sync,
    exported,
    stored: exported,
  };
}

async function convergeOverServer(page, settings) {
  const remote = await openRemote(settings, memoryPlatform());
  const key = settings.passphrase && (await cheapKeySegment(settings.passphrase));
  if (key) await remote.put(key.name, key.bytes);
  const download = async ({ name }) => [name, await remote.get(name)];
  const files = async () => new Map(await Promise.all((await remote.list()).map(download)));
  await converge([inNode(), inBrowser(page), inNode()], settings, async () => {}, files);
}

async function converge(devices, remote, between, files) {
  const [laptop, phone, tablet] = devices;
  const sweep = async (calm) => {
    const results = [];
    for (const device of devices) {
      await between(device, calm);
      results.push(await device.sync(remote));
      expect(results.at(-1).message).toBeUndefined();
      await between(device, calm);
    }
    return results;
  };
  const setOffline = (isOffline) =>
    Promise.all(devices.map(({ page }) => page?.context().setOffline(isOffline)));
  const project = "warbler";
  const note = (device, text, more) => device.call("note", { text, project, ...more });
  const port = await note(laptop, "The port is 5555", { shelf: "fact" });
  const code = await note(laptop, "The gate opens to a xylophone", { source: "xylophone manual" });
  const storage = await note(laptop, "Storage is SQLite", { kind: "decision" });
  await sweep(true);

  await setOffline(true);
  await note(laptop, "The port is 6666", { shelf: "fact", replaces: [port.id] });
  await phone.call("erase", code.id);
  await note(phone, "Storage is Postgres", { kind: "decision", replaces: [storage.id] });
  await note(tablet, "The gate has no code now", { replaces: [code.id], source: null });
  await tablet.call("erase", (await tablet.call("note", { text: "Another xylophone" })).id);
  await tablet.call("note", { text: "Zoë prefers 緑茶", private: true });
  await setOffline(false);

  for (const calm of [false, false, true, true]) await sweep(calm);
  expect(await sweep(true)).toEqual(Array(3).fill({ sent: 0, received: 0 }));
  const contextOf = (device) => device.call("context", { project });
  for (const device of devices) {
    expect(await device.exported()).toBe(await laptop.exported());
    expect(await contextOf(device)).toEqual(await contextOf(laptop));
    expect(await device.stored()).not.toContain("xylophone");
  }
  expect((await phone.call("notes", { includePrivate: true })).total).toBe(6);
  expect((await contextOf(phone)).text).toMatch(/6666/);

  const keyring = remote.passphrase && new Keyring(remote.passphrase);
  const lines = new Set();
  for (const [name, bytes] of await files()) {
    expect(/warbler|Postgres|carryover-log/.test(Buffer.from(bytes))).toBe(!keyring);
    for (const { line } of (await openSegment(name, bytes, keyring)).records) lines.add(line);
  }
  expect([...lines].sort()).toEqual((await laptop.exported()).split("\n").slice(1, -2));
}
