import { expect, test } from "vitest";
import { testNotebook } from "../../worker/testing/notebook.ts";
import { undoneWords } from "./undone-words.ts";

test.each([
  ["plums", 1],
  ['"plum tree"', 1],
  ["which trees need pruning?", 1],
  ["cherries", 1],
  ["ŠKODA", 1],
  ["/10.0.1.2/", 1],
  ["quince tree", 0],
])("a search for %s finds %i undone note", async (query, count) => {
  const book = testNotebook();
  const text = "The plum tree and the cherry need to be pruned, says the Škoda at 10.0.1.2";
  await book.undo((await book.save({ text })).undo);
  expect(undoneWords(query)).not.toBe("");
  expect((await book.undone(undoneWords(query))).ids).toHaveLength(count);
});
