import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { MEMORY_PROMPT } from "../app/files/prompt.ts";
import { encryptBackup } from "../worker/sync/encryption/age-file.ts";
import { fixture, optMemStore } from "../worker/testing/files.ts";
import { button, clipboardText, expect, seed, switchProject, test } from "./support/fixtures.ts";
import { axeViolations, overflow } from "./support/looks.ts";
import { stallCommits } from "./support/slow-disk.ts";

const toFiles = (page) => page.evaluate(() => location.assign("#/files"));
const notesOf = async (page) =>
  (await page.evaluate(() => window.carryover.notes({ includePrivate: true }))).notes;
const currentOf = async (page) =>
  (await notesOf(page)).flatMap(({ status, text }) => (status === "current" ? text : [])).sort();

async function choose(page, files) {
  await toFiles(page);
  const chosen = Object.entries(files).map(([name, content]) => ({
    name,
    mimeType: "text/plain",
    buffer: Buffer.from(content),
  }));
  await page.getByLabel("Files to import").setInputFiles(chosen);
}

async function accept(page, name = /^Import/) {
  await button(page, name).click();
  await expect(page.getByRole("heading", { name: /^Imported|^Nothing new/ })).toBeVisible();
}

async function downloaded(page, format) {
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    button(page, `Download ${format}`).click(),
  ]);
  return readFileSync(await download.path());
}

test("from the first visit to a copied context takes four actions", async ({ app }) => {
  await button(app, "Copy the prompt").click();
  await expect.poll(() => clipboardText(app)).toBe(MEMORY_PROMPT);
  await app.evaluate((text) => navigator.clipboard.writeText(text), fixture("claude-export.md"));
  await app.getByLabel("Paste the answer").press("ControlOrMeta+v");
  await expect(app.getByText("words around the list").first()).toBeVisible();
  expect(await notesOf(app)).toEqual([]);
  await accept(app, "Import 4 notes");
  await button(app, "Copy for a chat").click();
  await expect.poll(() => clipboardText(app)).toMatch(/ALWAYS\n.*Give the answer first/s);
  await expect(app.getByLabel("Paste the answer")).toHaveValue("");
  await app.keyboard.press("ControlOrMeta+z");
  await expect.poll(() => notesOf(app)).toEqual([]);
  await expect(button(app, "Undo this import")).toBeHidden();
  await button(app, "Redo").click();
  await expect.poll(() => notesOf(app)).toHaveLength(4);
});

test("a folder goes into a new project, is undone after a reload, and leaves in every format", async ({
  app,
  newProfile,
}, info) => {
  const files = {
    ...optMemStore(23, "store/"),
    "MEMORY.md": fixture("MEMORY.md"),
    "photo.png": Buffer.alloc(99, 1),
  };
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(info.outputPath("memory", name)), { recursive: true });
    writeFileSync(info.outputPath("memory", name), content);
  }
  const importFolder = async () => {
    await app.getByLabel("Folder to import").setInputFiles(info.outputPath("memory"));
    await expect(app.getByText("This is a binary file")).toBeVisible();
    await app.getByLabel("Into project").fill("warbler");
    await accept(app, "Import 33 notes");
  };
  await toFiles(app);
  await importFolder();
  await app.reload();
  await button(app, "Undo this import").click();
  await expect.poll(() => notesOf(app)).toEqual([]);
  await importFolder();
  await expect(app.getByLabel("Current project")).toHaveValue("named:warbler");

  const other = await newProfile();
  await choose(other, { "notes.md": await downloaded(app, "Markdown") });
  await accept(other, "Import 31 notes");
  expect(await currentOf(other)).toEqual(await currentOf(app));
  await choose(other, { "notes.csv": await downloaded(app, "CSV") });
  await expect(other.getByText("31 already here")).toBeVisible();
  await button(other, "Cancel").click();
  await choose(other, {
    "notes.json": await downloaded(app, "JSON"),
    "store.zip": await downloaded(app, "OptMem store"),
  });
  await expect(other.getByText("2 new · 31 already here")).toBeVisible();
  await expect(other.getByText("26 summaries")).toBeVisible();
});

test("the preview asks about dates, and offers changes, retractions and the nearest notes", async ({
  app,
}) => {
  await seed(app, [{ text: "Frontend framework is React", shelf: "fact" }]);
  await choose(app, { "MEMORY.md": "- The port is 5555\n- Logs go to syslog\n- CI is green" });
  await accept(app);
  await choose(app, {
    "MEMORY.md":
      "- The port is 6060\n- Logs go to syslog\n- Frontend framework is Svelte\n- Shipped (03/04/2026)",
  });
  await app.getByLabel("4 Mar 2026 (month first)").check();
  expect(await button(app, /^Undo$/).count()).toBe(0);
  await expect(button(app, "Import 3 notes")).toBeEnabled();
  await expect(app.getByLabel("Replace The port is 5555")).toBeChecked();
  await app.getByLabel("Retract this note").check();
  await app.getByLabel(/This replaces Frontend framework is React/).check();
  expect(await axeViolations(app)).toEqual([]);
  await app.setViewportSize({ width: 320, height: 640 });
  expect(await overflow(app)).toBe(0);
  await accept(app);
  expect(await currentOf(app)).toEqual([
    "Frontend framework is Svelte",
    "Logs go to syslog",
    "Shipped",
    "The port is 6060",
  ]);
  expect((await notesOf(app))[0]).toMatchObject({ text: "Shipped", at: "2026-03-04" });
});

