import { expect, test } from "vitest";
import { testNotebook } from "../testing/notebook.ts";
import { ensureRepository, projectOfRepository } from "./projects.ts";
import { writeNote } from "./write.ts";

const counts = async (book, scope = {}) =>
  Object.fromEntries((await book.projects(scope)).projects.map(({ name, notes }) => [name, notes]));
const SHOP = { hash: "abc123", name: "shop" };
const saveFrom = (book, repository, text) =>
  book.core.act((writer) => writeNote(writer, { text, project: ensureRepository(writer, repository) }));

test("a note counts once, where it stands, and stood in its old project until it was moved", async () => {
  const book = testNotebook();
  let { id } = await book.note({ text: "Port 1", project: "inbox", shelf: "fact" });
  for (const text of ["Port 2", "Port 3"]) id = (await book.edit(id, { text })).result;
  expect(await counts(book)).toEqual({ inbox: 1 });
  book.passDays(5);
  await book.edit(id, { project: "shop" });
  expect(await counts(book)).toEqual({ inbox: 0, shop: 1 });
  expect(await counts(book, { asOf: "2026-06-03" })).toEqual({ inbox: 1 });
  const past = await book.notes({ project: "inbox", asOf: "2026-06-03" });
  expect(past.notes.at(-1)).toMatchObject({ text: "Port 3", status: "current" });
});

test("a tab that still has any earlier name saves into the renamed project", async () => {
  const book = testNotebook();
  await book.createProject("Plot");
  await book.renameProject("Plot", "Garden");
  await book.renameProject("Garden", "Yard");
  expect((await book.save({ text: "Sow beans", project: "Garden" })).result.note.project).toBe("Yard");
  expect((await book.projects()).projects).toMatchObject([{ name: "Yard" }]);
});

test("writers that are apart make one project of a repository, and keep what the person set", async () => {
  const [a, b] = [testNotebook(), testNotebook()];
  await saveFrom(a, SHOP, "One");
  await a.renameProject("shop", "Store");
  await a.setOnlyRules("Store", false);
  b.passDays(1);
  await saveFrom(b, SHOP, "Two");
  await a.merge(b.lines());
  await saveFrom(a, { hash: "other", name: "Store" }, "Three");
  expect((await a.projects()).projects).toMatchObject([
    { name: "Store", notes: 2, onlyRules: false },
    { name: "Store (2)", notes: 1, onlyRules: true },
  ]);
});

test.each([true, false])("a project of a repository's name is offered once; linked: %s", async (links) => {
  const book = testNotebook();
  await book.note({ text: "Typed", project: "shop" });
  await saveFrom(book, SHOP, "By an agent");
  const [{ namesake }] = (await book.projects()).projects;
  expect(namesake).toEqual({ ...SHOP, savesIn: "shop (2)" });
  const { undo } = await book.answerNamesake("shop", namesake, links);
  expect(await counts(book)).toEqual(links ? { shop: 2 } : { shop: 1, "shop (2)": 1 });
  expect(projectOfRepository(book.ledger.state, SHOP.hash) === "shop").toBe(links);
  expect((await book.projects()).projects[0].namesake).toBeUndefined();
  await book.undo(undo);
  expect((await book.projects()).projects).toMatchObject([{ notes: 1, namesake }, { notes: 1 }]);
});

test("a repository's project yields its name to the person's own when they meet, and is offered to it", async () => {
  const [browser, home] = [testNotebook(), testNotebook()];
  await browser.createProject("shop");
  await saveFrom(home, SHOP, "By an agent");
  await browser.merge(home.lines());
  expect((await browser.projects()).projects).toMatchObject([
    { name: "shop", notes: 0, namesake: { savesIn: "shop (2)" } },
    { name: "shop (2)", notes: 1 },
  ]);
});
