import { describe, expect, test } from "vitest";
import { testNotebook } from "../testing/notebook.ts";
import { blockOf, journal, messages, reply, shed, stampOf } from "../testing/replies.ts";

describe("summaries", () => {
  const written = async (book) =>
    (await book.cover({ project: "shed", lines: 3 })).filter((block) => block.written);

  test("a SUMMARY stands for its block, and a second paste does not bring back one that erasing took", async () => {
    const { book, notes } = await journal(8);
    const text = shed(`SUMMARY ${blockOf(notes)}: Cut four planks.`);
    expect(await book.applyReply(text)).toEqual({ added: 0, known: 0, problems: [] });
    expect(await written(book)).toMatchObject([{ count: 4, text: "Cut four planks." }]);
    await book.erase(notes[1].id);
    await book.applyReply(text);
    expect(book.lines().join()).not.toContain("four planks");
  });

  test.each([{ private: true }, { retracted: true }, { text: "Bought it instead" }])(
    "is refused after a note that the agent saw became %j, though the notebook was reopened",
    async (patch) => {
      const { book, notes } = await journal(8);
      const stamp = await stampOf(book);
      await book.edit(notes[1].id, patch);
      const report = await testNotebook({ store: book.store }).applyReply(
        reply(`shed ${stamp}`, `SUMMARY ${blockOf(notes)}: Cut planks 0 to 3.`),
      );
      expect(messages(report)).toEqual([expect.stringContaining("in the meantime")]);
      expect(book.lines().join()).not.toContain("planks 0 to 3");
    },
  );

  test("names a single note, another project's block, and a block that the same reply changes", async () => {
    const { book, notes } = await journal(8);
    const summary = `SUMMARY ${blockOf(notes)}: Planks.`;
    expect(messages(await book.applyReply(shed(`SUMMARY ${notes[0].shortId}: One.`)))[0]).toContain(
      "single note",
    );
    expect(messages(await book.applyReply(reply("boat r4k", summary)))[0]).toContain("another project");
    expect(messages(await book.applyReply(shed(summary, `DROP ${notes[0].shortId}: no`)))[0]).toContain(
      "stands in",
    );
    expect(await written(book)).toEqual([]);
  });
});

describe("answers", () => {
  test("SEARCH gives current notes with their history, and writes nothing", async () => {
    const book = testNotebook();
    const old = await book.note({ text: "Roof is felt", project: "shed", shelf: "fact" });
    const { id, shortId } = await book.note({
      text: "Roof is slate",
      project: "shed",
      shelf: "fact",
      replaces: [old.id],
    });
    const text = shed("SEARCH felt", "SEARCH zebra", "SEARCH /(/");
    const lines = book.lines();
    const { text: answer, handed } = await book.replyAnswer(text);
    expect(answer).toMatch(
      new RegExp(`Question 1, a search for “felt”:\\n\\[${shortId}\\] Roof is slate .*was: Roof is felt`),
    );
    expect(answer).toContain("Question 2, a search: nothing found");
    expect(answer).toContain("Question 3");
    expect(book.lines()).toEqual(lines);
    expect(handed).toMatchObject({ kind: "answer", stamp: "r4k", notes: [id] });
  });

  test("ZOOM reaches each of 128 notes in two steps", async () => {
    const { book, notes } = await journal(128);
    const { text: first } = await book.replyAnswer(shed(`ZOOM ${blockOf(notes, 127)}`));
    const parts = [...first.matchAll(/^\[(\S+)\]/gm)].map(([, id]) => `ZOOM ${id}`);
    expect(parts).toHaveLength(8);
    const { text: second } = await book.replyAnswer(shed(...parts));
    for (const { text } of notes) expect(second).toContain(text);
  });
});
