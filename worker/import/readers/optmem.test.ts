import { unzipSync } from "fflate";
import { expect, test } from "vitest";
import { filesOf, notesIn, optMemStore } from "../../testing/files.ts";
import { testNotebook } from "../../testing/notebook.ts";

async function opened(store) {
  const notebook = testNotebook();
  const report = await notebook.importFiles(filesOf(store));
  const cover = async (lines = 4) => (await notebook.cover({ lines })).map(({ text }) => text);
  return { notebook, report, cover };
}

const exported = async (notebook) =>
  unzipSync(new Uint8Array(await (await notebook.exportNotes("optmem")).blob.arrayBuffer()));
const COVER = ["Résumé of 0 to 15", "Résumé of 16 to 19", "Résumé of 20 to 21", "Café visit 22"];

test("a store comes with its summaries, from a folder or from a picker", async () => {
  const picked = Object.fromEntries(
    Object.entries(optMemStore(23)).map(([name, text]) => [name.replace("TREE/", ""), text]),
  );
  for (const store of [optMemStore(23), optMemStore(23, "home/memory/"), picked]) {
    const { report, cover } = await opened(store);
    expect([report, await cover()]).toEqual([{ added: 23, known: 0, problems: [] }, COVER]);
  }
});

test("a hand-edited store may lack its padding, and two records may share a line", async () => {
  const store = optMemStore(23);
  store["LOG.txt"] = store["LOG.txt"].replace(/\n(?=#15 )/, "").replace(/ +\n/g, "\n");
  const { report, cover } = await opened(store);
  expect([report.added, await cover()]).toEqual([23, COVER]);
});

test("a record's text is kept to the letter", async () => {
  const texts = ["09:30 standup", "- [stated] ~~a~~  **b** (2020-01-01)"];
  const { cover } = await opened({
    "LOG.txt": texts.map((text, id) => `#${id} 2026-01-01 ${text}\n`).join(""),
  });
  expect(await cover()).toEqual(texts);
});

test("a truncated store loses only the record that was cut, and says so", async () => {
  const store = optMemStore(4);
  const { report } = await opened({ ...store, "LOG.txt": store["LOG.txt"].slice(0, 3 * 319 + 20) });
  expect(report.added).toBe(3);
  expect(report.problems[0]).toMatchObject({
    file: "LOG.txt",
    line: 4,
    message: expect.stringContaining("truncated"),
  });
});

test("a store that grew adds only what is new, and an undone one comes back with its summaries", async () => {
  const { notebook, cover } = await opened(optMemStore(9));
  expect(await notebook.importFiles(filesOf(optMemStore(23)))).toEqual({ added: 14, known: 9, problems: [] });
  await notebook.undoImport((await notebook.lastImport()).at);
  expect(await notesIn(notebook)).toHaveLength(9);
  await notebook.importFiles(filesOf(optMemStore(23)));
  expect(await cover()).toEqual(COVER);
});

test("no summary of an erased note comes back", async () => {
  const { notebook } = await opened(optMemStore(8));
  await notebook.erase((await notesIn(notebook))[1].id);
  await notebook.importFiles(filesOf(optMemStore(8)));
  expect(notebook.lines().join("\n")).not.toMatch(/visit 1|of 0 to/);
  expect(notebook.lines().join("\n")).toContain("of 4 to 7");
});

test("an imported store is exported byte for byte", async () => {
  const files = await exported((await opened(optMemStore(23))).notebook);
  expect(
    Object.fromEntries(Object.entries(files).map(([name, bytes]) => [name, Buffer.from(bytes).toString()])),
  ).toEqual(optMemStore(23));
});

test("an export has whole records and every summary, splits long notes, and holds nothing private or struck", async () => {
  const notebook = testNotebook();
  const long = ["机房🐦".repeat(200), "Long sentence with é in it. ".repeat(30).trim(), "two\nlines"];
  for (const text of long) await notebook.note({ text });
  await notebook.note({ text: "secret", private: true });
  await notebook.retract((await notebook.note({ text: "secret too" })).id);
  const files = await exported(notebook);
  const records = (name, width) =>
    Array.from({ length: files[name].length / width }, (_, index) => {
      const record = new TextDecoder("utf-8", { fatal: true }).decode(
        files[name].subarray(index * width, (index + 1) * width),
      );
      expect(record).toMatch(/^\S[^\n]*\n$/);
      expect(record).not.toContain("secret");
      return record.trimEnd();
    });
  const texts = records("LOG.txt", 320).map((record, id) => record.replace(`#${id} 2026-06-01 `, ""));
  expect(texts.join("").replace(/\s/g, "")).toBe(long.join("").replace(/\s/g, ""));
  expect(Math.max(...texts.map((text) => Buffer.byteLength(text)))).toBeLessThanOrEqual(280);
  for (let size = 2; size <= texts.length; size *= 2)
    expect(records(`TREE/${size}`, 288)).toHaveLength(Math.floor(texts.length / size));
});
