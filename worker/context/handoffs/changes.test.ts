import { describe, expect, test } from "vitest";
import { testNotebook } from "../../testing/notebook.ts";
import { reply } from "../../testing/replies.ts";

async function copied(count, options = {}, noteOf = (i) => ({ text: `Counted ${i} warblers at site${i}.` })) {
  const book = testNotebook();
  const notes = [];
  for (let i = 0; i < count; i++) notes.push(await book.note(noteOf(i)));
  expect(await book.contextChanges(options)).toBeUndefined();
  const preview = await book.contextPreview(options);
  book.passDays(0.1);
  await book.recordCopy(preview.handed);
  book.passDays(0.1);
  expect((await book.contextChanges(options)).count).toBe(0);
  return { book, notes, preview };
}

describe("changes since the last copy", () => {
  test.each([5, 300])(
    "a new, a corrected and a retracted note of %i are three, and only they are copied",
    async (count) => {
      const { book, notes } = await copied(count);
      await book.note({ text: "Bought a scope." });
      await book.edit(notes[1].id, { text: "Counted wrens." });
      await book.retract(notes[2].id);
      await book.note({ text: "Hidden", private: true });
      await book.note({ text: "Elsewhere", project: "other" });
      const changes = await book.contextChanges();
      expect(changes.count).toBe(3);
      expect(changes.text).toContain("Bought a scope.");
      expect(changes.text).toContain(`Counted wrens. (was: ${notes[1].text})`);
      expect(changes.text).toMatch(count === 5 ? `[${notes[2].shortId}]` : /Part of \[\w+\] no longer holds/);
      expect(changes.text).not.toMatch(/site[0234]|Hidden|Elsewhere/);

      await book.recordCopy(changes.handed);
      expect((await book.contextChanges()).count).toBe(0);
      await book.edit(notes[2].id, { retracted: false });
      expect(await book.contextChanges()).toMatchObject({
        count: 1,
        text: expect.stringContaining("site2."),
      });
    },
  );

  test.each([5, 300])(
    "among %i, a note that was written before the copy and synced after it counts",
    async (count) => {
      const { book } = await copied(count);
      const phone = testNotebook({ now: "2026-06-01T12:00:00.002Z" });
      await phone.note({ text: "Written offline." });
      await book.merge(phone.lines());
      expect(await book.contextChanges()).toMatchObject({
        count: 1,
        text: expect.stringContaining("offline"),
      });
    },
  );

  test.each([5, 300])("among %i, an erased or private note is withdrawn without its words", async (count) => {
    const { book, notes } = await copied(count);
    await book.erase(notes[0].id);
    await book.edit(notes[1].id, { private: true });
    const changes = await book.contextChanges();
    expect([changes.count, /site/.test(changes.text)]).toEqual([2, false]);
  });

  test("what did not fit is no change, and changes that do not fit wait for the next copy", async () => {
    const options = { tokens: 200 };
    const { book } = await copied(40, options, (i) => ({ text: `Port ${i} is open.`, shelf: "fact" }));
    for (let i = 0; i < 20; i++) await book.note({ text: `Event ${i}.` });
    const first = await book.contextChanges(options);
    const left = 20 - first.handed.notes.length;
    expect(first.tokens).toBeLessThanOrEqual(200);
    expect(first.text).toContain(`Left out: ${left} more changes.`);
    await book.recordCopy(first.handed);
    expect((await book.contextChanges(options)).count).toBe(left);
  });

  test("a note that was quoted in a summary is withdrawn by its words, not by an id that the chat never saw", async () => {
    const { book, preview } = await copied(300);
    const { block, notes } = preview.lines.find((line) => line.block);
    await book.note({ text: "It was wrens.", replaces: [notes[0].id] });
    const { text } = await book.contextChanges();
    expect(text).toContain(`No longer true, in [${block.slice(0, 8)}]: ${notes[0].text}`);
    expect(text).not.toContain("Disregard");
  });

  test.each([
    [{ until: "2026-12-01" }, "(until 2026-12-01)"],
    [{ shelf: "rule" }, "ALWAYS"],
  ])("%j is a change", async (patch, words) => {
    const { book, notes } = await copied(3);
    await book.edit(notes[0].id, patch);
    expect(await book.contextChanges()).toMatchObject({ count: 1, text: expect.stringContaining(words) });
  });

  test("a note that the chat got through an answer is withdrawn too", async () => {
    const options = { tokens: 200 };
    const { book, notes, preview } = await copied(40, options, (i) => ({
      text: `Port p${i}x.`,
      shelf: "fact",
    }));
    expect(preview.text).not.toContain("p0x");
    await book.recordCopy((await book.replyAnswer(reply(`- ${preview.handed.stamp}`, "SEARCH p0x"))).handed);
    await book.retract(notes[0].id);
    expect((await book.contextChanges(options)).text).toContain(`Disregard [${notes[0].shortId}].`);
  });

  test("a written summary that was discarded is withdrawn", async () => {
    const { book, preview } = await copied(300);
    await book.writeSummary(preview.missing[0], "Counted only wrens.");
    await book.recordCopy((await book.contextPreview()).handed);
    await book.discardSummary(preview.missing[0]);
    const disregard = expect.stringContaining(`Disregard [${preview.missing[0].slice(0, 8)}].`);
    expect(await book.contextChanges()).toMatchObject({ count: 1, text: disregard });
  });

  test("a copy of the past, or a script's context, does not reset them", async () => {
    const { book } = await copied(3);
    await book.note({ text: "New" });
    await book.context();
    await book.recordCopy((await book.contextPreview({ asOf: "2026-05-01" })).handed);
    expect((await book.contextChanges()).count).toBe(1);
  });
});

test("changes that do not fit are counted", async () => {
  const book = testNotebook();
  await book.recordCopy((await book.contextPreview()).handed);
  for (let i = 0; i < 25; i++)
    await book.note({ text: `Server ${i} ${"hums along ".repeat(15)}`, shelf: "fact" });
  const { left, text } = await book.contextChanges({ tokens: 500 });
  expect(text.match(/Server/g)).toHaveLength(25 - left);
  expect(text).toContain(`Left out: ${left} more`);
});
