import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { MEMORY_PROMPT } from "../app/files/prompt.ts";
import { encryptBackup } from "../worker/sync/encryption/age-file.ts";
import { fixture, optMemStore } from "../worker/testing/files.ts";
import { clipboardText, expect, seed, test } from "./support/fixtures.ts";
import { axeViolations, overflow } from "./support/looks.ts";

const button = (page, name) => page.getByRole("button", { name });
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
  await expect(app.getByText("the code fence around the list").first()).toBeVisible();
  expect(await notesOf(app)).toEqual([]);
  await accept(app, "Import 4 notes");
  await button(app, "Copy context").click();
  await expect.poll(() => clipboardText(app)).toMatch(/ALWAYS\n.*Give the answer first/s);
  await expect(app.getByLabel("Paste the answer")).toHaveValue("");
  await app.keyboard.press("ControlOrMeta+z");
  await expect.poll(() => notesOf(app)).toEqual([]);
  await expect(button(app, "Undo this import")).toBeHidden();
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

test("the preview asks about dates, and offers changes, retractions and suggestions", async ({ app }) => {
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
  const log = await downloaded(app, "Whole log");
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
});

test("a long import shows its progress, and cancelling it changes nothing", async ({ app }) => {
  await choose(app, {
    "long.md": Array.from({ length: 200_000 }, (_, index) => `- Note ${index}`).join("\n"),
  });
  await expect(app.locator("progress[value]")).toBeVisible();
  await button(app, "Cancel").click();
  await expect(button(app, "Choose files")).toBeVisible();
  expect(await notesOf(app)).toEqual([]);
});

test("the shared samples give their results", async ({ app }) => {
  const samples = "../shared/samples";
  test.skip(!existsSync(samples), "needs ../shared, which is no part of the project");
  const importInto = (project, folder, names) =>
    app.evaluate(
      ([project, files]) =>
        window.carryover.importFiles(
          files.map(([name, text]) => new File([text], name)),
          { project },
        ),
      [project, names.map((name) => [name, readFileSync(`${samples}/${folder}/${name}`, "utf8")])],
    );
  const counts = {
    "MEMORY.md": 31,
    "PROJECT.md": 9,
    "feedback_testing.md": 1,
    "project_document_parser.md": 1,
    "mem0_export.json": 4,
  };
  for (const [name, added] of Object.entries(counts)) {
    expect(await importInto(name, "real", [name])).toMatchObject({ added });
    expect(await importInto(name, "real", [name])).toMatchObject({ added: 0, known: added });
  }
  for (const [folder, added] of [
    ["optmem-store", 70],
    ["real/optmem-hand-edited", 16],
  ]) {
    const names = ["LOG.txt", ...readdirSync(`${samples}/${folder}/TREE`).map((size) => `TREE/${size}`)];
    expect(await importInto(folder, folder, names)).toEqual({ added, known: 0, problems: [] });
  }
  const cover = (project, lines) =>
    app.evaluate((scope) => window.carryover.cover(scope), { project, lines });
  const vector = readFileSync(`${samples}/../vectors/optmem-store-16-lines.txt`, "utf8").trim().split("\n");
  expect((await cover("optmem-store", 16)).map(({ text }) => text)).toEqual(
    vector.map((line) => line.replace(/^#\d+(?:-\d+| [\d-]{10}) /, "").trim()),
  );
  expect((await cover("real/optmem-hand-edited", 4))[0]).toMatchObject({ count: 8, written: true });
});
