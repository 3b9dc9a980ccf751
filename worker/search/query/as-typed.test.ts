import { expect, test } from "vitest";
import { testNotebook } from "../../testing/notebook.ts";

const book = testNotebook();
await book.note({ text: "Painted the porch", project: "Summer house", at: "2026-03-18" });
await book.note({ text: "Order nails", project: "Shed", shelf: "state" });

test.each([
  ...[
    "18.03.2026",
    "18.3.2026",
    "on:18.03.2026",
    "18/03/2026",
    "3/18/2026",
    "2026/03/18",
    "shelf:event",
    "shelf:events",
    "project:summer",
    "project:house",
  ].map((query) => [query, "Painted the porch"]),
  ["shelf:task", "Order nails"],
])("%s finds “%s”", async (query, text) => {
  expect((await book.recall(query)).hits.map(({ note }) => note.text)).toEqual([text]);
});
