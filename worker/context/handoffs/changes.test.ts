import { describe, expect, test } from "vitest";
import { testNotebook } from "../../testing/notebook.ts";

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

  test("a copy of the past, or a script's context, does not reset them", async () => {
    const { book } = await copied(3);
    await book.note({ text: "New" });
    await book.context();
    await book.recordCopy((await book.contextPreview({ asOf: "2026-05-01" })).handed);
    expect((await book.contextChanges()).count).toBe(1);
  });
});
