import { appendFileSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { strFromU8, unzipSync } from "fflate";
import { clipboardText, expect, open, seed, switchProject, test } from "./support/fixtures.ts";
import { axeViolations, overflow } from "./support/looks.ts";

/** The browser's private file system stands in for the folder that a person would pick. */
async function offerFolder(page) {
  await page.addInitScript(() => {
    window.showDirectoryPicker = async () =>
      (await navigator.storage.getDirectory()).getDirectoryHandle("work", { create: true });
  });
}

const filesOf = (page) =>
  page.evaluate(async () => {
    const files = {};
    for await (const [name, handle] of await window.showDirectoryPicker())
      files[name] = await handle
        .getFile()
        .then((file) => file.text())
        .catch(() => "");
    return files;
  });
const fileOf = (page, name) => expect.poll(async () => (await filesOf(page))[name] ?? "");

const append = (page, text) =>
  page.evaluate(async (more) => {
    const file = await (await window.showDirectoryPicker()).getFileHandle("CARRYOVER-inbox.md", {
      create: true,
    });
    const writable = await file.createWritable({ keepExistingData: true });
    await writable.write({ type: "write", position: (await file.getFile()).size, data: more });
    await writable.close();
  }, text);

test("the round trip through a linked folder", async ({ page }) => {
  await offerFolder(page);
  await open(page);
  await seed(page, [
    { text: "The roof is felt.", project: "shed", shelf: "fact" },
    { text: "The mast is spruce.", project: "boat" },
    ...Array.from({ length: 128 }, (_, day) => ({
      text: `Fitted beam ${day} to drawing ${day * 7}.`,
      project: "shed",
    })),
  ]);
  await switchProject(page, "shed");
  await open(page, "#/agents");
  await page.getByRole("button", { name: "Link a folder" }).click();
  await page.getByLabel("Size").selectOption("1000");
  await fileOf(page, "CARRYOVER.md").toMatch(/\(\d+ notes\)/);
  const context = (await filesOf(page))["CARRYOVER.md"];
  const [header] = /^CARRYOVER .*/m.exec(context);
  const [, roof] = /\[(\w+)\] The roof is felt/.exec(context);
  const [, block] = /^\[(\w+)\] .*\(\d+ notes\)/m.exec(context);
  await page.getByRole("button", { name: "Copy the lines" }).click();
  await expect.poll(() => clipboardText(page)).toContain("CARRYOVER-inbox.md");

  // The link outlives a reload, and works on any screen.
  await open(page, "#/search");
  await page.reload();
  await append(
    page,
    `${header}\nFACT stated: The gate word is zebra. ;;\nREPLACE ${roof} stated: The roof is slate. ;;\nSUMMARY ${block}: Raised the first beams. ;;\nEND 3\n`,
  );
  await page.getByRole("button", { name: "Review", exact: true }).click();
  const diff = page.getByRole("region", { name: "From the folder “work”" });
  await expect(diff).toContainText("3 changes");
  await diff.getByRole("button", { name: "Accept all" }).click();
  await fileOf(page, "CARRYOVER.md").toMatch(/roof is slate.*was: The roof is felt.*Raised the first beams/s);
  await expect.poll(async () => Object.keys(await filesOf(page)).length).toBe(3);

  // It has left the inbox by now. Undone, it waits again, also after a reload.
  await page.keyboard.press("ControlOrMeta+z");
  await expect(diff).toContainText("3 changes");
  await page.reload();
  await diff.getByRole("button", { name: "Accept all" }).click();
  await fileOf(page, "CARRYOVER.md").toContain("The gate word is zebra.");
  await append(page, `${header}\nSEARCH gate mast ;;\nEND 1\n`);
  await fileOf(page, "CARRYOVER-answers.md").toContain("The gate word is zebra.");
  await expect(diff).toHaveCount(0);

  await page.evaluate(async () =>
    window.carryover.erase((await window.carryover.recall("zebra")).hits[0].note.id),
  );
  await expect.poll(async () => Object.values(await filesOf(page)).join()).not.toMatch(/zebra|mast/);

  // A browser takes its permission back between visits; a private folder never loses it, so the worker is told so.
  const [worker] = page.workers();
  const permit = (state) =>
    worker.evaluate((answer) => {
      FileSystemHandle.prototype.queryPermission = async () => answer;
    }, state);
  await open(page, "#/agents");
  await permit("prompt");
  await expect(page.getByText("Needs permission")).toBeVisible();
  await seed(page, [{ text: "Paint it green.", project: "shed", shelf: "rule" }]);
  await page.setViewportSize({ width: 320, height: 700 });
  expect(await overflow(page)).toBe(0);
  expect(await axeViolations(page)).toEqual([]);
  expect((await filesOf(page))["CARRYOVER.md"]).not.toContain("Paint it green.");
  await page.exposeFunction("permit", permit);
  await page.evaluate(() => {
    FileSystemHandle.prototype.requestPermission = () => window.permit("granted").then(() => "granted");
  });
  await page.getByRole("button", { name: "Allow the folder" }).click();
  await fileOf(page, "CARRYOVER.md").toContain("Paint it green.");

  await page.getByLabel("Accept its replies without asking").check();
  await append(page, `${header}\nFACT stated: The door is oak. ;;\nEND 1\n`);
  await fileOf(page, "CARRYOVER.md").toContain("The door is oak.");
  await open(page, "#/activity");
  await page
    .getByText(/notes as its memory/)
    .first()
    .click();
  await expect(page.getByRole("link", { name: "Paint it green." })).toBeVisible();
  expect([await overflow(page), await axeViolations(page)]).toEqual([0, []]);
  await page.getByRole("button", { name: "Undo: work saved “The door is oak.”" }).click();
  await fileOf(page, "CARRYOVER.md").not.toContain("The door is oak.");

  await open(page, "#/connect");
  await page.getByLabel("Steps for").selectOption("Codex");
  await page.getByRole("button", { name: "Copy carryover connect codex" }).click();
  await expect.poll(() => clipboardText(page)).toBe("carryover connect codex");
  expect([await overflow(page), await axeViolations(page)]).toEqual([0, []]);

  await open(page, "#/agents");
  await page.getByRole("button", { name: "Unlink work" }).click();
  await expect.poll(() => filesOf(page)).toEqual({ "CARRYOVER-inbox.md": "" });
  await page.getByRole("button", { name: "Undo" }).click();
  await fileOf(page, "CARRYOVER.md").toContain("Paint it green.");
});

/** As if the person had chosen "Allow on every visit" for a folder. */
function allowFolder(profile, origin, path) {
  const chosen = { path, "display-name": "work", "is-directory": true, readable: true, writable: true };
  const exceptions = {
    file_system_access_extended_permission: { [`${origin},*`]: { setting: 1 } },
    file_system_access_chooser_data: { [`${origin},*`]: { setting: { "chosen-objects": [chosen] } } },
  };
  mkdirSync(join(profile, "Default"), { recursive: true });
  writeFileSync(
    join(profile, "Default/Preferences"),
    JSON.stringify({ profile: { content_settings: { exceptions } } }),
  );
}

/** No test can work the picker, but a drop gives the same kind of handle. */
async function offerOnDisk(page, path) {
  await page.evaluate(() => {
    const take = (event) => {
      event.preventDefault();
      event.stopImmediatePropagation();
      if (event.type !== "drop") return;
      window.dropped = event.dataTransfer.items[0].getAsFileSystemHandle();
      window.showDirectoryPicker = () => window.dropped;
    };
    for (const type of ["dragenter", "dragover", "drop"]) document.addEventListener(type, take, true);
  });
  const session = await page.context().newCDPSession(page);
  const data = { items: [], files: [path], dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"])
    await session.send("Input.dispatchDragEvent", { type, x: 600, y: 300, data });
  await expect.poll(() => page.evaluate(async () => (await window.dropped)?.name)).toBe("work");
}

test("in a folder on disk, no reply is lost that is appended while others are accepted", async ({
  launch,
  baseURL,
}, info) => {
  const folder = info.outputPath("work");
  mkdirSync(folder, { recursive: true });
  const page = await launch((profile) => allowFolder(profile, new URL(baseURL).origin, folder));
  let agent = null;
  try {
    await open(page, "#/agents");
    await offerOnDisk(page, folder);
    await page.getByRole("button", { name: "Link a folder" }).click();
    await expect(page.getByText("Up to date", { exact: true })).toBeVisible();
    await open(page, "#/reply");

    let appended = 0;
    agent = setInterval(() => {
      appendFileSync(
        join(folder, "CARRYOVER-inbox.md"),
        `CARRYOVER - r4k\nFACT stated: Fact ${++appended} ;;\nEND 1\n`,
      );
    }, 250);
    const acceptAll = page.getByRole("button", { name: "Accept all" });
    const total = () => page.evaluate(async () => (await window.carryover.notes({ limit: 0 })).total);
    for (let round = 0; round < 3; round++) {
      const before = await total();
      await expect(async () => {
        await acceptAll.click({ timeout: 2000 });
        expect(await total()).toBeGreaterThan(before);
      }).toPass();
    }
    clearInterval(agent);
    await expect(async () => {
      if (await acceptAll.isVisible()) await acceptAll.click({ timeout: 2000 });
      expect(await total()).toBe(appended);
      expect(readdirSync(folder).sort()).toEqual([
        "CARRYOVER-answers.md",
        "CARRYOVER-inbox.md",
        "CARRYOVER.md",
      ]);
      expect(readFileSync(join(folder, "CARRYOVER-inbox.md"), "utf8")).toBe("");
    }).toPass();
    expect(readFileSync(join(folder, "CARRYOVER.md"), "utf8")).toContain(`Fact ${appended}`);
  } finally {
    clearInterval(agent);
  }
});

test("a browser without folders says so, and exports the zip", async ({ page }) => {
  await page.addInitScript(() => delete window.showDirectoryPicker);
  await open(page, "#/agents");
  const [felt] = await seed(page, [{ text: "The roof is felt.", project: "garden shed", shelf: "fact" }]);
  await seed(page, [
    { text: "The roof is slate.", project: "garden shed", shelf: "fact", replaces: [felt.id] },
  ]);
  await expect(page.getByText("This browser cannot link a folder")).toBeVisible();
  await expect(page.getByLabel("Project to share")).toHaveValue("named:garden shed");
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("button", { name: "Export zip" }).click(),
  ]);
  expect(download.suggestedFilename()).toBe("garden-shed-memory.zip");
  const files = unzipSync(readFileSync(await download.path()));
  expect(strFromU8(files["MEMORY.md"])).toContain("(topics/facts.md)");
  expect(strFromU8(files["topics/facts.md"])).toContain("- ~~[stated] The roof is felt.~~ superseded 2");
});
