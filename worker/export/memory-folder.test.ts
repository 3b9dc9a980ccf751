import { strFromU8, unzipSync } from "fflate";
import markdownIt from "markdown-it";
import { expect, test } from "vitest";
import { testNotebook } from "../testing/notebook.ts";

async function unzipped(book, job = undefined) {
  const { blob } = await book.projectZip({ project: "shed", job });
  const files = unzipSync(new Uint8Array(await blob.arrayBuffer()));
  return Object.fromEntries(Object.entries(files).map(([path, bytes]) => [path, strFromU8(bytes)]));
}

const rendered = (text) => markdownIt({ html: true }).render(text);

test("topic files hold basis tags and struck, dated history; they can be imported again", async () => {
  const book = testNotebook();
  let replaces = [];
  for (const [text, at] of [
    ["Roof is felt.", "2026-01-10"],
    ["Roof is tin.", "2026-02-11"],
    ["Roof is slate.", "2026-03-12"],
  ])
    replaces = [(await book.note({ text, at, replaces, project: "shed", kind: "decision" })).id];
  await book.note({ text: "Wear goggles.", project: "shed", shelf: "rule" });
  await book.note({
    text: "Clay soil.",
    project: "shed",
    shelf: "fact",
    section: "Ground",
    basis: "observed",
  });
  await book.note({ text: "Bought nails.", project: "shed" });

  const files = await unzipped(book);
  expect(files["MEMORY.md"].split("\n").filter((line) => line.startsWith("-"))).toEqual([
    "- [Rules](topics/rules.md) — 1 note, 2026-06-01",
    "- [Decisions](topics/decisions.md) — 1 note, 2026-03-12",
    "- [Ground](topics/ground.md) — 1 note, 2026-06-01",
    "- [Journal 2026-06](topics/journal-2026-06.md) — 1 note, 2026-06-01",
  ]);
  expect(files["topics/decisions.md"]).toContain(
    [
      "- ~~[stated] Roof is felt.~~ superseded 2026-02-11",
      "- ~~[stated] Roof is tin.~~ superseded 2026-03-12",
      "- [stated] Roof is slate. (2026-03-12)",
    ].join("\n"),
  );
  const other = testNotebook();
  const topics = Object.entries(files).filter(([path]) => path !== "MEMORY.md");
  await other.importFiles(topics.map(([path, text]) => new File([text], path)));
  const { hits } = await other.recall("felt");
  expect(hits).toMatchObject([{ note: { text: "Roof is slate.", basis: "stated" }, earlier: [{}, {}] }]);
  expect((await other.notes()).notes.map(({ text }) => text).sort()).toEqual(
    (await book.notes()).notes.map(({ text }) => text).sort(),
  );
  expect(files["topics/ground.md"]).toContain("- [observed] Clay soil. (2026-06-01)");
});

test.each([
  ["many short topics", 700, (at) => `Topic ${at}`],
  ["long ones in three-byte letters", 300, (at) => `${"机".repeat(55)}${at}`],
  [
    "names that clash or escape",
    12,
    (at) => ["../../x", "MEMORY", "con", "A", "a", "a-2", "]](x)", "🙂", "\\", "a 2", "Claude", "`"][at],
  ],
])("with %s, each index is within limits and each note is reached", async (_, count, sectionOf) => {
  const book = testNotebook();
  await book.core.act((writer) => {
    for (let at = 0; at < count; at++)
      writer.note({ text: `Fact <${at}>`, project: "shed", shelf: "fact", section: sectionOf(at) });
  });
  const files = await unzipped(book);
  const reached = new Set(["MEMORY.md"]);
  for (const path of reached) {
    expect(path).toMatch(/^(?:MEMORY|topics\/[\p{Ll}\p{Lo}\d-]+)\.md$/u);
    expect(files[path].split("\n").length).toBeLessThanOrEqual(200);
    expect(Buffer.byteLength(files[path])).toBeLessThanOrEqual(25_000);
    if (!files[path].includes("An index only")) continue;
    for (const [, href] of rendered(files[path]).matchAll(/<a href="(.*?)"/g))
      reached.add(`${path === "MEMORY.md" ? "" : "topics/"}${decodeURI(href)}`);
  }
  expect([...reached].sort()).toEqual(Object.keys(files).sort());
  expect(
    new Set(
      Object.values(files)
        .join()
        .match(/Fact <\d+>/g),
    ).size,
  ).toBe(count);
});

test("a note's text stays one line that is neither a heading, struck nor hidden", async () => {
  const book = testNotebook();
  const texts = [
    "a\n# Heading\n- item",
    "~~not struck~~",
    "# hash",
    "1. first",
    "<!-- open",
    "> quote",
    "[stated] posing",
    "~one~ tilde",
    "``` fence",
    "- - -",
  ];
  await book.core.act((writer) => texts.map((text) => writer.note({ text, project: "shed", shelf: "fact" })));
  const items = rendered((await unzipped(book))["topics/facts.md"]).match(/<li>.*?<\/li>/gs);
  expect(items).toEqual(
    texts.map((text) => `<li>${markdownIt().utils.escapeHtml(text.replaceAll("\n", " "))} (2026-06-01)</li>`),
  );
});

test("a note that is erased while the zip is written is not in it", async () => {
  const book = testNotebook();
  const { id } = await book.note({ text: "Gate word zebra", project: "shed" });
  await book.core.act((writer) => {
    for (let at = 0; at < 200; at++) writer.note({ text: "Fact", project: "shed", section: `Topic ${at}` });
  });
  let erasing = null;
  await book.subscribe(({ type }) => {
    if (type === "progress") erasing ??= book.erase(id);
  });
  const text = Object.values(await unzipped(book, "zip")).join();
  expect(erasing).not.toBeNull();
  expect(text).toContain("Topic 199");
  expect(text).not.toContain("zebra");
});
