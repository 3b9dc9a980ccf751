import { expect, test } from "vitest";
import { ensureRepository, linkRepository } from "../notes/projects.ts";
import { MemoryStore } from "../platform/memory/store.ts";
import { testNotebook } from "../testing/notebook.ts";
import { seeded } from "../testing/random.ts";

const current = async (book) =>
  (await book.notes({ includePrivate: true })).notes
    .flatMap(({ status, text }) => (status === "current" ? text : []))
    .sort();
const chatsOf = async (book, filter) => (await book.activity(filter)).chats;
const idOf = async (book, text) => (await book.notes()).notes.find((note) => note.text === text).id;
const as = (agent, chat) => ({ agent, chat, project: "shop" });

async function worked(options) {
  const book = testNotebook(options);
  const port = await book.note({ text: "The port is 80", project: "shop", shelf: "fact" });
  await book.noteTool({ text: "We use React" }, as("codex", "one"));
  book.passDays(0.01);
  await book.noteTool({ text: "We use Svelte", replaces: [await idOf(book, "We use React")] }, as("cursor"));
  book.passDays(0.01);
  await book.retractTool({ id: port.id, reason: "moved" }, as("codex", "two"));
  return book;
}

test("lists who wrote, replaced and dropped what, by chat, agent and project", async () => {
  const book = await worked();
  expect(await chatsOf(book)).toMatchObject([
    { agent: "codex", project: "shop", changes: [{ kind: "dropped", words: "moved" }] },
    { agent: "cursor", changes: [{ note: { text: "We use Svelte" }, older: [{ text: "We use React" }] }] },
    { agent: "codex", counts: { wrote: 1 } },
  ]);
  expect(await chatsOf(book, { agent: "cursor" })).toHaveLength(1);
  expect(await chatsOf(book, { project: null })).toEqual([]);
  await book.erase(await idOf(book, "The port is 80"));
  expect(await chatsOf(book)).toHaveLength(2);
});

test("what was seen does not come back, on any device, and what came meanwhile does", async () => {
  const book = await worked();
  const shown = await chatsOf(book);
  book.passDays(0.001);
  await book.noteTool({ text: "Tea is at four" }, as("codex", "two"));
  await book.answerChats(
    shown.map(({ id }) => id),
    "keep",
  );
  const other = testNotebook({ now: "2026-06-03T12:00:00Z" });
  await other.merge(book.lines());
  expect(await chatsOf(other)).toMatchObject([{ changes: [{ note: { text: "Tea is at four" } }] }]);
  expect(await chatsOf(other, { all: true })).toHaveLength(3);
});

test("a run of 200 changes takes one undo, and leaves the chat beside it alone", async () => {
  const book = testNotebook();
  await book.note({ text: "Version 0", project: "shop" });
  await book.note({ text: "The port is 80", project: "shop" });
  await book.noteTool({ text: "Tea is at four" }, as("codex", "good"));
  await book.retractTool({ id: await idOf(book, "The port is 80"), reason: "no" }, as("codex", "bad"));
  let id = await idOf(book, "Version 0");
  for (let i = 1; i < 200; i++) {
    book.passDays(0.0001);
    await book.noteTool({ text: `Version ${i}`, replaces: i % 4 ? [] : [id] }, as("codex", "bad"));
    if (i % 4 === 0) id = await idOf(book, `Version ${i}`);
  }
  const [before, bad] = [await current(book), (await chatsOf(book)).find(({ total }) => total === 200)];
  const { result, undo } = await book.answerChats([bad.id], "undo");
  expect([result, await current(book)]).toEqual([0, ["Tea is at four", "The port is 80", "Version 0"]]);
  expect(await chatsOf(book)).toHaveLength(1);
  await book.undo(undo);
  expect([await current(book), (await chatsOf(book)).length]).toEqual([before, 2]);
});

test("what another built on stays, and the answer says so", async () => {
  const book = await worked();
  const [, , first] = await chatsOf(book);
  await expect(book.undoDeed(first.changes[0].id)).rejects.toThrow("newer version");
  await book.noteTool({ text: "Tea is at four" }, as("codex", "one"));
  const { id } = (await chatsOf(book)).find(({ total }) => total === 2);
  expect((await book.answerChats([id], "undo")).result).toBe(1);
  expect(await current(book)).toEqual(["We use Svelte"]);
});

test("an agent's retraction stands after a checkpoint, and can be undone", async () => {
  const { memory } = new MemoryStore();
  const book = await worked({ store: new MemoryStore(memory) });
  await book.ledger.saveCheckpoint();
  const reopened = testNotebook({ store: new MemoryStore(memory), now: "2026-06-02T12:00:00Z" });
  const [{ changes }] = await chatsOf(reopened);
  expect(changes).toMatchObject([{ kind: "dropped", stands: true }]);
  await reopened.undoDeed(changes[0].id);
  expect(await current(reopened)).toContain("The port is 80");
});

