/** Erasing in a browser that takes no more. The profile is on disk, as a private one keeps all in memory. */
import { expect, open, seed } from "../support/fixtures.ts";
import { erase, importText, storedText, textsOf } from "./device.ts";
import { test } from "./fixtures.ts";

const SECRETS = ["marmoset", "pangolin", "capybara"].map((word) => `The door code is ${word}`);
const noise = (bytes) => crypto.getRandomValues(Buffer.alloc(bytes)).toString("hex");
const importNoise = (page, lines) =>
  importText(page, `${noise(4)}.md`, Array.from({ length: lines }, () => `- See ${noise(400)}`).join("\n"));

async function storageOf(page, baseURL) {
  const { origin } = new URL(baseURL);
  const session = await page.context().newCDPSession(page);
  return {
    usage: async () => (await session.send("Storage.getUsageAndQuota", { origin })).usage,
    setQuota: (quotaSize) => session.send("Storage.overrideQuotaForOrigin", { origin, quotaSize }),
  };
}

/** Gives the secret notes, and the bytes in use with the reserve. */
async function prepare(launch, baseURL) {
  const page = await open(await launch());
  const notes = await seed(page, SECRETS);
  await importNoise(page, 100);
  const { usage } = await storageOf(page, baseURL);
  await expect.poll(usage).toBeGreaterThan(8 * 2 ** 20);
  const used = await usage();
  await page.context().close();
  return { notes, used };
}

/** In a newly started browser, since Chromium remembers for a while how much room there was. */
async function openWithQuota(launch, baseURL, quota) {
  const page = await launch();
  await (await storageOf(page, baseURL)).setQuota(quota);
  return open(page);
}

test("erasing works each time that the quota is full", async ({ launch, baseURL }) => {
  const { notes, used } = await prepare(launch, baseURL);
  for (const erased of [notes.slice(0, 2), notes.slice(2)]) {
    const page = await openWithQuota(launch, baseURL, used + 500_000);
    for (const lines of [200, 10]) while (await importNoise(page, lines).catch(() => false));
    const more = Array.from({ length: 500 }, () => `Note ${noise(400)}`);
    await expect(seed(page, more)).rejects.toThrow("storage is full");
    const before = await textsOf(page);
    for (const note of erased) {
      await erase(page, note);
      expect(await storedText(page)).not.toContain(note.text);
    }
    await page.reload();
    expect(await textsOf(page)).toEqual(before.filter((text) => !erased.some((note) => note.text === text)));
    await page.context().close();
  }
});

test("under a quota far below what is stored, erasing says why it cannot, and loses nothing", async ({
  launch,
  baseURL,
}) => {
  const { notes } = await prepare(launch, baseURL);
  const page = await openWithQuota(launch, baseURL, 1);
  const before = await textsOf(page);
  await expect(erase(page, notes[0])).rejects.toThrow("too full even to erase");
  await page.reload();
  expect(await textsOf(page)).toEqual(before);
});
