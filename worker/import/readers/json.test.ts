import { expect, test } from "vitest";
import { fixture, imported } from "../../testing/files.ts";

test("each note of an MCP memory names its entity", async () => {
  expect((await imported("memory.jsonl")).texts).toEqual([
    "Warbler: Written in Kotlin",
    "Warbler: Ships on the first Monday of each month",
    "Field guide: Holds 412 species",
    "Field guide is part of Warbler",
  ]);
});

test("a damaged line of JSON Lines is reported, and the others come in", async () => {
  const { added, skipped } = await imported("memory.json", fixture("memory.jsonl").slice(0, -20));
  expect([added, skipped]).toEqual([3, [3]]);
});

test("mem0's export may be an object, a bare array or a page", async () => {
  const { results } = JSON.parse(fixture("mem0.json"));
  const clean = await imported("mem0.json");
  expect(clean.notes).toMatchObject([
    {
      text: "Drinks café crème",
      at: "2025-01-10T14:30:00Z",
      shelf: "fact",
      source: "mem0.json:3",
    },
    { text: "Keeps two hives of bees", at: "2025-02-01T01:30:36.275141-07:00", section: "hobbies" },
  ]);
  const bare = await imported("a", `// exported today\n${JSON.stringify(results)}`);
  const page = await imported("a", JSON.stringify({ count: 9, next: "page=2", results }));
  for (const { notes } of [bare, page])
    expect(notes.map(({ id }) => id)).toEqual(clean.notes.map(({ id }) => id));
  expect(page.problems).toMatchObject([{ message: expect.stringContaining("one page") }]);
});

test("memories of several people say whose they are", async () => {
  const memories = ["sam", "kim"].map((user_id) => ({ memory: "Likes tea", user_id }));
  expect((await imported("a", JSON.stringify(memories))).texts).toEqual(["sam: Likes tea", "kim: Likes tea"]);
});

test.each([
  [fixture("mem0.json").slice(0, 160), /truncated/, 6],
  ['{"name":"app","version":"1.0.0","description":"An app"}', /unknown kind/, 1],
  ['[{"title":"Chat","mapping":{}}]', /whole conversations/, 1],
])("%j is refused with its cause and line", async (text, cause, line) => {
  const { added, problems } = await imported("a.json", text);
  expect([added, problems]).toEqual([0, [{ file: "a.json", line, message: expect.stringMatching(cause) }]]);
});

test("an observation keeps its own date", async () => {
  const observations = ["[2026-01-04] Lives in Rome", "Born 1990-03-04"];
  const { notes } = await imported(
    "memory.jsonl",
    JSON.stringify({ type: "entity", name: "Ann", observations }),
  );
  expect(notes.map(({ text, at }) => [text, at])).toEqual([
    ["Ann: Lives in Rome", "2026-01-04"],
    ["Ann: Born 1990-03-04", undefined],
  ]);
});
