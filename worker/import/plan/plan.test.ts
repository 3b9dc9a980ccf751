import { expect, test } from "vitest";
import { currentTexts, fileOf, imported, notesIn } from "../../testing/files.ts";
import { testNotebook } from "../../testing/notebook.ts";

const memory = (lines, name = "MEMORY.md") => [
  fileOf(name, `## Setup\n${lines.map((line) => `- ${line}\n`).join("")}`),
];
const [A, B, KEPT] = ["The port is 5555", "The port is 6060", "Logs go to syslog"];

async function after(...versions) {
  const notebook = testNotebook();
  for (const lines of versions) await notebook.importFiles(memory(lines));
  return notebook;
}

const previewOf = async (notebook, files) => {
  const {
    ticket,
    files: [file],
  } = await notebook.previewImport(files);
  return { ticket, ...file };
};

test("ids of imported notes never change", async () => {
  const { notes } = await imported("MEMORY.md", undefined, { project: "warbler" });
  expect([notes[1].id, notes[4].id, notes[6].id]).toMatchInlineSnapshot(`
    [
      "ec5nka1exvcn4mxg",
      "8nmh4r29v7pf9f0v",
      "63hew6cv8kywxyd0",
    ]
  `);
});

test("two devices derive the same notes, and a line that a file repeats counts each time", async () => {
  const [one, other] = [await after([A, A]), await after([A, A])];
  await one.merge(other.lines());
  expect(await currentTexts(one)).toEqual([A, A]);
});

test("the preview shows what is new, changed, gone and back, and writes nothing", async () => {
  const notebook = await after([KEPT, "Tests use vitest", A, "CI is green"], [KEPT, A, "CI is green"]);
  const before = notebook.lines();
  const { counts, lines } = await previewOf(
    notebook,
    memory([KEPT, "Tests use vitest", B, "Deploys need a review"]),
  );
  expect(counts).toEqual({ new: 1, changed: 1, gone: 1, back: 1, known: 1, updated: 0, problems: 0 });
  expect(lines).toMatchObject({
    changed: [{ text: B, was: [A] }],
    gone: [{ text: "CI is green" }],
    back: [{ text: "Tests use vitest" }],
  });
  expect(notebook.lines()).toEqual(before);
});

test.each([[[]], [[KEPT]]])(
  "a line that goes back and forth ends current each time, beside %j",
  async (others) => {
    const notebook = await after([A, ...others]);
    for (const text of [B, A, B, A, "The port is 7", B, A]) {
      expect((await notebook.importFiles(memory([text, ...others]))).added).toBe(1);
      expect(await currentTexts(notebook)).toEqual([text, ...others].sort());
      const lines = notebook.lines();
      expect((await notebook.importFiles(memory([text, ...others]))).added).toBe(0);
      expect(notebook.lines()).toEqual(lines);
    }
  },
);

test("a line that is gone stays current, unless retracted; then it ends that by coming back", async () => {
  expect(await currentTexts(await after([KEPT, A], [KEPT]))).toEqual([KEPT, A]);
  const notebook = await after([KEPT, A]);
  const { ticket, lines } = await previewOf(notebook, memory([KEPT]));
  await notebook.acceptImport(ticket, { [lines.gone[0].id]: "retract" });
  expect(await currentTexts(notebook)).toEqual([KEPT]);
  await notebook.importFiles(memory([KEPT, A]));
  expect(await currentTexts(notebook)).toEqual([KEPT, A]);
});

test("a line that was retracted as gone is true again when another file has it", async () => {
  const notebook = await after([KEPT, A]);
  await notebook.importFiles(memory([KEPT]), { retractGone: true });
  await notebook.importFiles(memory([A], "ports.md"));
  expect(await currentTexts(notebook)).toEqual([KEPT, A]);
});

test.each([
  ["beside", [KEPT, A, B]],
  ["omit", [KEPT, A]],
])("a changed line can be chosen as %s", async (choice, texts) => {
  const notebook = await after([KEPT, A]);
  const { ticket, lines } = await previewOf(notebook, memory([KEPT, B]));
  await notebook.acceptImport(ticket, { [lines.changed[0].id]: choice });
  expect(await currentTexts(notebook)).toEqual(texts);
});

test("the person's own corrections and retractions outlast the next import", async () => {
  const notebook = await after([KEPT, A]);
  const [kept, port] = await notesIn(notebook);
  await notebook.edit(port.id, { text: B });
  await notebook.retract(kept.id);
  const lines = notebook.lines();
  expect(await notebook.importFiles(memory([KEPT, A]))).toEqual({ added: 0, known: 2, problems: [] });
  expect(notebook.lines()).toEqual(lines);
});

