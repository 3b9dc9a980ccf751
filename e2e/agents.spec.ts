import { readFileSync } from "node:fs";
import { strFromU8, unzipSync } from "fflate";
import { button, clipboardText, expect, open, seed, test, texts } from "./support/fixtures.ts";
import { axeViolations, overflow } from "./support/looks.ts";
import { readFolder } from "./sync/copier.ts";
import { preload } from "./sync/device.ts";

/** What release 2 stored for a linked folder, and left in it. Never write it anew. */
const LINKED = JSON.parse(readFileSync("e2e/fixtures/linked-folder-v2.json", "utf8"));

/** The browser's private file system stands in for the folder that a person picked. */
function restoreLink(page, files) {
  return page.evaluate(
    async ({ link, log, files }) => {
      await window.carryover.importFiles([new File([log], "log")]);
      const handle = await (await navigator.storage.getDirectory()).getDirectoryHandle("work", {
        create: true,
      });
      for (const [name, text] of Object.entries(files))
        await new Blob([text])
          .stream()
          .pipeTo(await (await handle.getFileHandle(name, { create: true })).createWritable());
      const request = indexedDB.open("carryover");
      await new Promise((resolve) => request.addEventListener("success", resolve));
      const transaction = request.result.transaction("local", "readwrite");
      transaction.objectStore("local").put([{ ...link, handle }], "agents/links");
      await new Promise((resolve) => transaction.addEventListener("complete", resolve));
      request.result.close();
    },
    { ...LINKED, files },
  );
}

const namesIn = async (page) => [...(await readFolder(page, "work")).keys()].sort();

test("a folder that was linked loses our files, and its replies are offered", async ({ app }) => {
  await restoreLink(app, LINKED.files);
  await app.setViewportSize({ width: 320, height: 700 });
  await app.reload();
  await expect(app.getByText("Linked folders are gone, so “work”")).toBeVisible();
  expect(await namesIn(app)).toEqual(
    Object.keys(LINKED.files)
      .filter((name) => name.includes("inbox"))
      .sort(),
  );
  expect([await overflow(app), await axeViolations(app)]).toEqual([0, []]);

  await button(app, "Review the replies").click();
  await button(app, "Accept all").click();
  await expect
    .poll(async () => (await texts(app)).sort())
    .toEqual(["The door is oak.", "The gate is green.", "The roof is felt."]);
  expect(await app.evaluate(async () => (await window.carryover.notes({ project: "shed" })).total)).toBe(3);
  await button(app, "Forget the folder").click();
  await expect(app.getByText("Linked folders are gone")).toBeHidden();
});

test("a linked folder that is out of reach is cleared once it is allowed, but for others' files", async ({
  app,
}) => {
  await restoreLink(app, {
    ...LINKED.files,
    "CARRYOVER-answers.md": "Mine",
    "CARRYOVER-inbox.md": "",
    "CARRYOVER-inbox.held-1.md": "",
  });
  await app.reload();
  await button(app, "Forget the folder").waitFor();
  expect(await namesIn(app)).toEqual(["CARRYOVER-answers.md"]);

  await restoreLink(app, { "CARRYOVER.md": LINKED.files["CARRYOVER.md"] });
  const guard = () => {
    const { entries } = FileSystemDirectoryHandle.prototype;
    Object.assign(FileSystemDirectoryHandle.prototype, {
      async *entries() {
        if (!(await caches.has("allowed"))) throw new DOMException("", "NotAllowedError");
        yield* entries.call(this);
      },
      requestPermission: () => caches.open("allowed").then(() => "granted"),
    });
  };
  await preload(app, `(${guard})()`);
  await app.reload();
  await expect(app.getByText("cannot reach the folder")).toBeVisible();
  await button(app, "Allow the folder").click();
  await expect(app.getByText("The copy of your notes is removed")).toBeVisible();
  expect(await namesIn(app)).toEqual(["CARRYOVER-answers.md"]);
});

test("the address of linked folders leads to Connect", async ({ page }) => {
  await open(page, "#/agents");
  await page.getByLabel("Steps for").selectOption("Codex");
  await button(page, "Copy carryover connect codex").click();
  await expect.poll(() => clipboardText(page)).toBe("carryover connect codex");
});

test("Files exports a project as a zip", async ({ page }) => {
  await open(page, "#/files");
  const [felt] = await seed(page, [{ text: "The roof is felt.", project: "garden shed", shelf: "fact" }]);
  await seed(page, [
    { text: "The roof is slate.", project: "garden shed", shelf: "fact", replaces: [felt.id] },
  ]);
  await expect(page.getByLabel("Project to share")).toHaveValue("garden shed");
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("button", { name: "Export zip" }).click(),
  ]);
  expect(download.suggestedFilename()).toBe("garden-shed-memory.zip");
  const files = unzipSync(readFileSync(await download.path()));
  expect(strFromU8(files["MEMORY.md"])).toContain("(topics/facts.md)");
  expect(strFromU8(files["topics/facts.md"])).toContain("- ~~[stated] The roof is felt.~~ superseded 2");
});
