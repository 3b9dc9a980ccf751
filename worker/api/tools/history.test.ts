import { expect, test } from "vitest";
import { readHandoffs } from "../../context/handoffs/store.ts";
import { testNotebook } from "../../testing/notebook.ts";

const CODEX = { agent: "codex", project: "shed" };

async function setUp(project = "shed") {
  const book = testNotebook();
  await book.createProject("shed");
  const notes = [];
  for (let i = 0; i < 200; i++)
    notes.push(await book.note({ text: `Cut plank${i} for the long wall.`, project }));
  const next = async () => (await book.napTool({}, CODEX)).json.next;
  const save = (block, text) => book.napTool({ block, text }, CODEX);
  return { book, notes, next, save };
}

test("a context ends with how to get more and to save, and is recorded outside the log", async () => {
  const { book } = await setUp();
  const lines = book.lines();
  const { text } = await book.wakeTool({ tokens: 700 }, CODEX);
  expect(text).toMatch(/use recall or zoom; don't guess\.\n\nSave .*when it will matter\.$/);
  expect(await readHandoffs(book.ledger)).toMatchObject([{ agent: "codex", kind: "context" }]);
  expect(book.lines()).toEqual(lines);
});

test("blocks are summarised in turn until none is left, and one is forgotten again", async () => {
  const { book, next, save } = await setUp();
  const blocks = [];
  for (let asked = await next(); asked; asked = await next()) {
    expect(asked.text).toContain("Cut plank");
    await save(`[${asked.block}]`, `Wall ${blocks.push(asked.block)}.`);
  }
  expect((await book.wakeTool({}, CODEX)).text.match(/Wall \d/g)).toHaveLength(blocks.length);
  const forget = () => book.forgetTool({ block: blocks[0] }, CODEX);
  await forget();
  expect((await next()).block).toBe(blocks[0]);
  await expect(forget()).rejects.toThrow("nothing to");
});

test("a summary of notes that changed since they were read is refused", async () => {
  const { book, notes, next, save } = await setUp();
  const { block } = await next();
  await book.retract(notes[0].id);
  await expect(save(block, "Stale")).rejects.toThrow("changed since you read them");
  await next();
  await save(block, "Fresh");
  expect((await book.zoomTool({ block }, CODEX)).text).not.toContain("plank0 ");
});

test.each(["another", null])("a block of the project %s reads like an unknown one", async (project) => {
  const { book, notes, save } = await setUp(project);
  const [{ id }] = await book.cover({ project, lines: 4 });
  for (const block of [id, notes[0].id])
    await expect(book.zoomTool({ block }, CODEX)).rejects.toThrow("No block has the id");
  await expect(save(id, "Mine")).rejects.toThrow("No block has the id");
});