test("a truncated log can be salvaged, and an encrypted one asks for its passphrase", async ({
  app,
  newProfile,
}) => {
  await seed(app, ["One", "Two", { text: "Three", private: true }]);
  await toFiles(app);
  const log = await downloaded(app, "Full backup");
  const other = await newProfile();
  await choose(other, { "log.txt": log.subarray(0, -20) });
  await expect(other.getByRole("alert")).toContainText("Line 4: The log is truncated");
  await expect(button(other, "Import")).toBeDisabled();
  await button(other, "Salvage 2 whole lines").click();
  await expect(other.getByText("Two", { exact: true })).toBeVisible();
  await accept(other, "Import 2 notes");

  await choose(other, { "backup.age": await encryptBackup(log, "right", { workFactor: 4 }) });
  for (const [passphrase, answer] of [
    ["wrong", "does not open this backup"],
    ["right", "1 new · 2 already here"],
  ]) {
    await other.getByLabel("Passphrase").fill(passphrase);
    await button(other, "Open the backup").click();
    await expect(other.getByText(answer)).toBeVisible();
  }
  await accept(other);
  expect(await await other.evaluate(async () => (await window.carryover.exportLog()).text())).toBe(
    log.toString(),
  );

  await other.keyboard.press("ControlOrMeta+z");
  await expect(other.getByRole("dialog")).toContainText("on every device");
  await button(other, "Keep the notes").click();
  expect(await notesOf(other)).toHaveLength(3);
  await button(other, "Undo this import").click();
  await button(other, "Undo everywhere").click();
  await expect.poll(() => notesOf(other)).toHaveLength(2);
});

test("a preview takes more files, keeps its ticks, and leaves the chosen project alone", async ({ app }) => {
  await seed(app, [{ text: "Logs go to syslog", project: "work" }]);
  await app.setViewportSize({ width: 390, height: 844 });
  await choose(app, {
    "answer.md":
      "## Instructions\n[unknown] - No emoji\n## Other\n[unknown] - Sees a therapist\n[unknown] - Uses a Mac %%and Linux%%\n[unknown] - DB_PASSWORD=s3cret-one",
  });
  const row = (text) => app.getByRole("listitem").filter({ hasText: text });
  await expect(app.getByRole("heading", { name: "Which of these are for every agent?" })).toBeVisible();
  await row("Uses a Mac").getByLabel("For every agent").check();
  await row("DB_PASSWORD").getByLabel("Private").check();
  await app.getByLabel("Import anyway: and Linux").check();
  await app.evaluate(() => location.assign("#/search"));
  await app.evaluate(() => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File(["note,project\nBoiler serviced,home"], "notes.csv"));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
  });
  await expect(row("Uses a Mac").getByLabel("For every agent")).toBeChecked();
  await expect(button(app, "Import 6 notes")).toBeEnabled();
  expect([await axeViolations(app), await overflow(app)]).toEqual([[], 0]);
  await accept(app);
  await expect(app.getByLabel("Current project")).toHaveValue("all");
  const { text } = await app.evaluate(() => window.carryover.context({ project: "work" }));
  expect(text.match(/emoji|Mac|therapist|s3cret/g).sort()).toEqual(["Mac", "emoji"]);
  expect((await notesOf(app)).filter((note) => note.private)).toHaveLength(1);

  await switchProject(app, "work");
  await choose(app, { "more.csv": "note,project\nGutters cleared,home" });
  await expect(button(app, "Import 1 note")).toBeEnabled();
  // The second half of a double click comes while the import is being saved, and cancels nothing.
  await app.evaluate(() => scrollTo(0, document.documentElement.scrollHeight));
  const place = await button(app, "Import 1 note").boundingBox();
  const release = await stallCommits(app);
  await button(app, "Import 1 note").click();
  await expect(app.getByRole("progressbar")).toBeVisible();
  await app.mouse.down({ clickCount: 2 });
  await app.mouse.up({ clickCount: 2 });
  expect(await button(app, "Import 1 note").boundingBox()).toEqual(place);
  await release();
  await expect(app.getByRole("heading", { name: "Imported 1 note" })).toBeVisible();
  await expect(app.getByLabel("Current project")).toHaveValue("named:work");
});

test("a Private tick stays while a project's name is typed", async ({ app }) => {
  await choose(app, { "pasted.md": "- Sees a therapist\n- Uses a Mac" });
  const tick = app.getByRole("listitem").filter({ hasText: "therapist" }).getByLabel("Private");
  await tick.check();
  for (const name of ["home", "work"]) {
    await app.getByLabel("Into project").fill(name);
    await expect(app.getByText(`For agents in ${name}`)).toHaveCount(1);
    await expect(tick).toBeChecked();
  }
  await accept(app);
  const hidden = (await notesOf(app)).filter((note) => note.private);
  expect(hidden).toMatchObject([{ text: "Sees a therapist", project: "work" }]);
});

test("a paste of 5 MB never reaches the box, shows its progress, and can be cancelled", async ({ app }) => {
  await app.evaluate(() =>
    navigator.clipboard.writeText(
      Array.from({ length: 400_000 }, (_, index) => `- Note ${index}`).join("\n"),
    ),
  );
  await app.getByLabel("Paste the answer").press("ControlOrMeta+v");
  await expect(app.locator("progress[value]")).toBeVisible();
  await button(app, "Cancel").click();
  await expect(app.getByLabel("Paste the answer")).toHaveValue("");
  expect(await notesOf(app)).toEqual([]);
});
