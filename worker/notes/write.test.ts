import { describe, expect, test } from "vitest";
import { authorOf } from "../agents/caller.ts";
import { testNotebook } from "../testing/notebook.ts";
import { shed } from "../testing/replies.ts";
import { succeed } from "./edit.ts";
import { writeNote } from "./write.ts";

const noteOf = async (book, id) => (await book.noteInFull(id)).note;

describe("a new version", () => {
  const kept = {
    project: "home",
    shelf: "fact",
    importance: "high",
    section: "Flat",
    source: "lease",
    until: "2027-01-01",
    private: true,
  };
  const ways = {
    edited: async (book, id) => (await book.edit(id, { text: "Rent is 950" })).result,
    saved: async (book, id) =>
      (await book.save({ text: "Rent is 950", replaces: [id], private: false })).result.note.id,
    async linked(book, id) {
      const newer = await book.note({ text: "Rent is 950", project: "home", shelf: "state" });
      await book.core.act((writer) => succeed(writer, writer.state.get(id), writer.state.get(newer.id)));
      return newer.id;
    },
  };

  test.each(Object.keys(ways))("inherits by one rule when it is %s, as shown beforehand", async (way) => {
    const book = testNotebook();
    const { id } = await book.note({ text: "Rent is 900", ...kept });
    await book.edit(id, { pinned: true });
    expect(await book.inherited([id])).toEqual({
      words: ["private", "pinned", "a fact", "high importance", "true until 2027-01-01", "source: lease"],
      project: "home",
      shelf: "fact",
    });
    const newer = await ways[way](book, id);
    book.passDays(30);
    expect(await noteOf(book, newer)).toMatchObject({
      ...kept,
      pinned: true,
      status: "current",
      replaces: [id],
    });
  });

  test("does not inherit an end that has passed, or what its writer says itself", async () => {
    const book = testNotebook();
    const { id } = await book.note({ text: "Sale", shelf: "fact", until: "2026-05-01", source: "flyer" });
    const { note } = (await book.save({ text: "New sale", replaces: [id], source: "mail" })).result;
    expect(note).toMatchObject({ status: "current", until: undefined, source: "mail" });
  });

  test("by a script inherits as any other", async () => {
    const book = testNotebook();
    const { id } = await book.note({ text: "Rent is 900", ...kept });
    const note = await book.note({ text: "Rent is 950", replaces: [id] });
    expect(note).toMatchObject(kept);
  });

  test("that was undone comes back as it is written now", async () => {
    const book = testNotebook();
    const old = await book.note({ text: "Use tabs", shelf: "rule" });
    const write = (basis) =>
      book.core.act((writer) =>
        writeNote(writer, { id: "a".repeat(16), text: "Use spaces", basis, replaces: [old.id] }),
      );
    await book.undo((await write("inferred")).undo);
    await book.edit(old.id, { private: true });
    const { result } = await write("stated");
    expect(await noteOf(book, result.id)).toMatchObject({
      basis: "stated",
      private: true,
      status: "current",
    });
  });
});

test("a repeat gives the note its end, source and importance, and Undo takes them back", async () => {
  const book = testNotebook();
  const fact = { text: "The permit is valid", shelf: "fact" };
  const more = { until: "2027-01-01", source: "the letter", importance: "high" };
  const { id } = await book.note(fact);
  const { result, undo } = await book.save({ ...fact, ...more });
  expect(result).toMatchObject({ repeated: true, note: { id, ...more } });
  expect(await book.note({ ...fact, importance: "normal" })).toMatchObject(more);
  await book.undo(undo);
  expect(await noteOf(book, id)).toMatchObject({ until: undefined, source: undefined, importance: "normal" });
});

test("a new open task stays, whatever its date, while one of release 1 expires", async () => {
  const book = testNotebook();
  await book.merge([`2026-05-30T10:00:00.000Z note ${"a".repeat(16)} n=0 shelf=state | Old`]);
  const { id } = await book.note({ text: "New", shelf: "state" });
  await book.note({ text: "Dated back", shelf: "state", at: "2026-01-01" });
  await book.edit((await book.note({ text: "Reshelved" })).id, { shelf: "state" });
  book.passDays(400);
  for (const moved of [id, "aaaa"]) await book.edit(moved, { project: "home" });
  const { notes } = await book.notes();
  const statuses = notes
    .filter(({ status }) => status !== "replaced")
    .map(({ text, status }) => `${text} ${status}`);
  expect(statuses.sort()).toEqual(["Dated back current", "New current", "Old expired", "Reshelved current"]);
});

test("an agent's lines carry its name, and its secret is refused", async () => {
  const book = testNotebook();
  const { id } = await book.note({ text: "React" });
  await book.edit(id, { pinned: true });
  const before = book.lines();
  const write = (text) =>
    book.core.act((writer) => writeNote(writer, { text, replaces: [id] }), {
      author: authorOf({ agent: "Claude Code" }),
    });
  await expect(write("DB_PASSWORD=s3cret")).rejects.toThrow(/where it is kept/);
  expect(book.lines()).toEqual(before);
  expect((await noteOf(book, (await write("Svelte")).result.id)).by).toBe("Claude Code");
  const added = book.lines().filter((line) => !before.includes(line));
  expect(added.map((line) => line.includes(' by="Claude Code"'))).toEqual([true, true]);
});

test.each([
  [{ text: "a", at: "yesterday" }, "“yesterday” is no date for “at”."],
  [{ text: "a", until: "next week" }, "“next week” is no date for “until”."],
  [{ text: "a", project: " " }, "Choose another."],
])("refuses %j in a person's words", async (note, message) => {
  await expect(testNotebook().save(note)).rejects.toThrow(message);
});

test("says where a note came from without showing a stamp", async () => {
  const book = testNotebook();
  await book.applyReply(shed("FACT The saw is new"));
  const [pasted] = (await book.notes()).notes;
  const edited = await noteOf(book, (await book.edit(pasted.id, { text: "The saw is old" })).result);
  const typed = await book.note({ text: "Typed", origin: "bob" });
  expect([pasted, edited, typed].map(({ from }) => from)).toEqual(["a chat", "a chat", "bob"]);
  expect(pasted.origin).toBe("r4k");
});

describe("the words of a private note, written again", () => {
  const text = "I take sertraline";

  test("stay private on another shelf, and when added anyway", async () => {
    const book = testNotebook();
    await book.note({ text, shelf: "fact", private: true });
    await book.save({ text, shelf: "journal" });
    await book.save({ text, shelf: "fact" }, { anyway: true });
    expect((await book.notes({ includePrivate: true })).notes.map((note) => note.private)).toEqual([
      true,
      true,
      true,
    ]);
  });

  test("are open where a script says so", async () => {
    const book = testNotebook();
    await book.note({ text, shelf: "fact", private: true });
    expect((await book.note({ text, private: false })).private).toBe(false);
  });
});
