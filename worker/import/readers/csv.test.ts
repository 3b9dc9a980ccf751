import { expect, test } from "vitest";
import { imported } from "../../testing/files.ts";

test("a spreadsheet's CSV keeps its project, its day-first dates and its formula as text", async () => {
  const { notes, skipped } = await imported("notes.csv", undefined, { project: "other" });
  expect(notes.map(({ at, project, text, source }) => [at, project, text, source])).toEqual([
    ["2026-03-25", "home", "Boiler serviced; next due in 2027", "notes.csv:4"],
    ["2026-04-02", "home", "=SUM(A1:A9) is the formula that totals the budget", "notes.csv:5"],
    [undefined, "home", "Spare key is with the neighbour", "notes.csv:6"],
  ]);
  expect(skipped).toEqual([1]);
});

test.each([
  "date,note\n2026-01-02,One\n2026-01-03,Two",
  "NOTE\tDATE\nOne\t2026-01-02\n\t\nTwo\t2026-01-03",
  'sep=;\n" Created At ";"Text"\n"2026-01-02";"One"\n"2026-01-03";"Two"',
  "My notes,,\nExported, today,\n,,\nDate,Memory,\n2026-01-02,One,\n2026-01-03,Two,",
  "Here it is:\n```csv\ndate,note\n2026-01-02,One\n2026-01-03,Two\n```",
  "date,note\n2026-01-02,\x1b[32mOne\x1b[0m\n2026-01-03,Two\0\0",
  "Datum;Notiz\n02.01.2026;One\n03.01.2026;Two",
  "2026-01-02,One\n2026-01-03,Two",
])("%j, whatever the file's name", async (text) => {
  for (const name of ["a.csv", "MEMORY.md"])
    expect((await imported(name, text)).notes.map(({ at, text }) => `${at} ${text}`)).toEqual([
      "2026-01-02 One",
      "2026-01-03 Two",
    ]);
});

test.each([
  ["# Exported: 2019-03-08\nMy notes,\n2026-01-02,One\n2026-01-03,Two", [1, 2]],
  ["note,date,score\nOne,2026-01-02,3\nTwo,2026-01-03,4\nTotal,,7", [4]],
])("what a spreadsheet puts around the rows of %j is skipped and reported", async (text, lines) => {
  expect(await imported("a.csv", text)).toMatchObject({ texts: ["One", "Two"], skipped: lines });
});

test("without a column for the text, a row keeps its column names", async () => {
  expect((await imported("a.csv", "Service,Port\ngateway,8443")).texts).toEqual([
    "Service: gateway; Port: 8443",
  ]);
});

test("other columns join the text, and a private one is obeyed", async () => {
  const { notes } = await imported("a.csv", 'note,owner,private\n"two\nlines",Sam,x\nopen,,no');
  expect(notes).toMatchObject([
    { text: "two\nlines; owner: Sam", source: "a.csv:2", private: true },
    { text: "open", source: "a.csv:4", private: false },
  ]);
});

test("a bad row is reported by line and costs no other", async () => {
  const { texts, skipped } = await imported(
    "a.csv",
    'note,project\n"open quote,a\nfine,a\none,two,three\n,a\nlast,a',
  );
  expect([texts, skipped]).toEqual([
    ["fine", "last"],
    [2, 4, 5],
  ]);
});

test.each(["Note, this is prose\nand so is this, too", "- text, date\n- more, here"])(
  "%j is no table",
  async (text) => {
    expect((await imported("a.txt", text)).texts).toHaveLength(2);
  },
);

test("a header without rows is no note", async () => {
  expect(await imported("a.csv", "Name,Email,Notes\n")).toMatchObject({ added: 0, skipped: [1] });
});
