/** Whole notebooks against real servers, as the command meets them. e2e/sync has what needs a browser. */
import { randomUUID } from "node:crypto";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { isAvailable, startGarage, startNginx, startWebdav } from "../../scripts/servers.ts";
import { memoryPlatform } from "../platform/memory/platform.ts";
import { nodeFolder } from "../platform/node/folder.ts";
import { openRemote } from "./connection.ts";
import { SMALL_SEGMENTS } from "./engine/compaction.ts";
import { settingsOf } from "./settings.ts";
import { cheapKeySegment } from "./testing/cheap-key.ts";
import { CONFORMANCE } from "./testing/conformance.ts";
import { testDevice } from "./testing/devices.ts";
import { startRelay } from "./testing/relay.ts";

const device = () => testDevice({ now: new Date().toISOString() });

/** Gives a function that makes the settings of a new folder there. */
function running(type, start) {
  const server = {};
  beforeAll(async () => void Object.assign(server, await start()));
  afterAll(() => server.stop());
  const fresh = () => ({ type, url: `${server.url}${randomUUID()}/`, ...server.login });
  return Object.assign(fresh, { server });
}

function conforms(fresh) {
  test.each(Object.entries(CONFORMANCE))("%s", (_, check) => {
    const { url, ...login } = fresh();
    return check((...path) =>
      openRemote(
        settingsOf({ ...login, url: url + path.map(encodeURIComponent).join("/") }),
        memoryPlatform(),
      ),
    );
  });
}

test.each(Object.entries(CONFORMANCE))("a folder on disk: %s", (_, check) => {
  const root = mkdtempSync(join(tmpdir(), "carryover-remote-"));
  onTestFinished(() => rmSync(root, { recursive: true }));
  return check((...path) => {
    mkdirSync(join(root, ...path), { recursive: true });
    return openRemote({ type: "folder", handle: join(root, ...path) }, { folder: nodeFolder });
  });
});

describe.runIf(isAvailable("nginx"))("nginx", () => {
  const fresh = running("webdav", startNginx);
  conforms(fresh);

  test("takes notes in Japanese under its limit of 1 MiB, in a folder that is not there yet", async () => {
    const [laptop, phone, settings] = [device(), device(), fresh()];
    const lineOf = (_, n) =>
      `2026-01-01T00:00:00.000Z note ${String(n).padStart(16, "0")} n=${n} | ${"記憶".repeat(900)}`;
    await laptop.merge(Array.from({ length: 400 }, lineOf));
    expect(await laptop.sync(settings)).toEqual({ sent: 400, received: 0 });
    expect(await phone.sync(settings)).toEqual({ sent: 0, received: 400 });
    const remote = await openRemote(settings, memoryPlatform());
    expect(Math.max(...(await remote.list()).map(({ size }) => size))).toBeLessThan(1_000_000);
    await expect(remote.put("large", new Uint8Array(2 ** 20 + 1))).rejects.toMatchObject({
      cause: "too-large",
    });
  });
});

describe.runIf(isAvailable("garage"))("Garage", () => {
  const fresh = running("s3", startGarage);
  conforms(fresh);

  test.each([
    [{ region: undefined }, "region", "Enter “garage” as the region"],
    [{ accessKeyId: "GKunknown" }, "password", "refused the access key or its secret"],
    [{ secretAccessKey: "wrong" }, "password", "refused the access key or its secret"],
  ])("%j gets the right advice", async (wrong, cause, advice) => {
    await expect(device().sync({ ...fresh(), ...wrong })).rejects.toMatchObject({
      cause,
      message: expect.stringContaining(advice),
    });
  });

  test("a device whose clock is years behind borrows the server's", async () => {
    const laptop = testDevice({ now: "2001-01-01T00:00:00Z" });
    await laptop.note({ text: "first" });
    expect(await laptop.sync(fresh())).toEqual({ sent: 1, received: 0 });
  });
});

describe.runIf(isAvailable("rclone"))("rclone", () => {
  const fresh = running("webdav", startWebdav);
  const directoryOf = ({ url }) => fresh.server.directory + new URL(url).pathname;
  const filesOf = (settings) =>
    readdirSync(directoryOf(settings)).map((name) => readFileSync(directoryOf(settings) + name));

  test("two devices compact at once", async () => {
    const relay = await startRelay(fresh.server.url);
    onTestFinished(relay.stop);
    const [laptop, phone, newcomer] = [device(), device(), device()];
    const webdav = { ...fresh(), url: `${relay.url}${randomUUID()}/` };
    const texts = Array.from({ length: SMALL_SEGMENTS + 1 }, (_, index) => `Note ${index}.`);
    for (const text of texts) {
      await laptop.note({ text });
      expect(await laptop.sync(webdav)).toEqual({ sent: 1, received: 0 });
    }
    await laptop.note({ text: "From the laptop" });
    await phone.note({ text: "From the phone" });
    // Neither writes its replacement until the other is about to.
    const held = [];
    relay.before = ({ method }) =>
      method !== "PUT" ||
      new Promise((release) => {
        if (held.push(release) >= 2) for (const waiting of held) waiting();
      });
    relay.takeMethods();
    expect(await Promise.all([laptop.sync(webdav), phone.sync(webdav)])).toMatchObject([
      { sent: 1 },
      { sent: 1 },
    ]);
    const deleted = relay.requests.filter(({ method }) => method === "DELETE").map(({ url }) => url);
    expect(deleted.length).toBeGreaterThan(new Set(deleted).size);
    expect(filesOf(webdav).length).toBeLessThan(SMALL_SEGMENTS);
    await newcomer.sync(webdav);
    expect(await newcomer.texts()).toEqual(["From the laptop", "From the phone", ...texts].sort());
  });

  test("a wrong or missing passphrase changes nothing on either side", async () => {
    const [laptop, phone, webdav] = [device(), device(), fresh()];
    const { name, bytes } = await cheapKeySegment("correct horse");
    mkdirSync(directoryOf(webdav));
    writeFileSync(directoryOf(webdav) + name, bytes);
    await laptop.note({ text: "From the laptop" });
    await laptop.sync({ ...webdav, passphrase: "correct horse" });
    await phone.note({ text: "From the phone" });
    const before = [filesOf(webdav), phone.lines()];
    for (const passphrase of ["wrong horse", undefined])
      await expect(phone.sync({ ...webdav, passphrase })).rejects.toMatchObject({ name: "WrongPassphrase" });
    expect([filesOf(webdav), phone.lines()]).toEqual(before);
    rmSync(directoryOf(webdav), { recursive: true });
    await expect(phone.sync(webdav)).rejects.toMatchObject({ name: "WrongPassphrase" });
    expect(() => filesOf(webdav)).toThrow("ENOENT");
  });
});