test("what agents were given is listed with its notes", async () => {
  const book = await worked();
  await book.recallTool({ query: "svelte" }, as("gemini"));
  const { rows } = await book.given({ agent: "gemini" });
  expect(rows).toMatchObject([{ kind: "answer", project: "shop" }]);
  expect(await book.notesWithIds(rows[0].notes)).toContainEqual(
    expect.objectContaining({ text: "We use Svelte" }),
  );
});

test.each([false, true])("any run is undone whole, but for what others touched (%s)", async (isTouched) => {
  for (let seed = 1; seed <= 12; seed++) {
    const [book, random] = [testNotebook(), seeded(seed)];
    const pick = (some) => some[Math.floor(random() * some.length)];
    const notes = async () =>
      (await book.notes({ includePrivate: true })).notes.filter(({ status }) => status === "current");
    for (const name of "abcdefghijkl")
      await book.note({ text: `Own ${name}`, project: "shop", shelf: "fact" });
    await book.note({ text: "General rule", shelf: "rule" });
    const [before, bad] = [await current(book), as("codex", "bad")];
    await book.noteTool({ text: "Untouched" }, bad);
    for (let step = 0; step < 11; step++) {
      book.passDays(0.001);
      const { id, text } = pick((await notes()).filter(({ text }) => text !== "Untouched"));
      const steps = [
        () => book.noteTool({ text: `New ${step}` }, bad),
        () => book.noteTool({ text: `New ${step}`, replaces: [id] }, bad),
        () => book.noteTool({ text, until: "2027-01-01" }, bad),
        () => book.retractTool({ id, reason: "no" }, bad),
      ];
      const others = [
        () => book.edit(id, pick([{ text: `Mine ${step}` }, { private: true }, { pinned: true }])),
        () => book.retract(id),
      ];
      await pick(isTouched ? [...steps, ...others] : steps)().catch(() => {});
    }
    const own = (await current(book)).filter((text) => text.startsWith("Mine"));
    const [during, hidden] = [await current(book), (await notes()).filter((note) => note.private)];
    const { undo } = await book.answerChats([(await chatsOf(book))[0].id], "undo");
    const after = await current(book);
    for (const { text } of hidden)
      expect((await book.context({ project: "shop" })).text).not.toMatch(new RegExp(`${text}\\b`));
    if (!isTouched) expect([after, await book.reviewWaiting()], `seed ${seed}`).toEqual([before, 0]);
    expect(after, `seed ${seed}`).not.toContain("Untouched");
    expect(after, `seed ${seed}`).toEqual(expect.arrayContaining(own));
    await book.undo(undo);
    expect(await current(book), `seed ${seed}`).toEqual(during);
  }
});

test.each(["replaced", "dropped"])(
  "a note that an agent %s before its repository was linked comes back in the linked project",
  async (kind) => {
    const book = testNotebook();
    const repository = { hash: "abcdefgh", name: "garden" };
    await book.note({ text: "Roses by the wall", project: "garden", shelf: "fact" });
    await book.core.act((writer) => ensureRepository(writer, repository));
    const caller = { agent: "codex", project: "garden (2)" };
    const { id } = await book.note({ text: "The pump is on pin 4", project: caller.project, shelf: "fact" });
    if (kind === "dropped") await book.retractTool({ id, reason: "no" }, caller);
    else await book.noteTool({ text: "The pump is on pin 7", replaces: [id], basis: "stated" }, caller);
    book.passDays(0.01);
    await book.core.act((writer) => linkRepository(writer, repository, "garden"));
    const placed = async () =>
      (await book.notes()).notes.flatMap(({ status, project, text }) =>
        status === "current" ? `${project}: ${text}` : [],
      );
    const [before, [chat]] = [await placed(), await chatsOf(book, { project: "garden" })];
    expect(chat.counts).toEqual({ [kind]: 1 });
    const { undo } = await book.answerChats([chat.id], "undo");
    expect((await placed()).sort()).toEqual(["garden: Roses by the wall", "garden: The pump is on pin 4"]);
    await book.undo(undo);
    expect(await placed()).toEqual(before);
  },
);

test("a long chat that is cut short shows what it did to other notes, and how", async () => {
  const book = await worked();
  const caller = as("gemini");
  const { id } = await book.note({ text: "Tea is at four", project: "shop", shelf: "fact" });
  for (let i = 0; i < 20; i++) await book.noteTool({ text: `Step ${i}` }, caller);
  book.passDays(0.001);
  await book.noteTool({ text: "We use Svelte", until: "2026-07-01" }, caller);
  book.passDays(0.001);
  await book.retractTool({ id, reason: "no" }, caller);
  const [{ changes, total }] = await chatsOf(book, { agent: "gemini" });
  expect([total, changes.length]).toEqual([22, 12]);
  expect(changes.slice(-2)).toMatchObject([
    { kind: "changed", words: expect.stringContaining("until: 2026-07-01") },
    { kind: "dropped" },
  ]);
});
