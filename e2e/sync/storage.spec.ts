/** The browser's own storage under stress. These use a profile on disk, as a private one keeps all in memory. */
import { expect, open, seed, test } from "../support/fixtures.ts";
import { exportOf, textsOf } from "./device.ts";

/** Gives a function that ends every process of the page's browser, with no chance to tidy up. */
async function killerOf(page) {
  const browser = page.context().browser();
  const { processInfo } = await (await browser.newBrowserCDPSession()).send("SystemInfo.getProcessInfo");
  return () => {
    const gone = new Promise((resolve) => browser.once("disconnected", resolve));
    for (const { id } of processInfo.filter(({ type }) => type === "browser" || type.includes("Storage")))
      process.kill(id, "SIGKILL");
    return gone;
  };
}

test("killed during saves and during an import, it keeps every confirmed note", async ({ launch }) => {
  const IMPORTED = 20_000;
  const confirmed = [];
  let page = await open(await launch({ whole: true }));
  await page.exposeFunction("confirmSaved", (text) => confirmed.push(text));
  let kill = await killerOf(page);
  await page.evaluate(() => {
    const saveForEver = async (writer) => {
      for (let count = 0; ; count++)
        confirmSaved((await window.carryover.note({ text: `Saved ${writer} ${count}` })).text);
    };
    for (const writer of "abc") saveForEver(writer);
  });
  await expect.poll(() => confirmed.length, { intervals: [10] }).toBeGreaterThan(40);
  await kill();

  page = await open(await launch({ whole: true }));
  const saved = await textsOf(page);
  expect(saved).toEqual(expect.arrayContaining(confirmed));
  const importMany = (count) => {
    const lineOf = (_, n) =>
      `2026-01-01T00:00:00.000Z note ${String(n).padStart(16, "0")} n=${n} | Imported ${n}\n`;
    const lines = [
      "carryover-log version=1\n",
      ...Array.from({ length: count }, lineOf),
      `end lines=${count}\n`,
    ];
    return window.carryover.importFiles([new File(lines, "log.txt")]);
  };
  // The worker stalls inside the import's transaction, with some of its rows written.
  await page.workers()[0].evaluate(() => {
    const { put } = IDBObjectStore.prototype;
    let rows = 0;
    IDBObjectStore.prototype.put = function (...given) {
      const request = put.apply(this, given);
      if (this.name === "rows" && ++rows === 10) {
        request.addEventListener("success", () => {
          console.log("midway");
          for (const end = Date.now() + 30_000; Date.now() < end; );
        });
      }
      return request;
    };
  });
  kill = await killerOf(page);
  const midway = page.waitForEvent("console", (message) => message.text() === "midway");
  page.evaluate(importMany, IMPORTED).catch(() => {});
  await midway;
  await kill();

  page = await open(await launch({ whole: true }));
  expect(await textsOf(page)).toEqual(saved);
  expect(await page.evaluate(importMany, IMPORTED)).toEqual({ added: IMPORTED, known: 0, problems: [] });
});

test("with a full quota it says so, keeps the draft, and still exports and backs up", async ({
  launch,
  baseURL,
}) => {
  const page = await launch();
  const session = await page.context().newCDPSession(page);
  const setQuota = (quotaSize) =>
    session.send("Storage.overrideQuotaForOrigin", { origin: new URL(baseURL).origin, quotaSize });
  // Chromium remembers for a while how much room there was, so the quota is small from the start.
  await setQuota(200_000);
  await seed(await open(page), ["Saved while there was room"]);
  const noise = () => crypto.getRandomValues(Buffer.alloc(900)).toString("hex");
  await expect(seed(page, Array.from({ length: 500 }, noise))).rejects.toThrow("storage is full");
  await setQuota(1);

  const draft = `A draft that must not be lost ${noise()}`;
  await page.getByLabel("New note").fill(draft);
  await page.keyboard.press("Enter");
  await expect(page.getByRole("alert")).toContainText("storage is full");
  await page.reload();
  await expect(page.getByLabel("New note")).toHaveValue(draft);
  expect(await exportOf(page)).toContain("Saved while there was room");
  await open(page, "#/sync");
  await page.getByRole("button", { name: "Back up now" }).click();
  const download = page.waitForEvent("download");
  await page.getByRole("button", { name: "Download" }).click();
  expect((await (await (await download).createReadStream()).toArray()).join("")).toBe(await exportOf(page));

  await setQuota(undefined);
  await open(page, "#/");
  await page.getByLabel("New note").press("Enter");
  await expect.poll(() => textsOf(page)).toContain(draft);
});
