import { encode } from "gpt-tokenizer/encoding/o200k_base";
import { expect, test } from "vitest";
import { testNotebook } from "../testing/notebook.ts";

const CODEX = { agent: "codex", project: "shop" };
const TASK = "checkout totals are a cent off after the discount";

async function setUp() {
  const book = testNotebook();
  const note = (text, more) => book.note({ text, shelf: "fact", project: "shop", ...more });
  for (let i = 0; i < 40; i++) await note(`Server ${i} listens on port ${7000 + i}.`);
  const lesson = await note("Split sums with allocate() in src/money/split.ts.", {
    when: "totals a cent off; spreading a discount",
  });
  /** As a hook that prints what it gets. */
  const at = async (kind, { files = [], ...more } = {}) => {
    const moment = { kind, chat: "one", seesFiles: true, size: { most: 10_000, inBytes: false }, ...more };
    const { text, receipt } = await book.atMoment({ ...moment, callers: [{ caller: CODEX, files }] });
    if (receipt) await book.printed(receipt);
    return text;
  };
  return { book, note, lesson, at };
}

test("a prompt gets its note once for each chat and subagent, and again after a start", async () => {
  const { book, lesson, at } = await setUp();
  const lines = book.lines();
  expect(await at("prompt", { prompt: TASK })).toContain(lesson.text);
  expect(await at("prompt", { prompt: TASK })).toBe("");
  for (const other of [{ chat: "two" }, { subagent: "a" }])
    expect(await at("prompt", { prompt: TASK, ...other })).toContain(lesson.text);
  expect(await at("start")).toContain(lesson.text);
  expect(await at("prompt", { prompt: TASK })).toBe("");
  await at("lost");
  expect(await at("prompt", { prompt: "go ahead" })).toMatch(/^My saved memory.*Server/s);
  expect(await at("prompt", { prompt: "go ahead" })).toBe("");
  expect(book.lines()).toEqual(lines);
  const stored = await Promise.all((await book.store.local.keys("")).map((key) => book.store.local.get(key)));
  expect(JSON.stringify(stored)).not.toMatch(/discount|allocate|ahead/);
});

