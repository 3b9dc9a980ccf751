import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { testNotebook } from "../testing/notebook.ts";
import { CARD_TYPES } from "./card-types.ts";
import { ANSWERS } from "./cards.ts";

const idsOf = (card) => card.notes.map(({ id }) => id);
const cardsOf = async (notebook, scope) => (await notebook.reviewQueue(scope)).cards;
const typesOf = async (notebook, scope) => (await cardsOf(notebook, scope)).map(({ type }) => type);
const current = async (notebook) =>
  (await notebook.notes()).notes.filter(({ status }) => status === "current").map(({ text }) => text);

const DOUBTS = CARD_TYPES.filter((type) => type !== "held" && type !== "request");

/** One card of each of those types, among notes that are not in doubt. Today is 1 June. */
async function doubtful() {
  const notebook = testNotebook();
  const { note } = notebook;
  await note({ text: "Tabs are four wide", shelf: "rule" });
  await note({ text: "tabs are 4 wide.", shelf: "rule" });
  await note({ text: "Chose the blue tiles", kind: "decision", importance: "high", at: "2026-04-25" });
  await note({ text: "Saw a heron", at: "2026-05-06" });
  await note({ text: "Sanding the door", shelf: "state", at: "2026-05-26", until: "2026-06-08" });
  await note({ text: "Painting the hall", shelf: "state" });
  await note({ text: "The fuse box is in the cellar", shelf: "fact", at: "2026-01-05" });
  for (const origin of ["chat 1", "chat 2"])
    await note({ text: "Measure twice", shelf: "rule", basis: "inferred", origin });
  await note({ text: "Wear gloves", shelf: "rule", basis: "inferred" });
  const shop = await note({ text: "Our supplier is Bauhaus", shelf: "fact" });
  await note({ text: "Bauhaus delivers for free", shelf: "fact" });
  await note({ text: "Our supplier is Hornbach", shelf: "fact", replaces: [shop.id] });
  await note({ text: "The budget is 4000", shelf: "fact" });
  await note({ text: "The budget is 5000", shelf: "fact" });
  const floor = await note({ text: "Floor: lino" });
  for (const text of ["Floor: oak", "Floor: cork"]) await note({ text, replaces: [floor.id] });
  return notebook;
}

