import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { currentTexts, fileOf, fixture, imported, notesIn, RESAVED } from "../testing/files.ts";
import { testNotebook } from "../testing/notebook.ts";

const PIECES = [
  ..."\\\n\t\"';,|*_`[]<>&~#=-+@. é机🐦\u00a0\u2028\u0303\u0338\ufeff\ufffd\0\ud800",
  "\r",
  "\\n",
  "\\u{41}",
  " -->",
  " <!-- carryover {",
  "1. ",
  "~~",
  "2026-01-02",
  "a",
];
const MARK_LIKE = ["~~Uses npm~~", "[private] is the linter's tag", "Wrap it in <private>x</private> tags"];
const awkward = fc
  .array(fc.constantFrom(...PIECES), { minLength: 1, maxLength: 8 })
  .map((pieces) => pieces.join(""))
  .filter((text) => text.trim() !== "");
const textOf = async (notebook, format) =>
  (await notebook.exportNotes(format, { includePrivate: true })).blob.text();
const current = async (notebook) =>
  (await notesIn(notebook)).filter(({ status }) => status === "current").map(({ shortId, ...note }) => note);

async function livedIn() {
  const { notebook } = await imported("MEMORY.md", undefined, { project: "warbler" });
  await notebook.renameProject("warbler", "Warbler app");
  await notebook.note({ text: "=HYPERLINK(1); café", private: true, importance: "high", topic: "links" });
  await notebook.edit((await notebook.note({ text: "Be brief", shelf: "rule", basis: "inferred" })).id, {
    confirmed: true,
    pinned: true,
  });
  await notebook.retract((await notebook.note({ text: "Never true" })).id);
  return notebook;
}

describe.each([
  ["markdown", "md"],
  ["json", "json"],
  ["csv", "csv"],
])("the %s export", (format, ending) => {
  test("gives an empty notebook the same current notes, however it is saved again", async () => {
    const home = await livedIn();
    const text = await textOf(home, format);
    for (const [way, resave] of [["unchanged", String], ...Object.entries(RESAVED)]) {
      const { notebook, problems } = await imported("file", resave(text) ?? text, { project: "ignored" });
      expect([problems, await current(notebook)], way).toEqual([[], await current(home)]);
    }
  });

  test("of version 1 stays readable", async () => {
    const home = await livedIn();
    const { notebook } = await imported(`export-v1.${ending}`, fixture(`export-v1.${ending}`));
    // The file that it began with is cut and shelved otherwise today.
    const lasting = async (of) =>
      (await current(of)).map(({ id, text, shelf, tier, salience, ...note }) => [
        text.replace("\n", " "),
        note,
      ]);
    expect(await lasting(notebook)).toEqual(await lasting(home));
  });

  test("carries any text", () =>
    fc.assert(
      fc.asyncProperty(
        fc.array(fc.record({ text: awkward, section: awkward }), { minLength: 1, maxLength: 4 }),
        async (notes) => {
          const home = testNotebook();
          for (const note of notes) await home.note({ ...note, shelf: "fact" });
          const { notebook } = await imported("file", (await textOf(home, format)).normalize("NFD"));
          const said = async (of) => (await notesIn(of)).map(({ id, text, section }) => [id, text, section]);
          expect(await said(notebook)).toEqual(await said(home));
        },
      ),
    ));

  test("keeps the words of a note that look like a mark", async () => {
    const home = testNotebook();
    for (const text of MARK_LIKE) await home.note({ text, shelf: "fact" });
    const { notebook } = await imported("file", await textOf(home, format));
    expect((await notesIn(notebook)).map(({ text }) => text).sort()).toEqual([...MARK_LIKE].sort());
    // Only Markdown escapes them, and so tells them from marks that were typed in.
    if (format === "markdown") expect(await current(notebook)).toEqual(await current(home));
  });

  test("adds and revives nothing where it came from", async () => {
    const home = await livedIn();
    const { undo } = await home.save({ text: "Undone later" });
    const file = fileOf("file", await textOf(home, format));
    const [first, second, third] = await current(home);
    await home.undo(undo);
    await home.retract(first.id);
    await home.edit(second.id, { text: "Reworded" });
    await home.erase(third.id);
    const lines = home.lines();
    expect((await home.importFiles([file])).added).toBe(0);
    expect(home.lines()).toEqual(lines);
  });

  test("edited by hand replaces its note once, but lost characters replace nothing", async () => {
    const home = await livedIn();
    const edited = (await textOf(home, format)).replace("is 5555", "is 6060").replaceAll("é", "?");
    expect((await home.importFiles([fileOf("file", edited)])).problems).toHaveLength(2);
    expect((await home.importFiles([fileOf("file", edited)])).added).toBe(0);
    expect((await currentTexts(home)).filter((text) => /port|\?/.test(text))).toEqual([
      "The default port is 6060",
    ]);
  });

  test("cut anywhere in its last note, says so and adds no half note", async () => {
    const home = testNotebook();
    for (const text of ["First note", "Second note"]) await home.note({ text, private: true });
    const text = await textOf(home, format);
    for (let end = text.indexOf("Second") + 1; end < text.trimEnd().length - 4; end += 7) {
      // A row that lacks only its id is whole, and reads as one that was added by hand.
      if (/^\w{16}\r\n$/.test(text.slice(end))) continue;
      const { texts, problems } = await imported("file", text.slice(0, end));
      expect(problems).not.toEqual([]);
      expect(texts.filter((note) => note !== "First note")).toEqual([]);
    }
  });
});

test("no cell of a CSV starts a formula", async () => {
  const home = testNotebook();
  for (const text of ["=1", "+1", "-1", "@a", "\t=1", " =1", "a;=1"])
    await home.note({ text, project: "=p", section: text });
  const cells = (await textOf(home, "csv")).match(/"[^"]*"|[^,;\r\n]+/g);
  expect(cells.filter((cell) => /^"?\s*[=+@-]/.test(cell))).toEqual([]);
});
