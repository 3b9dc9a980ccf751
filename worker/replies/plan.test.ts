import { describe, expect, test } from "vitest";
import { testNotebook } from "../testing/notebook.ts";
import { all, choose, current, find, linesOf, messages, reply, shed, stampOf } from "../testing/replies.ts";

async function withFact(text, more = {}) {
  const book = testNotebook();
  const note = await book.note({ text, project: "shed", shelf: "fact", ...more });
  return { book, note, id: note.shortId };
}

/** As a screen does it. */
async function accept(book, text, options = {}) {
  const { fingerprint } = await book.replyDiff(text, options);
  return book.acceptReply(text, { ...options, fingerprint });
}

describe("a reply is taken as a whole", () => {
  test.each([
    ["RULE stated", "rule"],
    ["NEXT stated", "state"],
    ["NOTE observed", "journal"],
    ["FACT stated", "fact"],
  ])(
    "DROP and the same words as %s leave the note there, in either order and once",
    async (keyword, shelf) => {
      for (const order of ["slice", "toReversed"]) {
        const { book, id } = await withFact("Oil the hinges", { private: true });
        const text = shed(...[`DROP ${id}: moved`, `${keyword}: Oil the hinges.`][order]());
        for (const added of [1, 0])
          expect(await book.applyReply(text)).toMatchObject({ added, problems: [] });
        expect(await current(book)).toMatchObject([{ shelf, private: true }]);
      }
    },
  );

  test("without its DROP, the restated line is known", async () => {
    const { book, note, id } = await withFact("Oil the hinges");
    const text = shed(`DROP ${id}: moved`, "RULE stated: Oil the hinges");
    const choices = await choose(book, text, "skip");
    expect(await linesOf(book, text, { choices })).toMatchObject([
      { chosen: undefined },
      { status: "known" },
    ]);
    await accept(book, text, { choices });
    expect(await current(book)).toMatchObject([{ id: note.id }]);
  });

  test("a part of a note that goes is no repeat", async () => {
    const { book, id } = await withFact("The door is green. The frame is white.");
    const head = `shed ${await stampOf(book)}`;
    await book.applyReply(
      reply(head, `REPLACE ${id} stated: The door is red.`, "FACT stated: The frame is white."),
    );
    expect((await current(book)).map(({ text }) => text)).toEqual([
      "The door is red.",
      "The frame is white.",
    ]);
  });

  test("a note that is both dropped and confirmed stays, and an earlier echo does not save one", async () => {
    const { book, id } = await withFact("The door is green");
    expect(messages(await book.applyReply(shed(`DROP ${id}: old`, `SAME ${id} still true`)))).toEqual([
      expect.stringContaining("so it stays"),
    ]);
    expect(await current(book)).toMatchObject([{ occurrences: 2 }]);
    await book.applyReply(`${shed("FACT stated: The door is green")}\n${shed(`DROP ${id}: painted`)}`);
    expect(await current(book)).toEqual([]);
  });

  test("a REPLACE by the words of another note links the two, unless that one goes too", async () => {
    const { book, note, id } = await withFact("I live in Lisbon", { source: "lease" });
    const porto = await book.note({ text: "Moved to Porto", project: "shed" });
    const line = `REPLACE ${id} stated: Moved to Porto`;
    const { undo } = await accept(book, shed(line));
    expect(await current(book)).toMatchObject([{ id: porto.id, replaces: [note.id], shelf: "fact" }]);
    await book.undo(undo);
    await accept(book, shed(line, `DROP ${porto.shortId}: merged`));
    expect(await current(book)).toMatchObject([{ text: porto.text, replaces: [note.id] }]);
  });
});

test.each([
  ["List with ls -R", "List with ls -r", 1],
  ["The field is userId", "The field is userID", 1],
  ["Docs are in src/Docs", "Docs are in src/docs", 1],
  ["The flag is `Debug`", "The flag is debug", 1],
  ["Format dates as %Y", "Format dates as %y", 1],
  ["List with `ls -R`", "LIST with ls -R.", 0],
  ["Use Postgres", "use postgres", 0],
])("beside “%s”, “%s” adds %i", async (text, said, added) => {
  const { book } = await withFact(text);
  expect(await book.applyReply(reply(`shed ${await stampOf(book)}`, `FACT stated: ${said}`))).toMatchObject({
    added,
  });
  expect(await testNotebook().applyReply(shed(`FACT stated: ${text}`, `FACT stated: ${said}`))).toMatchObject(
    {
      added: 1 + added,
    },
  );
});

