import { expect, test } from "vitest";
import { fileOf } from "../testing/files.ts";
import { testNotebook } from "../testing/notebook.ts";

const current = async (book) =>
  (await book.notes()).notes.filter(({ status }) => status === "current").map(({ text }) => text);

test("a change is undone and redone, by whichever notebook is open", async () => {
  const book = testNotebook();
  const reopened = () => testNotebook({ store: book.store });
  const { undo } = await book.edit((await book.note({ text: "React" })).id, { text: "Svelte" });
  const redo = await reopened().undo(structuredClone(undo));
  expect(await current(reopened())).toEqual(["React"]);
  await expect(reopened().undo(undo)).rejects.toThrow(/undone already/);
  const again = await reopened().undo(redo);
  expect(await current(reopened())).toEqual(["Svelte"]);
  await reopened().undo(again);
  expect(await current(reopened())).toEqual(["React"]);
});

test.each([
  [
    "a correction that was corrected",
    (book, id) => book.edit(id, { text: "Cocoa" }),
    (book, id) => book.edit(id, { text: "Tea" }),
    /newer version/,
  ],
  [
    "a project that has notes",
    (book) => book.createProject("home"),
    (book) => book.note({ text: "Tea", project: "home" }),
    /“home” has notes/,
  ],
  [
    "a value that changed again",
    (book, id) => book.edit(id, { source: "a" }),
    (book, id) => book.edit(id, { source: "b" }),
    /changed again/,
  ],
  [
    "a note that was erased",
    (book, id) => book.edit(id, { text: "Tea" }),
    (book, id) => book.erase(id),
    /erased/,
  ],
  ["a change of nothing", (book, id) => book.edit(id, { pinned: false }), () => {}, /changed nothing/],
])("says why it cannot undo %s, and changes nothing", async (_, change, meanwhile, reason) => {
  const book = testNotebook();
  const { result, undo } = await change(book, (await book.note({ text: "Coffee" })).id);
  const otherTab = testNotebook({ store: book.store });
  await otherTab.opened();
  await meanwhile(otherTab, result);
  await expect(book.undo(undo)).rejects.toMatchObject({
    name: "NotFound",
    message: expect.stringMatching(reason),
  });
  expect(book.lines()).toEqual(otherTab.lines());
});

test("a note that its topic struck at once can still be undone", async () => {
  const book = testNotebook();
  await book.note({ text: "Svelte", topic: "stack" });
  await book.undo((await book.save({ text: "React", topic: "stack", at: "2026-01-01" })).undo);
  expect((await book.notes()).total).toBe(1);
});

test("undone text can be found and erased, unless it was redone meanwhile", async () => {
  const book = testNotebook();
  const redos = [];
  for (const text of ["Zebra plan", "Zebra crossing", "Lion"])
    redos.push(await book.undo((await book.save({ text })).undo));
  const { ids, notes } = await book.undone("zebra");
  expect(notes.map(({ text }) => text)).toEqual(["Zebra crossing", "Zebra plan"]);
  await book.undo(redos[1]);
  expect(await book.eraseAll({ undone: ids })).toBe(1);
  expect(
    book
      .lines()
      .join()
      .match(/Zebra \w+/g),
  ).toEqual(["Zebra crossing"]);
});

test("an undone import's text can be found and erased", async () => {
  const book = testNotebook();
  await book.importFiles([fileOf("MEMORY.md", "- Zebra plan\n- Zebra crossing")]);
  await book.undoImport((await book.lastImport()).at);
  expect(await book.eraseAll({ undone: (await book.undone("zebra")).ids })).toBe(2);
  expect(book.lines().join()).not.toContain("Zebra");
});
