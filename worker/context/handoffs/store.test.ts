import { describe, expect, test } from "vitest";
import { testNotebook } from "../../testing/notebook.ts";
import { blockOf, reply } from "../../testing/replies.ts";
import { markCopy } from "./marks.ts";
import { readHandoffs, recordHandoff, storedHandoffs } from "./store.ts";

async function copied(count, options = {}, noteOf = (i) => ({ text: `Counted ${i} warblers at site${i}.` })) {
  const book = testNotebook();
  const notes = [];
  for (let i = 0; i < count; i++) notes.push(await book.note(noteOf(i)));
  const preview = await book.contextPreview(options);
  book.passDays(0.1);
  await book.recordCopy(preview.handed);
  book.passDays(0.1);
  return { book, notes, preview };
}

describe("hand-offs", () => {
  test("a note tells whether it was quoted or only summarised", async () => {
    const { book, notes, preview } = await copied(300, { tokens: 500 });
    const unquoted = notes.find(({ id }) => !preview.handed.notes.includes(id));
    expect(await book.handedOut(notes[299].id)).toMatchObject([
      { kind: "context", project: null, quoted: true },
    ]);
    expect(await book.handedOut(unquoted.id)).toMatchObject([{ quoted: false }]);
    expect(await book.handedOut((await book.note({ text: "Later" })).id)).toEqual([]);
  });

  test("a summarised note still tells so once its block changed, unless it was private at the time", async () => {
    const noteOf = (i) => ({ text: `Counted ${i} warblers at site${i}.`, private: i === 0 });
    const { book, notes, preview } = await copied(300, { tokens: 500 }, noteOf);
    const [hidden, madePrivate, untouched] = notes.filter(({ id }) => !preview.handed.notes.includes(id));
    await book.edit(madePrivate.id, { private: true });
    const times = async ({ id }) => (await book.handedOut(id)).length;
    expect(await Promise.all([hidden, madePrivate, untouched].map(times))).toEqual([0, 1, 1]);
  });

  test("a large one holds all its ids and no words, and does not change the context", async () => {
    const { book, notes, preview } = await copied(1000, { tokens: 100_000 });
    const handoffs = await readHandoffs(book.ledger);
    expect(handoffs.map((handoff) => handoff.notes)).toEqual([notes.map(({ id }) => id)]);
    expect(JSON.stringify(handoffs)).not.toContain("warbler");
    expect((await book.context({ tokens: 100_000 })).text).toBe(preview.text);
  });

  test("a year of 30 copies a day adds under 1 MB to the log and the device together", async () => {
    const project = "a project with a name of some length";
    const { book, preview } = await copied(100, { project }, (i) => ({ text: `Met client${i}.`, project }));
    const before = book.lines().join("\n").length;
    for (let copy = 0; copy < 30 * 365; copy++) {
      book.passDays(1 / 30);
      const handed = { ...preview.handed, stamp: copy.toString(32).padStart(3, "0") };
      // The store is full within days, so the rest of the year needs only the log's part of a copy.
      if (copy < 400) await book.recordCopy(handed);
      else await book.ledger.commit((writer) => markCopy(writer, handed));
    }
    const stored = await storedHandoffs(book.store.local);
    expect(stored.length).toBeGreaterThan(30);
    expect(book.lines().join("\n").length - before + JSON.stringify(stored).length).toBeLessThan(1_000_000);
  });

  test("agents write no line, lose no record when they come at once, and push out no copy", async () => {
    const { book, preview } = await copied(3);
    const lines = book.lines();
    await book.context();
    await book.context();
    const give = (i) => recordHandoff(book.ledger, `agent ${i}`, preview.handed);
    await Promise.all([1, 2, 3].map(give));
    const agents = async () => (await readHandoffs(book.ledger)).map(({ agent }) => agent);
    expect((await agents()).sort()).toEqual(["agent 1", "agent 2", "agent 3", "script", undefined]);
    for (let i = 0; i < 320; i++) await give(i);
    expect(await agents()).toEqual([...Array.from({ length: 300 }, (_, i) => `agent ${319 - i}`), undefined]);
    expect(book.lines()).toEqual(lines);
  });

  test("a context is given though its record cannot be stored", async () => {
    const book = testNotebook();
    await book.note({ text: "Saw a wren" });
    book.store.local.set = () => Promise.reject(new Error("The disk is full"));
    expect((await book.context()).text).toContain("Saw a wren");
  });
});

describe("a summary that is pasted on another device", () => {
  test.each([
    ["nothing changed", true, () => {}],
    ["a note under it was retracted since", false, (phone, id) => phone.retract(id)],
    ["a note under it was erased since", false, (phone, id) => phone.erase(id)],
    [
      "the copying device had not heard of a retraction",
      false,
      (phone, id) => phone.retract(id),
      "2026-06-01",
    ],
  ])("where %s is taken: %s", async (_, isTaken, change, now = "2026-06-03") => {
    const noteOf = (i) => ({ text: `Counted ${i} warblers at site${i}.`, private: i === 0 });
    const { book, notes, preview } = await copied(64, { tokens: 500 }, noteOf);
    const phone = testNotebook({ now: `${now}T12:30:00Z` });
    await phone.merge(book.lines());
    await change(phone, notes[1].id);
    const summary = `SUMMARY ${blockOf(notes)}: The first counts`;
    await phone.applyReply(reply(`- ${preview.handed.stamp}`, summary));
    expect(phone.lines().some((line) => line.endsWith("The first counts"))).toBe(isTaken);
  });
});
