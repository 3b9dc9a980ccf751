import { expect, test } from "vitest";
import { testNotebook } from "../testing/notebook.ts";

async function worked() {
  const book = testNotebook({ now: "2026-06-01T23:30:00-04:00", offset: -240 });
  await book.createProject("shop");
  const as = async (agent, ...lines) => {
    book.passDays(1 / 96);
    const text = `CARRYOVER shop r4k\n${lines.map((line) => `${line} ;;\n`).join("")}END ${lines.length}`;
    expect((await book.applyReplyAs(text, { agent, project: "shop" })).result.problems).toEqual([]);
  };
  const idOf = async (text) => (await book.notes()).notes.find((note) => note.text === text).id;
  const port = await book.note({ text: "The port is 80", project: "shop", shelf: "fact" });
  await as("codex", "FACT stated: We use React");
  await as("cursor", `REPLACE ${await idOf("We use React")} stated: We use Svelte`);
  await as("codex", `DROP ${port.id}: moved`);
  const rows = async (filter) => (await book.activity(filter)).rows;
  const current = async () =>
    (await book.notes()).notes
      .filter(({ status }) => status === "current")
      .map(({ text }) => text)
      .sort();
  return { book, rows, current };
}

test("lists who wrote, replaced and dropped what, by agent, project and the person's day", async () => {
  const { rows } = await worked();
  expect(await rows()).toMatchObject([
    {
      agent: "codex",
      kind: "dropped",
      project: "shop",
      day: "2026-06-02",
      note: { text: "The port is 80" },
      words: "moved",
    },
    { agent: "cursor", kind: "replaced", note: { text: "We use Svelte" }, older: [{ text: "We use React" }] },
    { agent: "codex", kind: "wrote", day: "2026-06-01", note: { text: "We use React" } },
  ]);
  expect(
    [await rows({ agent: "cursor" }), await rows({ project: null })].map(({ length }) => length),
  ).toEqual([1, 0]);
});

test("each can be undone on another device, and redone, and says when it cannot", async () => {
  const other = testNotebook({ now: "2026-06-03T12:00:00Z" });
  await other.merge((await worked()).book.lines());
  const [dropped, replaced, wrote] = (await other.activity()).rows;
  await expect(other.undoDeed(wrote.id)).rejects.toThrow("newer version");
  await other.undoDeed(dropped.id);
  const { undo } = await other.undoDeed(replaced.id);
  const facts = async () =>
    (await other.context({ project: "shop" })).text.match(/React|Svelte|port is/g).sort();
  expect(await facts()).toEqual(["React", "port is"]);
  expect((await other.activity({ show: "changes" })).rows.map(({ stands }) => stands)).toEqual([
    false,
    false,
    true,
  ]);
  await other.undo(undo);
  expect(await facts()).toContain("Svelte");
});

test("erased text leaves it, and what was given stands beside what was done", async () => {
  const { book, rows, current } = await worked();
  book.passDays(1);
  await book.context({ project: "shop" });
  const [given] = await rows({ show: "given" });
  expect((await book.notesWithIds(given.noteIds)).map(({ text }) => text)).toEqual(
    expect.arrayContaining(await current()),
  );
  await book.erase((await rows({ agent: "codex" }))[0].note.id);
  expect((await rows()).map(({ kind }) => kind)).toEqual(["given", "replaced", "wrote"]);
});
