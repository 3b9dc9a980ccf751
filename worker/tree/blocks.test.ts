import { describe, expect, test } from "vitest";
import { testNotebook } from "../testing/notebook.ts";

async function journal(count, extra = () => ({})) {
  const book = testNotebook();
  const notes = [];
  for (let i = 0; i < count; i++) notes.push(await book.note({ text: `Event ${i} happened`, ...extra(i) }));
  return { book, notes };
}
const first = async (book, lines = 1) => (await book.cover({ lines }))[0];

describe("blocks", () => {
  test("zooming reaches every note once, in order", async () => {
    const { book, notes } = await journal(23);
    const leaves = async (block) => {
      const parts = await book.zoom(block.id);
      if (block.count === 1) expect(parts).toEqual([]);
      return block.count === 1 ? [block] : (await Promise.all(parts.map(leaves))).flat();
    };
    expect((await leaves(await first(book))).map(({ id, text }) => [id, text])).toEqual(
      notes.map(({ id, text }) => [id, text]),
    );
  });

  test("the history's periods open down to every note once, newest first, also around a summary", async () => {
    const { book, notes } = await journal(150);
    const [inner] = await book.zoom((await book.zoom((await first(book, 4)).id))[1].id);
    await book.writeSummary(inner.id, "Written by hand");
    const texts = [];
    const leaves = async ({ parts }) => {
      for (const { id, note, text } of parts) {
        if (note || text === "Written by hand") texts.push(text);
        if (!note) await leaves(await book.periods({ block: id }));
      }
    };
    await leaves(await book.periods());
    expect(texts.filter((text) => text !== "Written by hand")).toEqual(
      notes.map(({ text }) => text).reverse(),
    );
    expect(texts).toContain("Written by hand");
  });

  test("a prefix of a block's id finds it, in any case", async () => {
    const { book } = await journal(8);
    const { id } = await first(book);
    expect(await book.zoom(id.slice(0, 8).toUpperCase())).toEqual(await book.zoom(id));
    await expect(book.zoom("zzzzzzzz")).rejects.toMatchObject({ name: "NotFound" });
    await expect(book.zoom(7)).rejects.toMatchObject({ name: "InvalidInput" });
    await expect(book.cover({ lines: 0 })).rejects.toMatchObject({ name: "InvalidInput" });
  });

  test("struck and private notes are counted, and never quoted", async () => {
    const { book, notes } = await journal(4, (i) => ({ private: i === 0 }));
    await book.retract(notes[1].id);
    expect(await first(book)).toMatchObject({ count: 4, text: "Event 2 happened; Event 3 happened" });
  });
});

describe("written summaries", () => {
  test.each([
    ["replaced", (book, id) => book.note({ text: "Other", shelf: "fact", replaces: [id] })],
    ["retracted", (book, id) => book.retract(id)],
    ["made private", (book, id) => book.edit(id, { private: true })],
    ["excluded", (book, id) => book.edit(id, { excluded: true })],
    ["erased", (book, id) => book.erase(id)],
  ])("give way at once when a note under them is %s", async (_, change) => {
    const { book, notes } = await journal(4);
    await book.writeSummary((await first(book)).id, "Four events");
    expect(await first(book)).toMatchObject({ text: "Four events", written: true });
    await change(book, notes[1].id);
    expect(await first(book)).toMatchObject({
      text: "Event 0 happened; Event 2 happened; Event 3 happened",
      written: false,
    });
  });

  test("hold again when the change is undone, and give way when a note expires", async () => {
    const { book, notes } = await journal(4, (i) => (i === 3 ? { until: "2026-06-05" } : {}));
    await book.writeSummary((await first(book)).id, "Four events");
    const { undo } = await book.edit(notes[1].id, { private: true });
    expect((await first(book)).written).toBe(false);
    await book.undo(undo);
    expect((await first(book)).written).toBe(true);
    book.passDays(9);
    expect((await first(book)).written).toBe(false);
  });

  test("the latest wins; discarding takes all wordings and can be undone", async () => {
    const { book } = await journal(4);
    const { id } = await first(book);
    await book.writeSummary(id, "One");
    await book.writeSummary(id, "Two");
    const { undo } = await book.discardSummary(id);
    expect((await first(book)).written).toBe(false);
    await book.undo(undo);
    expect((await first(book)).text).toBe("Two");
  });

  test("discarding touches those written from it, and no others", async () => {
    const { book } = await journal(128);
    const root = await first(book);
    const [older, newer] = await book.zoom(root.id);
    for (const block of [older, newer, root]) await book.writeSummary(block.id, `Of ${block.count}`);
    expect((await book.discardSummary(older.id)).result).toBe(1);
    expect([await first(book), ...(await book.zoom(root.id))].map((block) => block.written)).toEqual([
      false,
      false,
      true,
    ]);
  });

  test("a single note, an empty text, an overlong one and a password are refused", async () => {
    const { book, notes } = await journal(2);
    const { id } = await first(book);
    await expect(book.writeSummary(notes[0].id, "x")).rejects.toThrow("single note");
    await expect(book.writeSummary(id, " ")).rejects.toThrow("empty");
    await expect(book.writeSummary(id, "x".repeat(2001))).rejects.toThrow("Shorten");
    await expect(book.writeSummary(id, "The password is hunter2")).rejects.toThrow("Leave the secret out");
  });
});

test("a long note neither swells a block's summary nor pushes the others out", async () => {
  const book = testNotebook();
  const valves = Array.from({ length: 30 }, (_, i) => `Valve v${i}x feeds the tank t${i}y.`).join(" ");
  for (const text of [valves, "Oiled the pump."]) await book.note({ text });
  const [{ text }] = await book.cover({ lines: 1 });
  expect(text).toMatch(/^Valve v\d+x feeds the tank t\d+y; Oiled the pump\.$/);
});

test("a block of notes that cannot be parted is summarised by the shortest", async () => {
  const book = testNotebook();
  const [long, longer] = [60, 90].map((count) => `Never ${"again ".repeat(count)}now`);
  for (const text of [longer, long]) await book.note({ text });
  expect(await book.cover({ lines: 1 })).toMatchObject([{ text: long }]);
});