test("a prompt is just text, of any length, and gets five notes and 400 tokens at most", async () => {
  const { note, lesson, at } = await setUp();
  const log = Array.from({ length: 5000 }, (_, i) => `12:00:${i} DEBUG worker${i} tick`).join("\n");
  for (const prompt of [`${log}\n\n${TASK}`, `shelf:rule project:x /(a+)+$/ "${TASK}`])
    expect(await at("prompt", { prompt, chat: prompt.slice(0, 5) })).toContain(lesson.text);
  for (const [words, when] of [
    [1, "tuning glaciers"],
    [40, "polishing comets"],
  ]) {
    for (let i = 0; i < 9; i++)
      await note(`Note ${i}: ${"a long story ".repeat(words)}`, {
        when,
      });
    const text = await at("prompt", { prompt: when });
    expect(text.match(/^\[/gm)).toHaveLength(words === 1 ? 5 : 2);
    expect(encode(text).length).toBeLessThanOrEqual(400);
  }
});

test("the next prompt is told once what is no longer true, without a private note's words", async () => {
  const { book, note, lesson, at } = await setUp();
  const secret = await note("The spare key is under the mat.");
  await at("start");
  await note("Round each line, then fix the last.", { replaces: [lesson.id] });
  await book.edit(secret.id, { private: true });
  const text = await at("prompt", { prompt: "thanks" });
  for (const { id } of [lesson, secret])
    expect(text).toMatch(new RegExp(`No longer true.*\\[${id.slice(0, 4)}`));
  expect(text).toContain("Round each line");
  expect(text).not.toContain("spare key");
  expect(await at("prompt", { prompt: "thanks" })).toBe("");
});

test("a file gets the notes about it, and a rule with a scope waits for one and comes whole", async () => {
  const { book, note, lesson, at } = await setUp();
  const rule = await note(`In tests, ${"never touch the network, ".repeat(78)}ever.`, {
    shelf: "rule",
    about: ["**/*.test.{ts,js}"],
  });
  const folder = await note("Amounts are in cents.", { about: ["src/money"] });
  await note("Hidden.", { about: ["src/money"], private: true });
  await note("Elsewhere.", { about: ["src/money"], project: "other" });
  const found = async (...files) =>
    (await book.relevant("", { project: "shop", files })).hits.map(({ note }) => note.id);
  expect(await found("src/money/split.ts")).toEqual([lesson.id, folder.id]);
  expect(await found("src/moneybox/split.tsx", "lib/src/money/x.ts")).toEqual([]);
  await book.edit(folder.id, { about: ["docs/*.md"] });
  expect(await found("src/money/x.ts", "docs/a.md")).toEqual([folder.id]);
  expect(await at("start")).not.toContain("network");
  expect(await at("file", { files: ["src/a.test.ts"] })).toContain(rule.text);
  expect(await at("file", { files: ["src/b.test.ts"] })).toBe("");
  expect(await at("start", { seesFiles: false })).toContain(`${rule.text} (only for **/*.test.{ts,js})`);
});

test.each([
  [["app/(shop)/**"], "app/(shop)/cart/page.tsx", "app/shop/page.tsx"],
  [["app/[slug]/*.tsx"], "app/[slug]/page.tsx", "app/page.tsx"],
  [["src/*.@(ts|js)"], "src/a.js", "src/a.css"],
  [["lib/**", "!lib/made/**"], "lib/a.js", "lib/made/a.js"],
  [["lib/**", "!**/*.md"], "lib/a.js", "src/a.js"],
  [["!docs/old"], "a.js", "docs/old/a.md"],
  [["src/a.ts:12-20"], "src/a.ts", "src/b.ts"],
])("a note about %j is for %s, and not for %s", async (about, file, other) => {
  const book = testNotebook();
  await book.note({ text: "Take care.", about });
  const count = async (path) => (await book.relevant("", { files: [path] })).hits.length;
  expect([await count(file), await count(other)]).toEqual([1, 0]);
});

test("rules for a file keep to the client's bytes, and the others come at its next reading", async () => {
  const { note, at } = await setUp();
  for (const letter of "東京都") await note(letter.repeat(1900), { shelf: "rule", about: ["src"] });
  for (const _ of "東京都") {
    const text = await at("file", { files: ["src/a.ts"], size: { most: 10_000, inBytes: true } });
    expect(Buffer.byteLength(text)).toSatisfy((bytes) => bytes > 5700 && bytes <= 10_000);
  }
});

test("a subagent gets the rules alone", async () => {
  const { note, at } = await setUp();
  expect(await at("subagent", { subagent: "a" })).toBe("");
  await note("Be brief.", { shelf: "rule" });
  expect(await at("subagent", { subagent: "a" })).toMatch(/wins\.\n\nALWAYS\n\[\w+\] Be brief\.$/);
});

test("a chat that edited several files and saved nothing is asked to, once", async () => {
  const { book, at } = await setUp();
  book.passDays(1);
  const edit = (chat, ...files) => at("file", { chat, files, edits: true });
  await edit("one", "a", "b");
  await at("file", { files: ["c"] });
  expect(await at("stop")).toBe("");
  await edit("one", "c");
  expect(await at("stop")).toContain("saved nothing");
  await at("start");
  await edit("one", "d", "e", "f");
  expect(await at("stop")).toBe("");
  await edit("two", "a", "b", "c");
  await book.noteTool({ text: "Learned a thing" }, CODEX);
  expect(await at("stop", { chat: "two" })).toBe("");
});

test("nap asks when a few notes matter, and recall then finds them by that", async () => {
  const { book } = await setUp();
  const ids = Array.from((await book.napTool({}, CODEX)).text.matchAll(/^\[(\w+)\]/gm), ([, id]) => id);
  expect(ids).toHaveLength(3);
  await book.napTool({ block: ids[0], text: "opening the firewall" }, CODEX);
  const { text } = await book.recallTool({ query: "firewall" }, CODEX);
  expect(text).toContain(`[${ids[0]}]`);
  expect(text).not.toContain("firewall");
  expect((await book.napTool({}, CODEX)).text).not.toContain(`[${ids[0]}]`);
});
