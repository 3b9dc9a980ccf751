import { describe, expect, it } from "vitest";
import { testNotebook } from "../testing/notebook.ts";
import { coverOf } from "./cover.ts";
import vectors from "./fixtures/cover.json";
import { treeOf } from "./tree.ts";

async function write(notebook, count, note = () => ({})) {
  await notebook.ledger.commit((writer) => {
    for (let i = 0; i < count; i++) writer.note({ text: `Note ${i}`, ...note(i) });
  });
  return treeOf(notebook.ledger.state, null);
}

const sizes = (spans) => spans.map(({ start, end }) => end - start);
const names = (tree, lines) =>
  coverOf(tree, lines).map(
    ({ start, end }) => `${tree.notes.at(start).id} ${tree.notes.at(end - 1).id} ${end - start}`,
  );

describe("the cover", () => {
  it("is OptMem's on one device, while the tree grows", async () => {
    const notebook = testNotebook();
    let written = 0;
    for (const vector of vectors.toSorted((a, b) => a.notes - b.notes)) {
      const tree = await write(notebook, vector.notes - written);
      written = vector.notes;
      expect(sizes(coverOf(tree, vector.lines)), `${vector.notes} notes`).toEqual(vector.sizes);
    }
  });

  it("joins the oldest blocks when even the coarsest are too many, and zoom gives them back", async () => {
    const tree = await write(testNotebook(), 31);
    expect(sizes(coverOf(tree, 3))).toEqual([28, 2, 1]);
    expect(sizes(tree.zoom(coverOf(tree, 3)[0]))).toEqual([16, 8, 4]);
    expect(sizes(coverOf(tree, 1))).toEqual([31]);
  });

  it("keeps nearly all its blocks when a late note arrives", async () => {
    const notebook = testNotebook();
    const day = (i) => new Date(Date.UTC(2020, 0, 1, i)).toISOString();
    const before = names(await write(notebook, 5000, (i) => ({ at: day(i) })), 96);
    const after = names(await write(notebook, 1, () => ({ at: day(700), n: 3 })), 96);
    expect(after.filter((block) => before.includes(block)).length).toBeGreaterThanOrEqual(90);
  });
});
