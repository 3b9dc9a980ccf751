import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { testNotebook } from "../testing/notebook.ts";
import { ANSWERS } from "./cards.ts";

const idsOf = (card) => card.notes.map(({ id }) => id);
const cardsOf = async (notebook, scope) => (await notebook.reviewQueue(scope)).cards;
const typesOf = async (notebook, scope) => (await cardsOf(notebook, scope)).map(({ type }) => type);
const current = async (notebook) =>
  (await notebook.notes()).notes.filter(({ status }) => status === "current").map(({ text }) => text);

const DOUBTS = ["conflict", "replacement", "lesson", "stale"];

/** One card of each of those types, among notes that are not in doubt. Today is 1 June. */
async function doubtful() {
  const notebook = testNotebook();
  const { note } = notebook;
  await note({ text: "Tabs are four wide", shelf: "rule" });
  await note({ text: "Chose the blue tiles", kind: "decision", importance: "high", at: "2026-04-25" });
  await note({ text: "Saw a heron", at: "2026-05-06" });
  await note({ text: "Sanding the door", shelf: "state", at: "2026-05-26", until: "2026-06-08" });
  await note({ text: "Painting the hall", shelf: "state" });
  await note({ text: "The fuse box is in the cellar", shelf: "fact", at: "2026-01-05" });
  for (const origin of ["chat 1", "chat 2"])
    await note({ text: "Measure twice", shelf: "rule", basis: "inferred", origin });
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

  test("an old fact waits aside, until agents keep finding it", async () => {
    const notebook = testNotebook();
    for (let i = 0; i < 30; i++) await notebook.note({ text: `fact${i}`, shelf: "fact", at: "2025-01-01" });
    for (const agent of ["codex", "cursor", "gemini"])
      await notebook.recallTool({ query: '"fact17"' }, { agent });
    const queue = await notebook.reviewQueue();
    expect(queue).toMatchObject({ cards: [{ notes: [{ text: "fact17" }] }], aside: { unchecked: 29 } });
    await notebook.settle("unchecked", idsOf(queue.cards[0]), "check");
    expect(await cardsOf(notebook, { only: "unchecked" })).toHaveLength(29);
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

  test("checking revives a task that expired, and a repeat keeps the privacy of what it replaces", async () => {
    const notebook = testNotebook();
    const task = await notebook.note({ text: "Sanding the door", shelf: "state", at: "2026-05-10" });
    const first = await notebook.note({ text: "The door code is 4711", private: true });
    const copy = await notebook.note({ text: "Door code is 4711" });
    expect(await typesOf(notebook)).toEqual(["replacement", "stale"]);
    await notebook.settle("stale", [task.id], "check");
    await notebook.settle("replacement", [first.id, copy.id], "replace");
    expect(await current(notebook)).toEqual([task.text]);
  });

  test("reads the marks of format version 1", async () => {
    const log = readFileSync(new URL("fixtures/marks-v1.txt", import.meta.url), "utf8")
      .trim()
      .split("\n");
    const notebook = testNotebook();
    await notebook.merge(log.filter((line) => line.includes(" note ")));
    expect(await notebook.reviewQueue()).toMatchObject({ due: 1, aside: { unchecked: 1 } });
    await notebook.merge(log);
    expect(await notebook.reviewQueue()).toMatchObject({ due: 0, aside: { unchecked: 0 } });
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

describe("in a project with imported rules and old tasks", () => {
  async function aged() {
    const notebook = testNotebook({ now: "2026-01-01T12:00:00Z" });
    const file =
      "# Rules\n- Run the linter before a commit\n- Never edit generated files\n# Facts\n- The linter config is shared\n";
    await notebook.importFiles([new File([file], "CLAUDE.md")]);
    notebook.passDays(140);
    await notebook.note({ text: "Run the linter on the old files before a commit", shelf: "state" });
    for (let i = 0; i < 39; i++) await notebook.note({ text: `task${i}`, shelf: "state" });
    notebook.passDays(10);
    await notebook.note({ text: "Measure twice", shelf: "rule", basis: "inferred" });
    return notebook;
  }

  test("no card is about a line of the file, and no task would become a rule", async () => {
    const notebook = await aged();
    expect(await typesOf(notebook)).toEqual(["lesson", ...Array(9).fill("stale")]);
    expect((await notebook.reviewQueue()).due).toBe(41);
  });

  test("without a checkout to ask, an imported rule is in no pair until it has left its file", async () => {
    const notebook = testNotebook();
    const rules = (...lines) => [new File([lines.map((line) => `- ${line}\n`).join("")], "CLAUDE.md")];
    await notebook.importFiles(rules("Be brief", "The line width is 80"));
    notebook.passDays(1);
    await notebook.note({ text: "The line width is 100", shelf: "rule" });
    expect(await typesOf(notebook)).toEqual([]);
    await notebook.importFiles(rules("Be brief"));
    expect(await typesOf(notebook)).toEqual(["replacement"]);
  });

  test("forty tasks take one answer, and one undo", async () => {
    const notebook = await aged();
    const tasks = await cardsOf(notebook, { only: "stale" });
    expect([tasks.length, tasks[0].alike]).toEqual([40, 40]);
    const { undo } = await notebook.settleAll(
      "stale",
      tasks.map((card) => ({ ids: idsOf(card) })),
      "finish",
    );
    expect(await typesOf(notebook)).toEqual(["lesson"]);
    await notebook.undo(undo);
    expect((await notebook.reviewQueue()).due).toBe(41);
  });
});

test("a request that is put off leaves the badge, and can still be opened and granted", async () => {
  const notebook = testNotebook();
  const { id } = await notebook.note({ text: "Never push to main", shelf: "rule" });
  await notebook.retractTool({ id, reason: "in the way" }, { agent: "codex", project: "shop" });
  const [{ request }] = await cardsOf(notebook);
  await notebook.settle("request", [id], "later", request.of);
  expect(await notebook.reviewWaiting()).toBe(0);
  expect(await notebook.reviewQueue()).toMatchObject({ cards: [], aside: { "put-off": 1 } });
  expect(await cardsOf(notebook, { only: "put-off" })).toMatchObject([{ request }]);
  await notebook.settle("request", [id], "grant", request.of);
  expect([await current(notebook), (await notebook.reviewQueue()).aside["put-off"]]).toEqual([[], 0]);
});

describe("what a home's checkouts say", () => {
  const NOTHING = { doubtful: [], inFile: [], unmerged: [], teams: [] };
  async function withFacts(...texts) {
    const notebook = testNotebook();
    const ids = [];
    for (const text of texts) ids.push((await notebook.note({ text, shelf: "fact", project: "shop" })).id);
    const give = async (query, ...agents) => {
      for (const agent of agents) await notebook.recallTool({ query }, { agent, project: "shop" });
    };
    return { notebook, ids, give };
  }

  test("of doubtful notes, the one that agents are given comes first", async () => {
    const { notebook, ids, give } = await withFacts("Labels: a.ts", "Taxes: b.ts", "Carts: c.ts");
    await give("taxes", "codex", "cursor");
    const found = { ...NOTHING, doubtful: ids.map((id) => ({ id, missing: [{ name: "x" }] })) };
    expect((await cardsOf(notebook, { found }))[0]).toMatchObject({ given: 2, notes: [{ id: ids[1] }] });
    await notebook.settle("doubtful", [ids[1]], "check");
    expect(await typesOf(notebook, { found })).toEqual(["doubtful", "doubtful"]);
  });

  test("a branch that went unmerged is one question", async () => {
    const { notebook, ids } = await withFacts("Tests run with bun", "Lockfiles are binary", "Tea is green");
    const found = { ...NOTHING, unmerged: [{ branch: "spike", ids: ids.slice(0, 2) }] };
    const [card, ...others] = await cardsOf(notebook, { found });
    await notebook.settle(card.type, idsOf(card), "retract");
    expect([others, await current(notebook)]).toEqual([[], ["Tea is green"]]);
  });

  test("a note of a gone branch is not offered in the place of one that holds", async () => {
    const { notebook, ids } = await withFacts("The budget is 4000", "The budget is 5000");
    const found = { ...NOTHING, unmerged: [{ branch: "spike", ids: [ids[1]] }] };
    expect(await typesOf(notebook, { found })).toEqual(["unmerged"]);
  });

  test.each([0, 1])("a line that its file still holds is on neither side of a pair (%i)", async (side) => {
    const { notebook, ids } = await withFacts("The budget is 4000", "The budget is 5000");
    expect(await typesOf(notebook, { found: NOTHING })).toEqual(["replacement"]);
    expect(await typesOf(notebook, { found: { ...NOTHING, inFile: [ids[side]] } })).toEqual([]);
  });

  test("a note that another contradicts is not suggested for the team", async () => {
    const { notebook, give } = await withFacts("The budget is 4000", "The budget is 5000");
    await give("budget", "codex", "cursor", "gemini");
    expect(await typesOf(notebook, { found: { ...NOTHING, teams: ["shop"] } })).toEqual(["replacement"]);
  });

  test("a note that is often given is suggested for the team, until it is kept or private", async () => {
    const { notebook, ids, give } = await withFacts(
      "Labels are printed",
      "Taxes are rounded",
      "Carts expire",
    );
    for (const query of ["labels", "taxes"]) await give(query, "codex", "cursor", "gemini");
    const found = { ...NOTHING, teams: ["shop"] };
    expect([await typesOf(notebook), await typesOf(notebook, { found })]).toEqual([[], ["team", "team"]]);
    await notebook.settle("team", [ids[0]], "dismiss");
    await notebook.edit(ids[1], { private: true });
    expect(await typesOf(notebook, { found })).toEqual([]);
  });
});
