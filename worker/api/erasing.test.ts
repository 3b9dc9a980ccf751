import { expect, test } from "vitest";
import { memoryPatterns } from "../platform/memory/patterns.ts";
import { testNotebook } from "../testing/notebook.ts";

const logOf = (notebook) => notebook.lines().join("\n");

test("a chain goes with its undone versions; one version says what stays", async () => {
  const notebook = testNotebook();
  const first = await notebook.note({ text: "secret one" });
  const second = await notebook.note({ text: "secret two", replaces: [first.id] });
  const { undo } = await notebook.edit(second.id, { text: "secret three" });
  await notebook.undo(undo);
  await notebook.note({ text: "secret two", project: "other" });
  expect(await notebook.previewErasure({ notes: [second.id] })).toEqual({
    notes: 1,
    fromOtherProjects: 0,
    versionsLeft: 2,
    onlyOutdatedLeft: true,
    copiesLeft: 1,
  });
  expect(await notebook.eraseAll({ chain: first.id })).toBe(3);
  expect(logOf(notebook).match(/secret \w+/g)).toEqual(["secret two"]);
});

test("a project goes with what its notes left behind when they moved, and no other", async () => {
  const notebook = testNotebook();
  const moved = await notebook.note({ text: "secret moved", project: "inbox" });
  await notebook.edit(moved.id, { project: "case" });
  await notebook.note({ text: "secret private", project: "case", private: true, shelf: "fact" });
  await notebook.note({ text: "stays", project: "inbox" });
  await notebook.renameProject("case", "Old case");
  expect(await notebook.previewErasure({ project: "Old case" })).toMatchObject({
    notes: 3,
    fromOtherProjects: 1,
  });
  await notebook.eraseAll({ project: "Old case" });
  expect(logOf(notebook)).not.toContain("secret");
  expect((await notebook.projects()).projects).toMatchObject([{ name: "inbox", notes: 1 }]);
});

test("an unknown note or project erases nothing", async () => {
  const notebook = testNotebook();
  const { id } = await notebook.note({ text: "stays" });
  for (const target of [{ notes: [id, "zzzzzzzz"] }, { project: "nowhere" }])
    await expect(notebook.eraseAll(target)).rejects.toMatchObject({ name: "NotFound" });
  await expect(notebook.eraseAll({ project: undefined })).rejects.toMatchObject({ name: "InvalidInput" });
  expect(logOf(notebook)).toContain("stays");
});

test("retention proposes only a project's old, forgotten, unpinned notes, and erases none", async () => {
  const notebook = testNotebook({ now: "2026-06-01T12:00:00Z" });
  const old = { project: "shop", at: "2025-01-01" };
  await notebook.note({ text: "old and forgotten", ...old });
  await notebook.note({ text: "a fact does not fade", ...old, shelf: "fact" });
  await notebook.note({ text: "in another project", ...old, project: "other" });
  await notebook.note({ text: "forgotten but young", ...old, at: "2026-03-01" });
  await notebook.edit((await notebook.note({ text: "pinned", ...old })).id, { pinned: true });
  expect(await notebook.retention("shop")).toEqual({ days: null, due: 0, notes: [] });
  const { undo } = await notebook.setRetention("shop", 365);
  expect(await notebook.retention("shop")).toMatchObject({ due: 1, notes: [{ text: "old and forgotten" }] });
  expect((await notebook.retention("other")).days).toBeNull();
  await notebook.undo(undo);
  expect((await notebook.retention("shop")).days).toBeNull();
  expect((await notebook.notes()).total).toBe(5);
});

test("a note that was moved takes the copy that it left behind, and no other version", async () => {
  const notebook = testNotebook();
  const first = await notebook.note({ text: "An earlier wording" });
  const reworded = (await notebook.edit(first.id, { text: "The safe opens with 4711" })).result;
  await notebook.erase((await notebook.edit(reworded, { project: "home" })).result);
  expect(notebook.lines().join("\n")).not.toContain("4711");
  expect((await notebook.notes()).notes).toMatchObject([{ text: "An earlier wording", status: "replaced" }]);
});

test.each([
  ["recall", (book) => book.recall("/safe/")],
  ["search", (book) => book.search("/safe/")],
  ["the recall tool", (book) => book.recallTool({ query: "/safe/" }, { agent: "codex", project: "case" })],
])("%s leaves out a note that is erased while its pattern runs", async (_, search) => {
  let going: string | undefined;
  const find = async (...args) => {
    const found = await memoryPatterns.find(...args);
    if (going) await notebook.eraseAll({ project: going });
    going = undefined;
    return found;
  };
  const notebook = testNotebook({ patterns: async () => ({ ...memoryPatterns, find }) });
  // Enough for the log to be folded anew, which leaves the search with the old state.
  const lines = Array.from({ length: 600 }, (_, i) => `- The safe opens with 4711-${i}`);
  await notebook.importFiles([new File([lines.join("\n")], "a.md")], { project: "case" });
  await notebook.note({ text: "The safe is grey", shelf: "rule" });
  going = "case";
  const told = JSON.stringify(await search(notebook));
  expect([told.includes("grey"), told.includes("4711")]).toEqual([true, false]);
});

test("an export leaves out a note that is erased while it is written", async () => {
  const notebook = testNotebook();
  const lines = Array.from({ length: 2500 }, (_, i) => `- Shelf ${i} is empty`);
  const { id } = await notebook.note({ text: "The safe opens with 4711" });
  await notebook.importFiles([new File([lines.join("\n")], "a.md")]);
  let erasing: Promise<void> | undefined;
  notebook.core.subscribe(({ step }) => {
    if (step === "Writing") erasing ??= notebook.erase(id);
  });
  const { blob, notes } = await notebook.exportNotes("csv", { job: "export" });
  await erasing;
  expect([notes, (await blob.text()).includes("4711")]).toEqual([2500, false]);
});
