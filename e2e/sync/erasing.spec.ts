import { WORTH_SAVING } from "../../worker/api/checkpoints.ts";
import { expect, open, seed, switchProject, test } from "../support/fixtures.ts";
import { axeViolations } from "../support/looks.ts";
import { exportOf, importText, storedText, textsOf } from "./device.ts";

/** Its own stem, so that the index spells it the same. */
const WORD = "zanzibar";
/** Enough notes for the index to be saved. */
const FILLER = Array.from({ length: WORTH_SAVING }, (_, n) => `- Filler line ${n}`).join("\n");

test("erased text leaves every store, and no backup or file brings it back", async ({ app }) => {
  const project = "warbler";
  const memory = `# Heading ${WORD}\n- Imported ${WORD} line\n`;
  await importText(app, "filler.md", FILLER);
  const [first] = await seed(app, [
    { text: `The code is ${WORD}`, project, topic: WORD, source: WORD, origin: WORD },
  ]);
  const [second] = await seed(app, [
    { text: `The code is ${WORD} two`, project, replaces: [first.id] },
    { text: "Fed the birds", project },
  ]);
  await app.evaluate(
    async ([memory, project, word]) => {
      const { carryover } = window;
      await carryover.importFiles([new File([memory], "MEMORY.md")], { project: "case" });
      await carryover.applyReply(`CARRYOVER case r4k\nFACT stated: Replied ${word} ;;\nEND 1`);
      const [block] = await carryover.cover({ project, lines: 1 });
      await carryover.applyReply(
        `CARRYOVER ${project} r4k\nSUMMARY ${block.id}: Summed up ${word} ;;\nEND 1`,
      );
    },
    [memory, project, WORD],
  );
  await app.reload();
  await switchProject(app, project);
  await open(app, "#/context");
  await app.getByRole("button", { name: "Copy context" }).click();
  await expect(app.getByText("Context copied")).toBeVisible();
  const found = () => app.evaluate(async (word) => (await window.carryover.recall(word)).total, WORD);
  expect(await found()).toBe(3);
  const backup = await exportOf(app);
  expect(backup).toMatch(/ summary .*Summed up.*key=handoff/s);
  const count = (text) => text.split(WORD).length;
  await expect
    .poll(async () => count(await storedText(app)), "the saved index")
    .toBeGreaterThan(count(backup));

  await open(app, `#/note/${second.id}`);
  await app.getByRole("button", { name: "Erase…" }).click();
  const dialog = app.getByRole("dialog");
  await expect(dialog).toContainText("1 other version will stay");
  await expect(dialog).toContainText("out of reach");
  expect(await axeViolations(app)).toEqual([]);
  await dialog.getByLabel("All 2 versions").check();
  await dialog.getByRole("button", { name: "Erase 2 notes for good" }).click();
  await expect(app.getByText("Erased 2 notes.")).toBeVisible();

  await open(app, "#/projects");
  const card = app.getByRole("region", { name: "Project case" });
  await card.getByText("Fading and erasing").click();
  await card.getByRole("button", { name: "Erase project" }).click();
  await expect(dialog.getByRole("button", { name: "Erase 2 notes for good" })).toBeDisabled();
  await dialog.getByLabel("Yes, erase every note").check();
  await dialog.getByRole("button", { name: "Erase 2 notes for good" }).click();
  await expect(card).toBeHidden();

  expect(await storedText(app)).not.toContain(WORD);
  expect((await importText(app, "backup.txt", backup)).added).toBe(0);
  expect((await importText(app, "MEMORY.md", memory)).added).toBe(0);
  expect(await found()).toBe(0);
  expect((await storedText(app)) + (await exportOf(app))).not.toContain(WORD);

  // Only the person can ask for it anew.
  await open(app, "#/files");
  const file = { name: "MEMORY.md", mimeType: "text/plain", buffer: Buffer.from(memory) };
  await app.getByLabel("Files to import").setInputFiles(file);
  await app.getByLabel("Into project").fill("reopened");
  await app.getByLabel("Bring it in anew").check();
  await app.getByRole("button", { name: "Import 1 note" }).click();
  await expect.poll(found).toBe(1);
});

test("retention proposes old forgotten notes, and erases only those left ticked", async ({ app }) => {
  const old = ["Old and dull", "Old but dear"].map((text) => ({ text, project: "shop", at: "2020-01-01" }));
  await seed(app, [...old, { text: "Fresh", project: "shop" }]);
  await open(app, "#/projects");
  const card = app.getByRole("region", { name: "Project shop" });
  await card.getByText("Fading and erasing").click();
  await card.getByLabel("Old notes").selectOption("365");
  await expect(card).toContainText("2 old faded notes could be erased");
  await card.getByRole("button", { name: "Look through them" }).click();
  await app.getByLabel("Old but dear").uncheck();
  expect(await axeViolations(app)).toEqual([]);
  await app.getByRole("button", { name: "Erase for good" }).click();
  await expect.poll(() => textsOf(app)).toEqual(["Fresh", "Old but dear"]);
});