describe("the queue", () => {
  test("asks about each kind of doubt, most useful first, and writes nothing", async () => {
    const notebook = await doubtful();
    const lines = notebook.lines();
    expect(await typesOf(notebook)).toEqual(DOUBTS);
    expect(await typesOf(notebook, { project: "other" })).toEqual([]);
    expect(notebook.lines()).toEqual(lines);
  });

  const answers = DOUBTS.flatMap((type) => Object.keys(ANSWERS[type] ?? {}).map((answer) => [type, answer]));
  test.each([...answers, ["conflict", "all"]])(
    "%s: %s takes the card away until undone",
    async (type, answer) => {
      const notebook = await doubtful();
      const before = await cardsOf(notebook);
      const card = before.find((card) => card.type === type);
      const { undo } = await notebook.settle(type, idsOf(card), answer);
      expect((await cardsOf(notebook)).map(idsOf)).toEqual(
        before.filter((other) => other !== card).map(idsOf),
      );
      await notebook.undo(undo);
      expect(await cardsOf(notebook)).toEqual(before);
    },
  );

  test.each([
    ["fact", {}],
    ["rule", { basis: "inferred" }],
    ["rule", { shelf: "rule", basis: "inferred" }],
  ])("what replaces a %s takes its place for good, though written as %j", async (shelf, newer) => {
    const notebook = testNotebook();
    await notebook.note({ text: "The line length is 80", shelf });
    await notebook.note({ text: "The line length is 120", ...newer });
    const [card] = await cardsOf(notebook);
    const { undo } = await notebook.settle("replacement", idsOf(card), "replace");
    notebook.passDays(60);
    expect((await notebook.notes()).notes[1]).toMatchObject({ shelf, tier: "warm" });
    expect((await notebook.context()).text).toContain("The line length is 120");
    await notebook.undo(undo);
    expect((await notebook.notes()).notes[1].shelf).toBe(newer.shelf ?? "journal");
  });

  test("what the newer note will inherit is shown, and a task that replaces a fact does not expire", async () => {
    const notebook = testNotebook();
    const old = await notebook.note({ text: "The budget is 4000", shelf: "fact", source: "plan" });
    await notebook.edit(old.id, { pinned: true });
    await notebook.note({ text: "The budget is 5000", shelf: "state" });
    const [card] = await cardsOf(notebook);
    expect(card.inherits).toEqual([[], ["pinned", "a fact", "source: plan"]]);
    await notebook.settle(card.type, idsOf(card), "replace");
    notebook.passDays(30);
    expect((await notebook.notes()).notes[1]).toMatchObject({
      status: "current",
      pinned: true,
      source: "plan",
    });
  });

  test("an open task is asked about for as long as it has no answer", async () => {
    const notebook = testNotebook();
    const { id } = await notebook.note({ text: "Sand the door", shelf: "state" });
    notebook.passDays(200);
    expect(await cardsOf(notebook)).toMatchObject([{ type: "stale", notes: [{ status: "current" }] }]);
    await notebook.settle("stale", [id], "finish");
    expect([await typesOf(notebook), await current(notebook)]).toEqual([[], []]);
  });

  test("a secret and a correction of what became private come first, in any project", async () => {
    const [notebook, offline] = [await doubtful(), testNotebook()];
    const pay = await notebook.note({ text: "Salary is 50k", shelf: "fact" });
    await offline.merge(notebook.lines());
    await notebook.edit(pay.id, { private: true });
    await offline.edit(pay.id, { text: "Salary is 60k" });
    await notebook.merge(offline.lines());
    await notebook.note({ text: "The wifi password is hunter2x9", project: "home" });
    const cards = await cardsOf(notebook, { project: "other" });
    expect(cards.map(({ notes }) => notes[0].held).sort()).toEqual(["chain", "secret"]);
    expect((await typesOf(notebook)).slice(0, 3)).toEqual(["held", "held", "conflict"]);
    for (const card of cards)
      await notebook.settle("held", idsOf(card), card.notes[0].held === "chain" ? "private" : "share");
    expect(await notebook.reviewWaiting()).toBe(0);
    const { text } = await notebook.context({ project: "home" });
    expect([text.includes("hunter2x9"), text.includes("Salary")]).toEqual([true, false]);
  });

  test("a merge keeps the copy's importance, source and end", async () => {
    const notebook = testNotebook();
    const more = { importance: "critical", source: "the permit", until: "2027-01-01" };
    await notebook.note({ text: "Parking is in zone C" });
    await notebook.note({ text: "The parking is in zone C.", ...more });
    await notebook.settle("repeat", idsOf((await cardsOf(notebook))[0]), "merge");
    expect((await notebook.notes()).notes).toMatchObject([more, { status: "retracted" }]);
  });

  test("an answer to no such card is refused, and writes nothing", async () => {
    const notebook = testNotebook();
    const { id } = await notebook.note({ text: "The budget is 4000" });
    const lines = notebook.lines();
    for (const call of [
      () => notebook.settle("other", [id], "check"),
      () => notebook.settle("replacement", [id, id], "replace"),
      () => notebook.settle("conflict", [], "all"),
      () => notebook.settle("other", [id], "later"),
      () => notebook.settle("stale", id, "later"),
    ])
      await expect(call()).rejects.toMatchObject({ name: "InvalidInput" });
    expect(notebook.lines()).toEqual(lines);
  });

  test("a card whose newer note was retracted meanwhile strikes nothing", async () => {
    const notebook = testNotebook();
    for (const text of ["The budget is 4000", "The budget is 5000"]) await notebook.note({ text });
    const ids = idsOf((await cardsOf(notebook))[0]);
    await notebook.retract(ids[1]);
    await expect(notebook.settle("replacement", ids, "replace")).rejects.toThrow("in the meantime");
    expect(await current(notebook)).toEqual(["The budget is 4000"]);
  });

  test("a card that is put off returns after a week", async () => {
    const notebook = await doubtful();
    for (const card of await cardsOf(notebook)) await notebook.settle(card.type, idsOf(card), "later");
    expect(await typesOf(notebook)).toEqual([]);
    notebook.passDays(7.1);
    expect(new Set(await typesOf(notebook))).toEqual(new Set(DOUBTS));
  });

  test("a dismissed suggestion returns neither on another device, nor in similar, nor after an edit", async () => {
    const notebook = testNotebook();
    const older = await notebook.note({ text: "The budget is 4000" });
    const newer = await notebook.note({ text: "The budget is 5000" });
    await notebook.settle("replacement", [older.id, newer.id], "dismiss");
    const other = testNotebook();
    await other.merge(notebook.lines());
    expect(await typesOf(other)).toEqual([]);
    expect(await other.similar(newer.text)).toMatchObject([{ relation: "repeats" }]);
    await notebook.edit(newer.id, { text: "The budget is 5000 euros" });
    expect(await typesOf(notebook)).toEqual([]);
  });

  test("holds ten cards, and one kind does not hide the others", async () => {
    const notebook = testNotebook();
    for (let i = 0; i < 30; i++) await notebook.note({ text: `fact${i}`, shelf: "fact", at: "2025-01-01" });
    await notebook.note({ text: "Sanding the door", shelf: "state", at: "2026-05-26" });
    expect(await typesOf(notebook)).toEqual([...Array(9).fill("unchecked"), "stale"]);
    expect((await notebook.reviewQueue()).due).toBe(31);
  });

  test("suggests an unlinked chain link by link, whichever is accepted first", async () => {
    const notebook = testNotebook();
    const ids = [];
    for (const [i, name] of ["SOAP", "REST", "gRPC"].entries())
      ids.push((await notebook.note({ text: `The partner API is ${name}`, at: `2026-0${i + 1}-10` })).id);
    const [first] = await cardsOf(notebook);
    await notebook.settle("replacement", ids.slice(1), "replace");
    const reopened = testNotebook({ store: notebook.store });
    expect((await cardsOf(reopened)).map(idsOf)).toEqual([idsOf(first)]);
    await reopened.settle("replacement", idsOf(first), "replace");
    expect(await current(reopened)).toEqual(["The partner API is gRPC"]);
  });

  test("checking revives a task that expired, and merging keeps a copy's privacy", async () => {
    const notebook = testNotebook();
    const task = await notebook.note({ text: "Sanding the door", shelf: "state", at: "2026-05-10" });
    const first = await notebook.note({ text: "The door code is 4711" });
    const copy = await notebook.note({ text: "Door code is 4711", private: true });
    expect(await typesOf(notebook)).toEqual(["stale", "repeat"]);
    await notebook.settle("stale", [task.id], "check");
    await notebook.settle("repeat", [first.id, copy.id], "merge");
    expect(await current(notebook)).toEqual([task.text]);
    expect((await notebook.noteInFull(first.id)).note).toMatchObject({ status: "current", occurrences: 2 });
  });

  test("reads the marks of format version 1", async () => {
    const log = readFileSync(new URL("fixtures/marks-v1.txt", import.meta.url), "utf8")
      .trim()
      .split("\n");
    const notebook = testNotebook();
    await notebook.merge(log.filter((line) => line.includes(" note ")));
    expect(await typesOf(notebook)).toEqual(["replacement", "unchecked", "fading"]);
    await notebook.merge(log);
    expect(await typesOf(notebook)).toEqual([]);
  });
});

