import { expect, test } from "vitest";
import { imported } from "../../testing/files.ts";

const SPELLINGS = [
  ...[
    "2026-03-25",
    "2026/3/25",
    "2026.03.25",
    "25.03.2026",
    "25.03.26",
    "25/03/2026",
    "3/25/2026",
    "3/25/26",
    "25-03-2026",
  ],
  ...["25 March 2026", "25th Mar 2026", "March 25, 2026", "Wed, 25 Mar 2026", "25-Mar-26", "25. März 2026"],
  ...["25 de marzo de 2026", "25 марта 2026 г.", "2026年3月25日", "2026년 3월 25일", "2026-03-25 00:00:00"],
];

test.each(SPELLINGS)("%s in dated lines, a bullet, a heading and a cell", async (date) => {
  for (const text of [
    `${date} Shipped`,
    `- ${date}: Shipped`,
    `- Shipped (${date})`,
    `## ${date}\n- Shipped`,
    `Date;Note\n${date};Shipped`,
  ]) {
    const { notes, problems } = await imported("file", text);
    expect([notes.map(({ at, text }) => `${at} ${text}`), problems], text).toEqual([
      ["2026-03-25 Shipped"],
      [],
    ]);
  }
});

test.each([
  ["46106", "2026-03-25"],
  ["20260325", "2026-03-25"],
  ["1774447200", "2026-03-25T14:00:00.000Z"],
  ["2026-03-25 14:00:00+0100", "2026-03-25T14:00:00+01:00"],
  ["3/25/2026 2:00 PM", "2026-03-25"],
])("the cell %s is %s", async (cell, at) => {
  expect((await imported("a.csv", `date,note\n${cell},Shipped`)).notes[0].at).toBe(at);
});

test.each([
  "03/04/2026 Shipped",
  "- Shipped (03/04/2026)",
  "## 03/04/2026\n- Shipped",
  "date,note\n03/04/2026,Shipped",
])("%j is never guessed", async (text) => {
  const open = await imported("file", text);
  expect(open.added).toBe(0);
  expect(open.problems.at(-1).message).toMatch(/03\/04\/2026 is ambiguous/);
  expect((await imported("file", text, { dateOrder: "day-first" })).notes[0].at).toBe("2026-04-03");
  expect((await imported("file", text, { dateOrder: "month-first" })).notes[0].at).toBe("2026-03-04");
});

test("the rest of the file settles the order, unless it disagrees with itself", async () => {
  const dates = async (text) => (await imported("file", text)).notes.map(({ at }) => at);
  expect(await dates("03/04/2026 A\n04/13/2026 B")).toEqual(["2026-03-04", "2026-04-13"]);
  expect(await dates("03/04/2026 A\n13/04/2026 B")).toEqual(["2026-04-03", "2026-04-13"]);
  expect(await dates("03/04/2026 A\n13/04/2026 B\n04/14/2026 C")).toEqual(["2026-04-13", "2026-04-14"]);
});

test("a day that does not exist is reported, and its text stays", async () => {
  const { notes, problems } = await imported("file", "2026-02-30 Leap");
  expect(notes).toMatchObject([{ text: "2026-02-30 Leap", at: undefined }]);
  expect(problems).toMatchObject([{ line: 1, message: expect.stringContaining("2026-02-30") }]);
});
