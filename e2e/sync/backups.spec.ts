import { expect, open, seed, test } from "../support/fixtures.ts";
import { answerPicker, readFolder } from "./copier.ts";
import { erase, exportOf, PASSPHRASE, shiftClock, textsOf } from "./device.ts";

const IPHONE =
  "Mozilla/5.0 (iPhone; CPU iPhone OS 18_0 like Mac OS X) AppleWebKit/605.1.15 (KHTML, like Gecko) Version/18.0 Mobile/15E148 Safari/604.1";

test("old unsaved work brings a reminder, and an encrypted backup restores as a merge", async ({
  newProfile,
}) => {
  const phone = await newProfile({ userAgent: IPHONE });
  await phone.evaluate(() => {
    navigator.storage.persist = async () => {
      navigator.storage.persisted = async () => true;
      return true;
    };
  });
  await open(phone, "#/sync");
  await expect(phone.getByText("Not granted")).toBeVisible();
  await seed(phone, ["From the phone"]);
  await expect(phone.getByText(/^Granted/)).toBeVisible();
  await expect(phone.getByText("What you changed since")).toBeVisible();

  await shiftClock(await open(phone, "#/"), 4);
  await expect(phone.getByText(/from 4 days ago .* Safari may delete them after seven days/)).toBeVisible();
  await phone.getByRole("link", { name: "Back up", exact: true }).click();
  await phone.getByRole("dialog").getByLabel("Passphrase").fill(PASSPHRASE);
  await phone.getByLabel("Repeat the passphrase").fill(PASSPHRASE);
  const downloading = phone.waitForEvent("download");
  await phone.getByRole("button", { name: "Download" }).click();
  const download = await downloading;
  const buffer = Buffer.concat(await (await download.createReadStream()).toArray());
  expect(buffer.toString()).toMatch(/^age-encryption\.org\/v1\n-> scrypt /);
  await expect(phone.getByRole("link", { name: "Backed up just now" })).toBeVisible();
  await expect(phone.getByText("no copy for days")).toBeHidden();

  const laptop = await open(await newProfile(), "#/sync");
  await seed(laptop, ["From the laptop"]);
  const choosing = laptop.waitForEvent("filechooser");
  await laptop.getByRole("button", { name: "Restore a backup" }).click();
  await (await choosing).setFiles({ name: download.suggestedFilename(), mimeType: "", buffer });
  await laptop.getByLabel("Passphrase", { exact: true }).fill(PASSPHRASE);
  await laptop.keyboard.press("Enter");
  const accept = laptop.getByRole("button", { name: "Import 1 note" });
  await expect(accept).toBeEnabled();
  expect(await textsOf(laptop)).toEqual(["From the laptop"]);
  await accept.click();
  await expect.poll(() => textsOf(laptop)).toEqual(["From the laptop", "From the phone"]);
});

test("dated backups go to a folder by themselves, and the share sheet takes one", async ({ app }) => {
  const [secret] = await seed(app, ["the secret", "the rest"]);
  await answerPicker(await open(app, "#/sync"), "Backups");
  await app.getByRole("button", { name: "Set up dated backups" }).click();
  await app.getByRole("button", { name: "Choose the backup folder" }).click();
  const backups = async () =>
    [...(await readFolder(app, "Backups"))].sort().map(([, bytes]) => String(bytes));
  await expect(app.getByText(/carryover-backup-\d{4}-\d\d-\d\d-\w{4}\.txt/)).toBeVisible();
  expect(await backups()).toEqual([await exportOf(app)]);
  await erase(app, secret);
  const today = await exportOf(app);
  await expect(async () => expect(await backups()).toEqual([today])).toPass();

  await shiftClock(app, 1);
  await seed(app, ["the next day"]);
  await expect(async () => expect(await backups()).toEqual([today, await exportOf(app)])).toPass();

  await app.evaluate(() => {
    navigator.canShare = () => true;
    navigator.share = async ({ files }) => Object.assign(window, { shared: await files[0].text() });
  });
  await app.getByRole("button", { name: "Back up now" }).click();
  await app.getByRole("button", { name: "Share" }).click();
  await expect.poll(() => app.evaluate(() => window.shared)).toBe(await exportOf(app));
});
