import { describe, expect, it } from "vitest";
import { testNotebook } from "../testing/notebook.ts";
import { seededBytes } from "../testing/random.ts";

const current = async (notebook, scope = {}) =>
  (await notebook.notes(scope)).notes.filter(({ status }) => status === "current").map(({ text }) => text);

describe("writing", () => {
  it("dates a note in the writer's own day", async () => {
    const note = await testNotebook({ now: "2026-06-01T23:30:00Z", offset: 120 }).note({ text: "Late" });
    expect(note).toMatchObject({
      day: "2026-06-02",
      written: "2026-06-02T01:30:00.000+02:00",
      basis: "stated",
    });
  });

  it("strengthens a repeated note, unless it has a date or is added anyway", async () => {
    const notebook = testNotebook();
    const first = await notebook.note({ text: "Café" });
    expect(await notebook.note({ text: "Cafe\u0301" })).toMatchObject({ id: first.id, occurrences: 2 });
    await notebook.note({ text: "Café", at: "2026-01-01" });
    await notebook.note({ text: "Café", project: "other" });
    await notebook.save({ text: "Café" }, { anyway: true });
    expect((await notebook.notes()).total).toBe(4);
  });

  it.each([
    [{ text: "  " }, /empty/],
    [{ text: "x".repeat(2001) }, /limit is 2000/],
    [{ text: 7 }, /must be text/],
    [{ text: "a", shelf: "drawer" }, /journal, rule, fact, state/],
    [{ text: "a", at: "03/04/2026" }, /no date/],
    [{ text: "a", project: "-" }, /project's name/],
    [{ text: "a", private: "yes" }, /true or false/],
    [{ text: "a", replaces: ["nope"] }, /No note has the id/],
  ])("refuses %j and changes nothing", async (input, cause) => {
    const notebook = testNotebook();
    await expect(notebook.note(input)).rejects.toThrow(cause);
    expect(notebook.lines()).toEqual([]);
  });

  it("orders the answers to a topic by their dates, whatever the order of writing", async () => {
    const notebook = testNotebook();
    for (const [text, at] of [
      ["tRPC", "2026-05-20"],
      ["REST", "2026-01-10"],
      ["GraphQL", "2026-04-12"],
    ]) {
      await notebook.note({ text, at, topic: "Public API" });
    }
    expect(await current(notebook)).toEqual(["tRPC"]);
    expect(await current(notebook, { asOf: "2026-05-01" })).toEqual(["GraphQL"]);
    expect(await current(notebook, { asOf: "2026-02-01" })).toEqual(["REST"]);
  });
});

describe("editing", () => {
  it("replaces for new words, and undo brings the old ones back", async () => {
    const notebook = testNotebook();
    const { id } = await notebook.note({ text: "React", shelf: "fact", section: "Stack" });
    const edited = await notebook.edit(id, { text: "Svelte" });
    expect((await notebook.noteInFull(edited.result)).note).toMatchObject({
      replaces: [id],
      shelf: "fact",
      section: "Stack",
    });
    await notebook.undo(edited.undo);
    expect((await notebook.notes()).notes).toMatchObject([{ text: "React", status: "current" }]);
  });

  it("sets, clears and restores every other attribute under the same id", async () => {
    const notebook = testNotebook();
    const before = await notebook.note({ text: "Port 5555", source: "dev.sh", until: "2027-01-01" });
    const patch = {
      shelf: "fact",
      kind: "decision",
      importance: "high",
      basis: "observed",
      private: true,
      pinned: true,
      section: "Dev",
      topic: "port",
      origin: "chat",
    };
    const { undo } = await notebook.edit(before.id, { ...patch, source: null, until: "" });
    expect((await notebook.noteInFull(before.id)).note).toMatchObject({
      ...patch,
      source: undefined,
      until: undefined,
    });
    await notebook.undo(undo);
    expect((await notebook.noteInFull(before.id)).note).toEqual({ ...before, salience: expect.any(Number) });
  });

  it("wins over an earlier mark from a clock that is a year ahead", async () => {
    const notebook = testNotebook({ now: "2027-06-01T00:00:00Z" });
    const { id } = await notebook.note({ text: "A" });
    await notebook.retract(id);
    notebook.setTime("2026-06-01T00:00:00Z");
    await notebook.edit(id, { retracted: false });
    expect(await current(notebook)).toEqual(["A"]);
  });

  it("moves a note with its time, and hides the copy left behind when it turns private", async () => {
    const notebook = testNotebook();
    const note = await notebook.note({ text: "Diagnosis" });
    notebook.passDays(3);
    const moved = (await notebook.edit(note.id, { project: "health" })).result;
    expect((await notebook.noteInFull(moved)).note).toMatchObject({ project: "health", time: note.time });
    await notebook.edit(moved, { private: true });
    expect((await notebook.notes()).total).toBe(0);
  });
});

it("renames a project, and lets a new one take the old name", async () => {
  const notebook = testNotebook();
  await notebook.note({ text: "Old", project: "warbler" });
  await notebook.renameProject("warbler", "birds");
  expect(await current(notebook, { project: "warbler" })).toEqual(["Old"]);
  await expect(notebook.createProject("birds")).rejects.toThrow(/already/);
  await notebook.createProject("warbler");
  await notebook.note({ text: "New", project: "warbler" });
  expect((await notebook.notes()).notes.map(({ project }) => project)).toEqual(["birds", "warbler"]);
  expect(await current(notebook, { project: "warbler" })).toEqual(["New"]);
});

it("leaves two notes strangers when the note that replaced both is undone", async () => {
  const notebook = testNotebook();
  const ids = [(await notebook.note({ text: "Tea" })).id, (await notebook.note({ text: "Coffee" })).id];
  const { undo } = await notebook.save({ text: "Water", replaces: ids });
  expect((await notebook.recall("tea")).hits.map(({ note }) => note.text)).toEqual(["Water"]);
  await notebook.undo(undo);
  expect(await notebook.noteInFull(ids[0])).toMatchObject({ chain: [{ text: "Tea" }], conflicts: [] });
  expect((await notebook.recall("tea")).hits.map(({ note }) => note.text)).toEqual(["Tea"]);
});

it("keeps a note that is excluded today out of a context for a past day", async () => {
  const notebook = testNotebook({ now: "2026-06-01T12:00:00Z" });
  const { id } = await notebook.note({ text: "Salary talks" });
  notebook.passDays(10);
  expect((await notebook.context({ asOf: "2026-06-05" })).text).toContain("Salary");
  await notebook.edit(id, { excluded: true });
  expect((await notebook.context({ asOf: "2026-06-05" })).text).not.toContain("Salary");
});

describe("a topic", () => {
  it("does not let a retracted answer strike one that is dated before it", async () => {
    const notebook = testNotebook();
    await notebook.retract((await notebook.note({ text: "Oracle", topic: "db", at: "2026-05-01" })).id);
    await notebook.note({ text: "Postgres", topic: "db", at: "2026-04-01" });
    expect(await current(notebook)).toEqual(["Postgres"]);
  });

  it("keeps one current answer however its notes are dated, corrected and dated again", async () => {
    const notebook = testNotebook();
    const random = seededBytes(7);
    for (let step = 0; step < 300; step++) {
      const [action, month] = random(2);
      const [project, text, at] = [`p${Math.floor(step / 10)}`, `v${step}`, `2026-0${1 + (month % 9)}-01`];
      const head = (await notebook.notes({ project })).notes.find(({ status }) => status === "current");
      if (!head || action % 3 === 0) await notebook.note({ text, project, topic: "db", at });
      else await notebook.edit(head.id, action % 3 === 1 ? { at } : { text });
      expect(await current(notebook, { project }), `step ${step}`).toHaveLength(1);
    }
  });

  it("is answered by a repeated note too", async () => {
    const notebook = testNotebook();
    const { id } = await notebook.note({ text: "Postgres" });
    await notebook.note({ text: "SQLite", topic: "db" });
    expect(await notebook.note({ text: "Postgres", topic: "db" })).toMatchObject({ id, topic: "db" });
    expect(await current(notebook)).toEqual(["Postgres"]);
  });
});

it("keeps two projects within reach that devices gave one name", async () => {
  const [laptop, phone] = [testNotebook(), testNotebook()];
  await laptop.note({ text: "From the laptop", project: "draft" });
  await laptop.renameProject("draft", "shop");
  await phone.note({ text: "From the phone", project: "shop" });
  await laptop.merge(phone.lines());
  expect((await laptop.projects()).projects.map(({ name }) => name)).toEqual(["shop", "shop (2)"]);
  expect(await current(laptop, { project: "shop" })).toEqual(["From the laptop"]);
  await laptop.renameProject("shop (2)", "store");
  expect(await current(laptop, { project: "store" })).toEqual(["From the phone"]);
});
