import { strToU8, zipSync } from "fflate";
import { describe, expect, test } from "vitest";
import { encryptBackup } from "../sync/encryption/age-file.ts";
import { fileOf, filesOf, fixture, imported, notesIn, optMemStore, RESAVED } from "../testing/files.ts";
import { testNotebook } from "../testing/notebook.ts";
import { seededBytes } from "../testing/random.ts";
import { LIMITS } from "./limits.ts";

const NAMES =
  `MEMORY.md feedback_tests.md 2026-02-11-0930.md basic-memory-note.md chatgpt-list.txt claude-export.md
  dated-lines.txt memory.jsonl mem0.json notes.csv`.split(/\s+/);
const KINDS = [
  ...NAMES.map((name) => [name, { [name]: fixture(name) }]),
  ["an OptMem store", optMemStore(8)],
];
const zipOf = (files) =>
  zipSync(
    Object.fromEntries(
      Object.entries(files).map(([name, content]) => [
        name,
        typeof content === "string" ? strToU8(content) : content,
      ]),
    ),
  );

describe.each(KINDS)("%s", (_, clean) => {
  test("saved again in any way, adds no line to the log", async () => {
    const notebook = testNotebook();
    const { added } = await notebook.importFiles(filesOf(clean));
    const lines = notebook.lines();
    for (const [way, resave] of [["unchanged", String], ...Object.entries(RESAVED)]) {
      const files = Object.entries(clean).map(([name, text]) => fileOf(name, resave(text) ?? text));
      expect(await notebook.importFiles(files), way).toMatchObject({ added: 0, known: added });
      expect(notebook.lines(), way).toEqual(lines);
    }
  });
});

test("files are known by content, in a zip in a zip as on their own", async () => {
  const all = Object.assign({}, ...KINDS.map(([, files]) => files));
  const misnamed = Object.fromEntries(
    Object.entries(all).map(([name, text]) => [name.replace(/\.(md|csv|jsonl?|txt)$/, ".dat"), text]),
  );
  const notebook = testNotebook();
  const { added } = await notebook.importFiles(filesOf(all));
  const zip = zipOf({ "inner.zip": zipOf(misnamed), "__MACOSX/._a": "x", ".git/HEAD": "ref: main" });
  expect(await notebook.importFiles([fileOf("all", zip)])).toMatchObject({ added: 0, known: added });
});

/** Says that it is large, so that the test need not hold it. */
const sized = (file, size) => Object.defineProperty(file, "size", { value: size });
const inflated = (zip) => {
  const view = Buffer.from(zip);
  view.writeUInt32LE(LIMITS.unpackedBytes + 1, view.lastIndexOf("PK\x01\x02", undefined, "latin1") + 24);
  return view;
};

test.each([
  [
    "binary",
    fileOf(
      "a",
      Uint8Array.from({ length: 3000 }, (_, index) => (index * 7919) >> 3),
    ),
    /binary/,
  ],
  ["empty", fileOf("a", "\n"), /empty/],
  ["a header alone", fileOf("a.csv", "date,note\n"), /no notes/],
  ["a web page", fileOf("a", "<!DOCTYPE html><p>Hello</p>"), /unknown kind/],
  ["code", fileOf("a", "import a from 'a';\nfunction b() {\n  return a;\n}"), /unknown kind/],
  ["settings", fileOf("a", "services:\n  web:\n    image: nginx"), /unknown kind/],
  ["summaries alone", fileOf("TREE/2", "One and two"), /LOG.txt/],
  ["too large", sized(fileOf("a", "text"), LIMITS.fileBytes + 1), /limit .* 100 MB/],
  ["too many lines", fileOf("a", "a\n".repeat(LIMITS.fileLines + 1)), /1,000,000 lines/],
  ["a long line", fileOf("a", "a".repeat(1_000_001)), /line is longer/],
  ["deep quotes", fileOf("a", `${">".repeat(5000)} a`), /nested/],
  [
    "deep lists",
    fileOf("a", Array.from({ length: 60 }, (_, depth) => `${"  ".repeat(depth)}- a`).join("\n")),
    /nested/,
  ],
  ["deep JSON", fileOf("a", "[".repeat(5000)), /nested/],
  [
    "deep zips",
    fileOf(
      "a",
      [1, 2, 3].reduce((zip) => zipOf({ z: zip }), zipOf({ a: "text" })),
    ),
    /nested/,
  ],
  ["a zip that unpacks too far", fileOf("a", inflated(zipSync({ a: seededBytes(1)(300_000) }))), /300 MB/],
  ["a truncated zip", fileOf("a", zipOf({ a: fixture("MEMORY.md") }).slice(0, 200)), /truncated/],
  ["an office document", fileOf("a", zipOf({ "[Content_Types].xml": "<a/>" })), /office/],
])("%s is refused with its cause, and the rest of the batch comes in", async (_, file, cause) => {
  const { added, problems } = await testNotebook().importFiles([file, fileOf("dated-lines.txt")]);
  expect([added, problems]).toMatchObject([3, [{ message: expect.stringMatching(cause) }]]);
});

test("damage that loses text is reported by line", async () => {
  const bytes = Buffer.concat([
    Buffer.from("- Déjà vu\n- Caf"),
    Buffer.from([0xe9]),
    Buffer.from("\n- Fine"),
  ]);
  expect(await imported("a", bytes)).toMatchObject({ texts: ["Déjà vu", "Fine"], skipped: [2] });
});

test.each([undefined, "text", ["text"]])("%j is no list of files", async (files) => {
  await expect(testNotebook().importFiles(files)).rejects.toMatchObject({ name: "InvalidInput" });
});

const { notebook: home } = await imported("MEMORY.md");
await home.note({ text: "Crème\u00a0brûlée", private: true });
const log = await (await home.exportLog()).text();

describe("Carryover's own log", () => {
  test.each(Object.entries(RESAVED).filter(([way]) => way !== "Windows-1252"))(
    "survives %s",
    async (_, resave) => {
      const { notebook, problems } = await imported("log", resave(log));
      expect([problems, notebook.lines()]).toEqual([[], home.lines()]);
    },
  );

  test("is refused when truncated, until its whole lines are asked for", async () => {
    const files = [fileOf("log", log.slice(0, -30))];
    const notebook = testNotebook();
    expect(await notebook.importFiles(files)).toMatchObject({
      added: 0,
      problems: [{ line: 12, message: expect.stringContaining("truncated") }],
    });
    const { ticket } = await notebook.previewImport(files, { answers: { log: { salvage: true } } });
    expect((await notebook.acceptImport(ticket)).added).toBe(10);
  });

  test("opens from an encrypted backup with its passphrase alone", async () => {
    const files = [fileOf("backup.age", await encryptBackup(strToU8(log), "right", { workFactor: 4 }))];
    const notebook = testNotebook();
    for (const passphrase of [undefined, "wrong"])
      expect((await notebook.importFiles(files, { passphrase })).problems[0].message).toContain("passphrase");
    await notebook.importFiles(files, { passphrase: "right" });
    expect(await notesIn(notebook)).toHaveLength(11);
  });
});