test("a file is followed to another folder, but a stranger of the same name strikes nothing", async () => {
  const notebook = await after([KEPT, A, "CI is green"]);
  await notebook.importFiles(memory([B, "Written in Go", "Hosted at home"]));
  expect(await currentTexts(notebook)).toHaveLength(6);
  const moved = await after([KEPT, A]);
  await moved.importFiles(memory([KEPT, B], "backup/MEMORY (1).md"));
  expect(await currentTexts(moved)).toEqual([KEPT, B]);
});

test("a renamed heading adds nothing, and a log that drops its old days strikes none", async () => {
  const notebook = await after([A]);
  expect((await notebook.importFiles([fileOf("MEMORY.md", `## Ports\n- ${A}`)])).added).toBe(0);
  await notebook.importFiles([fileOf("runs", "2026-01-01 Ran 5 km\n2026-01-02 Swam")]);
  await notebook.importFiles([fileOf("runs", "2026-01-02 Swam\n2026-01-03 Ran 7 km")]);
  expect(await currentTexts(notebook)).toHaveLength(4);
});

test("a line that the file strikes later is struck in the notebook", async () => {
  const notebook = await after([A, KEPT], [`~~${A}~~ superseded 2026-05-01`, B, `~~${KEPT}~~`]);
  expect((await notesIn(notebook)).map(({ text, status }) => [text, status])).toEqual([
    [A, "replaced"],
    [KEPT, "retracted"],
    [B, "current"],
  ]);
});

test("a date that is ambiguous holds back its own line and no comparison", async () => {
  const notebook = await after([KEPT, A], [KEPT, B, "Shipped (03/04/2026)"]);
  expect(await currentTexts(notebook)).toEqual([KEPT, B]);
});

test("erased text stays erased in any file, place and project, and what it replaced stays struck", async () => {
  const notebook = await after([KEPT, A], [KEPT, B]);
  await notebook.erase((await notesIn(notebook)).find(({ text }) => text === B).id);
  const again = await notebook.importFiles([...memory([KEPT, B]), fileOf("other.txt", `2026-01-01 ${B}`)]);
  await notebook.importFiles(memory([B]), { project: "elsewhere" });
  expect(again.problems.map(({ message }) => message)).toEqual(
    Array(2).fill(expect.stringContaining("erased")),
  );
  expect(notebook.lines().join("\n")).not.toContain("6060");
  expect(await currentTexts(notebook)).toEqual([KEPT]);
});

test("an import is undone as a whole, even after a restart, and importing again lifts the undo", async () => {
  const first = await after([KEPT, A], [B, KEPT, "Written in Go"]);
  const notebook = testNotebook({ store: first.store, now: "2026-06-02T12:00:00Z" });
  await notebook.undoImport((await notebook.lastImport()).at);
  expect(await currentTexts(notebook)).toEqual([KEPT, A]);
  expect(await notebook.lastImport()).toBeUndefined();
  expect((await notebook.importFiles(memory([B, KEPT, "Written in Go"]))).added).toBe(2);
  expect(await currentTexts(notebook)).toEqual([KEPT, B, "Written in Go"]);
});

test("an import shows progress, and cancelling it changes nothing", async () => {
  const notebook = testNotebook();
  const lines = Array.from({ length: 9000 }, (_, index) => `2026-01-01 Note ${index}`).join("\n");
  await notebook.subscribe(
    (event) => event.type === "progress" && event.done > 0 && notebook.cancel(event.job),
  );
  await expect(notebook.previewImport([fileOf("a", lines)], { job: "x" })).rejects.toMatchObject({
    name: "Cancelled",
  });
  expect(notebook.lines()).toEqual([]);
});

test.each(["retract", "erase"])("a word processor's quotes bring no line back after %s", async (action) => {
  const notebook = await after([KEPT, "Ana's desk is by the door", "Run say 'hi'"]);
  await notebook[action]((await notesIn(notebook)).find(({ text }) => text.includes("Ana")).id);
  await notebook.importFiles(memory([KEPT, "Ana’s desk is by the door", "Run say ‘hi’"]));
  expect(await currentTexts(notebook)).toEqual([KEPT, "Run say ‘hi’"]);
});

test("straightened quotes bring no erased line back", async () => {
  const notebook = await after([KEPT, "Ana’s desk is by the door"]);
  await notebook.erase((await notesIn(notebook)).find(({ text }) => text.includes("Ana")).id);
  await notebook.importFiles(memory([KEPT, "Ana's desk is by the door"]));
  expect(await currentTexts(notebook)).toEqual([KEPT]);
});
