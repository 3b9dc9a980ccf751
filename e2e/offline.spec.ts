import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { fixture, optMemStore } from "../worker/testing/files.ts";
import { button, clipboardText, expect, goTo, open, switchProject, test } from "./support/fixtures.ts";
import { startSite } from "./support/site.ts";

test.use({ serviceWorkers: "allow" });

async function bringIn(page, picker, path, project) {
  await goTo(page, "Files");
  await page.getByLabel(picker).setInputFiles(path);
  if (project) await page.getByLabel("Into project").fill(project);
  await button(page, /^Import \d/).click();
  await expect(page.getByRole("heading", { name: /^Imported/ })).toBeVisible();
}

async function copiedContext(page) {
  await page.evaluate(() => navigator.clipboard.writeText(""));
  await switchProject(page, "warbler");
  await goTo(page, "Chats");
  await button(page, "Copy context").click();
  await expect.poll(() => clipboardText(page)).toContain("warbler");
  return clipboardText(page);
}

test("the main job, through the screens and with the host gone", async ({
  page,
  guard,
  newProfile,
}, info) => {
  for (const [name, content] of Object.entries({
    ...optMemStore(20, "store/"),
    "MEMORY.md": fixture("MEMORY.md"),
  })) {
    mkdirSync(dirname(info.outputPath(name)), { recursive: true });
    writeFileSync(info.outputPath(name), content);
  }
  const site = await startSite();
  guard.allowOrigin(site.url);
  await open(page, site.url);
  await page.waitForFunction(() => navigator.serviceWorker.controller, undefined, { timeout: 0 });
  site.stop();
  await page.reload();

  await bringIn(page, "Files to import", info.outputPath("MEMORY.md"), "warbler");
  await bringIn(page, "Folder to import", info.outputPath("store"), "visits");

  await goTo(page, "History");
  const period = page.locator(".period", { hasText: /Résumé of 0 to/ }).first();
  const firstNotes = period.locator(".note-text", { hasText: /^Café visit [01]$/ });
  await expect(period).toBeVisible();
  await expect(async () => {
    for (const closed of await period.locator("[aria-expanded=false].period-title").elementHandles())
      await closed.click();
    await expect(firstNotes).toHaveCount(2, { timeout: 1000 });
  }).toPass();

  await switchProject(page, "All projects");
  await goTo(page, "Search");
  const hits = page.getByRole("list", { name: "Results" }).locator(".note");
  await page.getByLabel("Search notes").fill("geocodr");
  await expect(hits).toHaveText([/Replaced the geocoder/]);
  await page.getByLabel("Search notes").fill("/port is \\d+/");
  await expect(hits).toHaveText([/port is 5555/]);
  await hits.getByRole("link", { name: /Details/ }).click();
  await button(page, "Edit").click();
  await page.getByRole("textbox", { name: "Text" }).fill("The default port is 6060");
  await button(page, "Save correction").click();
  await expect(page.getByRole("region", { name: "History" })).toBeVisible();

  const context = await copiedContext(page);
  expect(context).toMatch(/The default port is 6060.*was: .*5555/);
  expect(context).not.toContain("Café visit");

  await goTo(page, "Files");
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    button(page, /^Download (Whole log|Full backup|Everything)/).click(),
  ]);
  writeFileSync(info.outputPath("log.txt"), readFileSync(await download.path()));
  const other = await newProfile({ serviceWorkers: "block" });
  await bringIn(other, "Files to import", info.outputPath("log.txt"));
  expect(await copiedContext(other)).toBe(context);
});