describe("what is shown is done", () => {
  test("after an Undo, accepting again writes what the diff says now", async () => {
    const { book, note, id } = await withFact("The code is 12");
    await book.undo(
      (await accept(book, shed(`REPLACE ${id} stated: The code is 34`, "RULE inferred: Lock up"))).undo,
    );
    await book.edit(note.id, { private: true });
    const text = shed(`REPLACE ${id} stated: The code is 34`, "RULE stated: Lock up");
    expect((await linesOf(book, text))[0].inherits).toContain("private");
    await accept(book, text);
    const context = (await book.context({ project: "shed" })).text;
    expect(context).toContain("Lock up");
    expect(context).not.toContain("The code is");
    // Not only held back, as any version of a private note would be.
    expect(await find(book, "The code is 34")).toMatchObject({ private: true });
  });

  test("a diff that the notebook has overtaken is refused, and changes nothing", async () => {
    const { book, note, id } = await withFact("The code is 12");
    const text = shed(`REPLACE ${id} stated: The code is 34`, "NOTE stated: Oiled the lock");
    const { fingerprint } = await book.replyDiff(text);
    await book.edit(note.id, { private: true });
    const lines = book.lines();
    await expect(book.acceptReply(text, { fingerprint })).rejects.toThrow("nothing was accepted");
    expect(book.lines()).toEqual(lines);
  });

  test("what a new version inherits is named beforehand", async () => {
    const { book, note, id } = await withFact("The rent is 900", { until: "2027-01-01", source: "lease" });
    await book.edit(note.id, { pinned: true });
    const text = shed(`REPLACE ${id} stated: The rent is 950`);
    expect((await linesOf(book, text))[0].inherits.join()).toMatch(/pinned.*until.*lease/);
    await accept(book, text);
    expect(await current(book)).toMatchObject([{ pinned: true, until: "2027-01-01", source: "lease" }]);
  });

  test("a line that reaches every project says so", async () => {
    const { book, id } = await withFact("The door is green");
    const [one, two] = [
      await book.note({ text: "Use inches", shelf: "rule" }),
      await book.note({ text: "Be brief", shelf: "rule" }),
    ];
    const text = shed(
      `DROP ${one.shortId}: no`,
      `REPLACE ${two.shortId} stated: Be thorough`,
      `DROP ${id}: no`,
    );
    expect((await linesOf(book, text)).map(({ reachesAll }) => reachesAll)).toEqual([true, true, false]);
  });

  test("only the reply that was moved moves, and a project that it makes gets only the general rules", async () => {
    const book = testNotebook();
    await book.note({ text: "Sees a therapist", shelf: "fact" });
    await accept(book, `${shed("NOTE stated: a")}\n${reply("boat x1y", "NOTE stated: b")}`, {
      into: { 1: "car" },
    });
    expect([(await find(book, "a")).project, (await find(book, "b")).project]).toEqual(["shed", "car"]);
    expect((await book.context({ project: "car" })).text).not.toContain("therapist");
  });

  test("a new line is offered the nearest notes, and strikes those that are ticked", async () => {
    const { book, note } = await withFact("The roof felt comes from Hornbach");
    await book.note({ text: "The roof felt of the boat is blue", project: "boat" });
    const text = shed("NEXT stated: Order the roof felt from Bauhaus");
    expect(await linesOf(book, text)).toMatchObject([{ nearest: [{ id: note.id }], strikes: [] }]);
    await accept(book, text, { choices: await choose(book, text, [note.id]) });
    expect(await find(book, note.text)).toMatchObject({ status: "replaced" });
    expect(await find(book, "Order the roof felt from Bauhaus")).toMatchObject({ shelf: "fact" });
  });

  test("a long reply is spelt out in part, and counted whole", async () => {
    const text = shed(...Array.from({ length: 300 }, (_, at) => `NOTE stated: Cut plank ${at}`));
    const { replies, isCut, counts } = await testNotebook().replyDiff(text, { rows: 2 });
    expect([replies[0].lines.length, isCut, counts.chosen]).toEqual([2, true, 300]);
  });
});

test("a repeat of a private note that has ended is private too", async () => {
  const { book } = await withFact("Off sick", { private: true, until: "2026-05-01" });
  await book.applyReply(shed("FACT stated: Off sick"));
  expect(await all(book)).toMatchObject([{ private: true }, { private: true, status: "current" }]);
});

test("a personal fact that a project does not get is no repeat there", async () => {
  const book = testNotebook();
  await book.createProject("shed");
  await book.note({ text: "The car is a Fiat", shelf: "fact" });
  expect(await linesOf(book, shed("FACT stated: The car is a Fiat"))).toMatchObject([
    { status: "new", nearest: [] },
  ]);
});
