import { expect, test } from "vitest";
import { testNotebook } from "../testing/notebook.ts";
import { forgetSummary, nextSummary, saveSummary, toolContext, toolZoom } from "./for-tools.ts";
import { readHandoffs } from "./handoffs/store.ts";

async function setUp(project = "shed") {
  const book = testNotebook();
  const notes = [];
  for (let i = 0; i < 200; i++)
    notes.push(await book.note({ text: `Cut plank${i} for the long wall.`, project }));
  const reach = { project: "shed", onlyRules: true };
  const asker = () => ({ ledger: book.ledger, view: book.view(), reach, agent: "codex" });
  const save = async (block, text) => {
    const handoffs = await readHandoffs(book.ledger);
    return book.core.act((writer) => saveSummary(writer, asker(), handoffs, { block, text }));
  };
  return { book, notes, reach, asker, save };
}

test("a context keeps to a limit in characters, and is recorded outside the log", async () => {
  const { book, asker } = await setUp();
  const lines = book.lines();
  const { text } = await toolContext(asker(), { tokens: 8000, size: { most: 3000, inBytes: false } });
  expect(text.length).toBeLessThanOrEqual(3000);
  expect(text.length).toBeGreaterThan(2500);
  expect(text).toMatch(/use recall or zoom; don't guess\.\n\nSave .*when it will matter\.$/);
  expect(await readHandoffs(book.ledger)).toMatchObject([
    { agent: "codex", project: "shed", kind: "context" },
  ]);
  expect(book.lines()).toEqual(lines);
});

test("blocks are summarised in turn until none is left, and one is forgotten again", async () => {
  const { book, reach, asker, save } = await setUp();
  const blocks = [];
  for (let next = await nextSummary(asker()); next; next = await nextSummary(asker())) {
    expect(next.text).toContain("Cut plank");
    await save(`[${next.block}]`, `Wall ${blocks.push(next.block)}.`);
  }
  expect((await toolContext(asker())).text.match(/Wall \d/g)).toHaveLength(blocks.length);
  await book.core.act((writer) => forgetSummary(writer, reach, blocks[0]));
  expect((await nextSummary(asker())).block).toBe(blocks[0]);
  await expect(book.core.act((writer) => forgetSummary(writer, reach, blocks[0]))).rejects.toThrow(
    "nothing to",
  );
});

test("a summary of notes that changed since they were read is refused", async () => {
  const { book, notes, asker, save } = await setUp();
  const { block } = await nextSummary(asker());
  await book.retract(notes[0].id);
  await expect(save(block, "Stale")).rejects.toThrow("changed since you read them");
  await nextSummary(asker());
  await save(block, "Fresh");
  expect(await toolZoom(asker(), block)).not.toContain("plank0 ");
});

test.each(["another", null])("a block of the project %s reads like an unknown one", async (project) => {
  const { book, notes, asker, save } = await setUp(project);
  const [{ id }] = await book.cover({ project, lines: 4 });
  for (const attempt of [toolZoom(asker(), id), toolZoom(asker(), notes[0].id), save(id, "Mine")])
    await expect(attempt).rejects.toThrow("No block has the id");
});
