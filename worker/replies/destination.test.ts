import { expect, test } from "vitest";
import { testNotebook } from "../testing/notebook.ts";
import { all, current, messages, reply, shed } from "../testing/replies.ts";

const CODEX = { agent: "codex", project: "shed" };
const texts = async (book) => (await current(book)).map(({ text }) => text).sort();

test("an agent's reply applies under its name, once, and refuses a line with a secret", async () => {
  const book = testNotebook();
  const old = await book.note({ text: "We use React", project: "shed", shelf: "fact" });
  const text = shed(
    `REPLACE ${old.shortId} stated: We use Svelte`,
    "FACT stated: The password is hunter2x9",
    "SEARCH React",
  );
  const { result, answer } = await book.applyReplyAs(text, CODEX);
  expect(result).toMatchObject({
    added: 1,
    problems: [{ line: 3, message: expect.stringContaining("Not saved") }],
  });
  expect(answer).toContain("We use Svelte");
  expect(await current(book)).toMatchObject([{ text: "We use Svelte", by: "codex", origin: "codex" }]);
  const lines = book.lines();
  await book.applyReplyAs(text, CODEX);
  expect(book.lines()).toEqual(lines);
});

test("to an agent, a hidden note is an unknown one, and another project is closed", async () => {
  const book = testNotebook();
  const hidden = [
    await book.note({ text: "Key is under the pot", project: "shed", private: true }),
    await book.note({ text: "Hull is steel", project: "boat" }),
  ];
  const said = async (id) =>
    messages((await book.applyReplyAs(shed(`DROP ${id}: no`), CODEX)).result)[0].replace(id, "");
  const lines = book.lines();
  for (const { shortId } of hidden) expect(await said(shortId)).toBe(await said("qqqq"));
  const foreign = await book.applyReplyAs(
    reply("boat r4k", "FACT stated: Sails are red", "SEARCH hull"),
    CODEX,
  );
  expect(messages(foreign.result)).toEqual([expect.stringContaining("another project")]);
  expect(foreign.answer).toBeUndefined();
  expect(book.lines()).toEqual(lines);
  const guess = await book.applyReplyAs(reply("- r4k", "NOTE stated: Key is under the pot"), CODEX);
  expect(guess.result).toMatchObject({ added: 1, known: 0 });
  expect((await all(book)).at(-1).project).toBe("shed");
});

test("what reaches beyond its project waits in Review, where the person decides", async () => {
  const book = testNotebook();
  const [inches, brief] = [
    await book.note({ text: "Use inches", shelf: "rule" }),
    await book.note({ text: "Be brief", shelf: "rule" }),
  ];
  const text = shed(`REPLACE ${inches.shortId} stated: Use metres`, `DROP ${brief.shortId}: too curt`);
  expect((await book.applyReplyAs(text, CODEX)).result.requests).toBe(2);
  expect(await texts(book)).toEqual(["Be brief", "Use inches"]);

  const { cards } = await book.reviewQueue({ project: "elsewhere" });
  expect(cards.map(({ request }) => request)).toContainEqual({
    of: expect.any(String),
    agent: "codex",
    reason: "too curt",
    project: "shed",
  });
  for (const { type, notes } of cards)
    await book.settle(
      type,
      notes.map(({ id }) => id),
      notes.length === 2 ? "grant" : "decline",
    );
  expect(await texts(book)).toEqual(["Be brief", "Use metres"]);
  expect(await book.reviewWaiting()).toBe(0);
});

test.each([{ agent: "codex" }, {}])(
  "a repository gets its project with the first reply, from %j",
  async (who) => {
    const book = testNotebook();
    const caller = { ...who, checkout: { name: "shed", traits: ["/code/shed"] } };
    await book.applyReplyAs(shed("FACT stated: none"), caller);
    expect(book.lines()).toEqual([]);
    for (const text of ["a", "b"]) await book.applyReplyAs(shed(`NOTE stated: ${text}`), caller);
    expect((await all(book)).map(({ project }) => project)).toEqual(["shed", "shed"]);
    expect((await book.projects()).projects).toHaveLength(1);
  },
);
