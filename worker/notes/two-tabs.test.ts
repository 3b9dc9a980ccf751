/** Each tab acts on what it saw last, and undoes its own changes, whatever the other did meanwhile. */
import { expect, test } from "vitest";
import { isRefusal } from "../refusal.ts";
import { testNotebook } from "../testing/notebook.ts";
import { seeded } from "../testing/random.ts";
import { all, current } from "../testing/replies.ts";

const standing = async (book) => (await all(book)).filter(({ id }) => !book.ledger.state.get(id).replaced);
const OPPOSITE = { done: "undone", undone: "done" };

async function live(seed, seen) {
  const random = seeded(seed);
  const pick = (items) => items[Math.floor(random() * items.length)];
  const first = testNotebook();
  const tabs = [first, testNotebook({ store: first.store })].map((book) => ({
    book,
    shown: [],
    done: [],
    undone: [],
  }));
  await first.createProject("a");
  await first.createProject("b");
  /** By a note's first word, which no edit changes. */
  const model = new Map();
  for (let step = 0; step < 40; step++) {
    for (const { book } of tabs) book.passDays(0.01);
    const tab = pick(tabs);
    const { book } = tab;
    await book.catchUp();
    const { projects } = await book.projects();
    const project = pick(projects);
    const note = pick(tab.shown);
    const name = note?.text.split(" ")[0];
    const change = async (patch, field, value) => {
      if (!model.has(name)) return;
      const before = model.get(name)[field];
      const { undo } = await book.edit(note.id, patch, { latest: true });
      model.get(name)[field] = value;
      if (before !== value) tab.done.push({ undo, name, field, values: { done: before, undone: value } });
    };
    const reverse = async (from) => {
      const last = tab[from].pop();
      if (!last) return;
      try {
        last.undo = await book.undo(last.undo);
      } catch (error) {
        if (!isRefusal(error, "NotFound")) throw error;
        return void seen.refused++;
      }
      model.get(last.name)[last.field] = last.values[from];
      tab[OPPOSITE[from]].push(last);
      seen.reversed++;
    };
    const actions = {
      async save() {
        const text = `note${step} first`;
        await book.save({ text, project: project.name, shelf: pick(["fact", "journal"]) });
        model.set(`note${step}`, { text, key: project.key, retracted: false });
      },
      async look() {
        tab.shown = await standing(book);
      },
      edit: () => change({ text: `${name} v${step}` }, "text", `${name} v${step}`),
      move: () => change({ project: project.name }, "key", project.key),
      retract: () => change({ retracted: true }, "retracted", true),
      restore: () => change({ retracted: false }, "retracted", false),
      rename: () =>
        book.renameProject(
          project.name,
          ["a", "b", "c"].find((free) => !projects.some((other) => other.name === free)),
        ),
      undo: () => reverse("done"),
      redo: () => reverse("undone"),
    };
    const action =
      step < 2
        ? "save"
        : pick("look look edit edit move move retract restore rename undo undo undo redo".split(" "));
    await actions[action]();

    const keys = new Map((await book.projects()).projects.map(({ name, key }) => [name, key]));
    const found = (await standing(book)).map(({ text, project, status }) => ({
      text,
      key: keys.get(project),
      retracted: status === "retracted",
    }));
    found.sort((a, b) => a.text.localeCompare(b.text));
    expect(found, `seed ${seed}, step ${step}: ${action}`).toEqual([...model.values()]);
  }
}

test("no note splits, revives or changes project unasked", async () => {
  const seen = { reversed: 0, refused: 0 };
  for (let seed = 1; seed <= Number(process.env.RUNS ?? 40); seed++) await live(seed, seen);
  expect(seen.reversed).toBeGreaterThan(2 * seen.refused);
  expect(seen.refused).toBeGreaterThan(0);
}, 600_000);

test.each([
  [{ text: "The port is 81" }, { text: "The port is 81", status: "current" }],
  [{ retracted: true }, { text: "The port is 80", status: "retracted" }],
])("%j reaches a note that was moved meanwhile, and outlasts the move's undo", async (patch, after) => {
  const book = testNotebook();
  const { id } = await book.note({ text: "The port is 80", project: "a", shelf: "fact" });
  const { undo } = await book.edit(id, { project: "b" });
  await book.edit(id, patch);
  expect(await standing(book)).toMatchObject([{ ...after, project: "b" }]);
  await book.undo(undo);
  expect(await standing(book)).toMatchObject([{ ...after, project: "a" }]);
});

test("a note that is retracted or expired stays so when a typo is mended", async () => {
  const book = testNotebook();
  const gone = await book.note({ text: "Ships to Mrs", shelf: "fact" });
  await book.retract(gone.id);
  const sale = await book.note({ text: "The sael is on", shelf: "fact", until: "2026-06-02" });
  const { result: task } = await book.core.act((writer) =>
    writer.note({ text: "Pain the door", shelf: "state" }),
  );
  book.passDays(30);
  for (const { id, text } of [gone, sale, task]) await book.edit(id, { text: `${text}!` });
  expect((await standing(book)).map(({ status }) => status).sort()).toEqual([
    "expired",
    "expired",
    "retracted",
  ]);
});

test("looking back gives an event in that day's wording", async () => {
  const book = testNotebook();
  let { id } = await book.note({ text: "Met An" });
  for (const text of ["Met Ann", "Met Anna"]) {
    book.passDays(1);
    id = (await book.edit(id, { text })).result;
  }
  for (const [day, text] of ["Met An", "Met Ann", "Met Anna"].entries()) {
    const { notes } = await book.notes({ asOf: `2026-06-0${day + 1}` });
    expect(notes.filter(({ status }) => status === "current")).toMatchObject([{ text }]);
  }
});

test("a task from three weeks ago is open", async () => {
  const book = testNotebook();
  await book.save({ text: "Call the roofer", shelf: "state", at: "2026-05-10" });
  expect(await current(book)).toHaveLength(1);
});

test("Outdated lists what has expired, and not what was moved", async () => {
  const book = testNotebook();
  await book.note({ text: "The sale is on", until: "2026-06-02" });
  await book.edit((await book.note({ text: "Moved" })).id, { project: "b" });
  const outdated = async () =>
    (await book.journal({ filter: "struck", to: 9 })).rows.map(({ note }) => note.text);
  expect(await outdated()).toEqual([]);
  book.passDays(3);
  expect(await outdated()).toEqual(["The sale is on"]);
});