describe("a conflict", () => {
  const line = (id, day, rest) => `2026-05-${day}T10:00:00.000Z note ${id.repeat(16)} n=0 ${rest}`;
  const CONFLICTS = {
    "two heads": [
      line("x", 10, "| old"),
      line("a", 20, `replaces=${"x".repeat(16)} | one`),
      line("b", 21, `replaces=${"x".repeat(16)} | other`),
    ],
    "a topic": [line("a", 20, "topic=floor | one"), line("b", 21, "topic=Floor | other")],
    "a cycle": [
      line("x", 10, "| old"),
      line("a", 20, `replaces=${"b".repeat(16)} | one`),
      line("b", 21, `replaces=${"a".repeat(16)},${"x".repeat(16)} | other`),
    ],
    "one id": [line("a", 20, "| one"), line("a", 21, "| other")],
  };

  test.each(Object.keys(CONFLICTS))("of %s is settled either way, and undone", async (name) => {
    const notebook = testNotebook();
    await notebook.merge(CONFLICTS[name]);
    const [card] = await cardsOf(notebook);
    for (const winner of card.notes) {
      const { undo } = await notebook.settle("conflict", idsOf(card), winner.id);
      expect(await current(notebook)).toEqual([winner.text]);
      await expect(notebook.settle("conflict", idsOf(card), winner.id)).rejects.toThrow("in the meantime");
      await notebook.undo(undo);
      expect(await cardsOf(notebook)).toEqual([card]);
    }
    const keepAll = notebook.settle("conflict", idsOf(card), "all");
    if (name === "one id") return expect(keepAll).rejects.toThrow("share one id");
    await keepAll;
    expect(await current(notebook)).toEqual(["one", "other"]);
    expect(await cardsOf(notebook)).toEqual([]);
  });
});

test("the week counts what happened in seven days, and lists the candidates", async () => {
  const notebook = await doubtful();
  const week = await notebook.reviewWeek();
  expect(week.counts).toEqual({ added: 17, struck: 2, metAgain: 1, faded: 0, expired: 0 });
  expect(week.candidates.map(({ text }) => text)).toEqual(["Measure twice", "Wear gloves"]);
  notebook.passDays(9);
  expect((await notebook.reviewWeek()).counts).toEqual({
    added: 0,
    struck: 0,
    metAgain: 0,
    faded: 1,
    expired: 1,
  });
});
