/** No test can press the browser's own prompt, so private folders stand in, behind a permission that works as its does. */
import { expect, open, seed, test } from "../support/fixtures.ts";
import { answerPicker, readFolder } from "./copier.ts";
import { headline, preload, press } from "./device.ts";

/** A cache of the folder's name is the permission, as the page and its worker both see it. */
function guardFolders() {
  const { prototype } = FileSystemDirectoryHandle;
  const isWorker = typeof window === "undefined";
  const check = async ({ name }) => {
    if (isWorker && !(await caches.has(name))) throw new DOMException("", "NotAllowedError");
  };
  const { entries, getFileHandle } = prototype;
  Object.assign(prototype, {
    async *entries() {
      await check(this);
      yield* entries.call(this);
    },
    async getFileHandle(...args) {
      await check(this);
      return getFileHandle.apply(this, args);
    },
    async queryPermission() {
      return (await caches.has(this.name)) ? "granted" : "prompt";
    },
    async requestPermission() {
      if (!navigator.userActivation.isActive) throw new DOMException("", "SecurityError");
      if (window.answer === "granted") await caches.open(this.name);
      return window.answer;
    },
  });
}

test("a folder's permission is refused, withdrawn, and asked again after a restart", async ({ launch }) => {
  const start = async () => {
    const page = await launch();
    await preload(page, `(${guardFolders})()`);
    return page;
  };
  const answer = (given) => page.evaluate((answer) => void Object.assign(window, { answer }), given);
  const withdraw = () =>
    page.evaluate(() => Promise.all(["remote", "Backups"].map((name) => caches.delete(name))));
  const inFolder = async (name) => [...(await readFolder(page, name)).values()].join();
  const allowIn = (name) =>
    page.getByRole("region", { name }).getByRole("button", { name: "Allow the folder" });
  let page = await open(await start(), "#/sync");
  const [first] = await seed(page, ["first"]);

  await test.step("refused in the picker", async () => {
    await page.evaluate(() => {
      window.showDirectoryPicker = () => Promise.reject(new DOMException("", "NotAllowedError"));
    });
    await page.getByRole("button", { name: "A folder in Dropbox" }).click();
    await press(page, "Choose a folder…");
    await expect(page.getByText("The browser did not open that folder").first()).toBeVisible();
    await press(page, "Connect");
    await expect(page.getByText("No folder was chosen")).toBeVisible();
  });

  await page.evaluate(() => Promise.all(["remote", "Backups"].map((name) => caches.open(name))));
  await answerPicker(page, "remote");
  await press(page, "Choose a folder…");
  await expect(page.getByText("remote", { exact: true })).toBeVisible();
  await press(page, "Connect");
  await expect(headline(page)).toHaveText("Synced just now");
  await answerPicker(page, "Backups");
  await press(page, "Set up dated backups…");
  await press(page, "Choose the backup folder…");
  await expect(page.getByText("The latest is")).toBeVisible();

  await test.step("withdrawn, and refused at the prompt", async () => {
    await withdraw();
    await seed(page, ["second"]);
    await expect(headline(page)).toHaveText("Access needed");
    await answer("denied");
    await allowIn("Sync between devices").click();
    await expect(page.getByText("“remote” was not allowed").first()).toBeVisible();
    expect(await inFolder("remote")).not.toContain("second");
    await answer("granted");
    await allowIn("Sync between devices").click();
    await expect(headline(page)).toHaveText("Synced just now");
    expect(await inFolder("remote")).toContain("second");
  });

  await test.step("after a restart", async () => {
    await withdraw();
    await page.context().close();
    page = await open(await start());
    await page.evaluate((id) => window.carryover.erase(id), first.id);
    await page.getByRole("link", { name: "See why" }).click();
    await answer("granted");
    for (const region of ["Sync between devices", "Backups"]) {
      await allowIn(region).click();
      await expect(allowIn(region)).toBeHidden();
    }
    await expect(headline(page)).toHaveText("Synced just now");
    for (const name of ["remote", "Backups"]) {
      expect(await inFolder(name)).toContain("| second");
      expect(await inFolder(name)).not.toContain("| first");
    }
  });
});
