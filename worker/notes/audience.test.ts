import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { testNotebook } from "../testing/notebook.ts";
import { maySee, reachOf } from "./audience.ts";

const given = async (book, scope = {}) => (await book.context(scope)).text;
const heldIn = async (book) => (await book.held()).map(({ note }) => `${note.held}: ${note.text}`);

async function exchange(a, b) {
  for (const [to, from] of [
    [a, b],
    [b, a],
    [a, b],
  ])
    await to.merge(from.lines());
}

async function twoDevices() {
  const [a, b] = [testNotebook(), testNotebook()];
  const { id } = await a.note({ text: "Salary is 50", shelf: "fact" });
  await b.merge(a.lines());
  return { a, b, id };
}

describe.each([
  ["made private", (book, id) => book.edit(id, { private: true })],
  ["erased", (book, id) => book.eraseAll({ chain: id })],
  [
    "corrected, and then made private",
    async (book, id) => book.edit((await book.edit(id, { text: "Salary is 55" })).result, { private: true }),
  ],
])("an offline correction to a note that was %s", (_, hide) => {
  test.each([-400, 400])("is withheld until the person decides, by a clock %i days off", async (skew) => {
    const { a, b, id } = await twoDevices();
    b.passDays(skew);
    await hide(a, id);
    const first = (await b.edit(id, { text: "Salary is 60" })).result;
    const newest = (await b.edit(first, { text: "Salary is 70" })).result;
    await exchange(a, b);
    const third = testNotebook();
    await third.merge(a.lines());
    for (const book of [a, b, third]) {
      expect(await given(book)).not.toContain("Salary");
      expect(await given(book, { asOf: "2026-06-01" })).not.toContain("Salary");
      expect(await heldIn(book)).toEqual(["chain: Salary is 70"]);
      expect(book.lines()).toEqual(a.lines());
    }
    const { undo } = await b.answerHeld(newest, "share");
    await exchange(a, b);
    expect(await given(a)).toContain("Salary is 70");
    expect(await given(a)).not.toMatch(/Salary is 5/);
    await b.undo(undo);
    expect(await heldIn(b)).toEqual(["chain: Salary is 70"]);
    await b.answerHeld(newest, "private");
    expect((await b.noteInFull(newest)).note).toMatchObject({ private: true, held: undefined });
  });

  test("is withheld by whoever gets both at once, before the two devices have met", async () => {
    const { a, b, id } = await twoDevices();
    await hide(a, id);
    await b.edit(id, { text: "Salary is 60" });
    const correction = b.lines().filter((line) => line.endsWith("is 60"));
    const third = testNotebook();
    await third.merge([...a.lines(), ...correction]);
    // As in a home folder, where processes write side by side and no commit sees both.
    await a.store.write(a.ledger.position, () => ({ lines: correction }));
    await a.catchUp();
    for (const book of [a, third]) {
      expect(await given(book)).not.toContain("Salary");
      expect(await heldIn(book)).toEqual(["chain: Salary is 60"]);
    }
  });
});

describe("privacy on the chain", () => {
  test("holds before any mark is written, for lines that another writer stored", async () => {
    const { a, b, id } = await twoDevices();
    await a.edit(id, { private: true });
    await b.edit(id, { text: "Salary is 60" });
    await a.store.write(a.ledger.position, () => ({ lines: b.lines() }));
    await a.catchUp();
    expect(await given(a)).not.toContain("Salary");
  });

  test("lets the correction go again when the privacy is undone", async () => {
    const { a, id } = await twoDevices();
    await a.edit(id, { text: "Salary is 60" });
    const { undo } = await a.edit(id, { private: true });
    expect((await a.held())[0].because.id).toBe(id);
    await a.undo(undo);
    expect(await given(a)).toContain("Salary is 60");
  });

  test("spares the correction of someone who erases the old wording knowingly", async () => {
    const { a, b, id } = await twoDevices();
    const newer = (await a.edit(id, { text: "Salary is in the contract" })).result;
    await b.merge(a.lines());
    await a.erase(id);
    await b.edit(newer, { text: "Salary is in the new contract" });
    await exchange(a, b);
    for (const book of [a, b]) expect(await given(book)).toContain("new contract");
  });

  test("keeps a note and its history when an undone correction is erased, and holds what corrects that", async () => {
    const { a, b, id } = await twoDevices();
    const kept = (await a.edit(id, { text: "Salary is 55" })).result;
    const { result: slip, undo } = await a.edit(kept, { text: "Salary is 5000" });
    await b.merge(a.lines());
    await a.undo(undo);
    await a.eraseAll({ undone: [slip] });
    expect((await a.recallTool({ query: "salary" }, { agent: "codex" })).json.hits).toMatchObject([
      { note: { text: "Salary is 55" }, earlier: [{ text: "Salary is 50" }] },
    ]);
    await b.edit(slip, { text: "Salary is 5001" });
    await exchange(a, b);
    expect(await heldIn(a)).toEqual(["chain: Salary is 5001"]);
  });

  test("keeps the rival of an erased version", async () => {
    const { a, b, id } = await twoDevices();
    const wrong = (await a.edit(id, { text: "Salary is 55" })).result;
    await b.edit(id, { text: "Salary is 60" });
    await exchange(a, b);
    await a.erase(wrong);
    await exchange(a, b);
    for (const book of [a, b]) expect(await given(book)).toContain("Salary is 60");
  });

  test("holds a kept correction if another device made the erased version private", async () => {
    const { a, b, id } = await twoDevices();
    await b.edit(id, { private: true });
    await a.edit(id, { text: "Salary is 60" });
    await a.erase(id);
    await exchange(a, b);
    expect(await heldIn(a)).toEqual(["chain: Salary is 60"]);
  });

  test("holds a correction that only one of two erasers knew", async () => {
    const { a, b, id } = await twoDevices();
    await a.edit(id, { text: "Salary is 60" });
    for (const book of [a, b]) await book.erase(id);
    await exchange(a, b);
    expect(await heldIn(a)).toEqual(["chain: Salary is 60"]);
  });

  test("frees a kept correction when the eraser's seal arrives after its stub", async () => {
    const { a, b, id } = await twoDevices();
    await a.edit(id, { text: "Salary is 60" });
    await b.merge(a.lines());
    await a.erase(id);
    await b.merge(a.lines().filter((line) => line.includes(" erased ")));
    await exchange(a, b);
    for (const book of [a, b]) expect(await given(book)).toContain("Salary is 60");
  });

  test.each([false, true])("joins no notes by erasing their undone merge (private: %s)", async (hidden) => {
    const { a, id } = await twoDevices();
    await a.edit(id, { private: hidden });
    const other = await a.note({ text: "Rent is 9", shelf: "fact" });
    const { result, undo } = await a.save({ text: "Both", replaces: [id, other.id] });
    await a.undo(undo);
    await a.eraseAll({ undone: [result.note.id] });
    await a.edit(id, { private: true });
    expect(await given(a)).toContain("Rent is 9");
  });

  test("lets the old words be said again after their correction is erased", async () => {
    const { a, id } = await twoDevices();
    await a.erase((await a.edit(id, { text: "Salary is 5000" })).result);
    await a.save({ text: "Salary is 50", replaces: [id] });
    expect(await given(a)).toContain("Salary is 50");
  });

  test("leaves what release 1 erased and corrected as it was", async () => {
    const book = testNotebook();
    await book.merge([
      "2026-01-01T10:00:00.000Z erased aaaaaaaaaaaaaaaa n=0 shelf=fact",
      "2026-01-02T10:00:00.000Z note bbbbbbbbbbbbbbbb n=0 shelf=fact replaces=aaaaaaaaaaaaaaaa | In the safe",
    ]);
    expect(await given(book)).toContain("In the safe");
    expect(book.lines()).toHaveLength(2);
  });

  test("does not hand out the old wording when a correction that turned private is undone", async () => {
    const { a, id } = await twoDevices();
    const { result, undo } = await a.edit(id, { text: "Salary is 60" });
    await a.edit(result, { private: true });
    await a.undo(undo);
    expect(await given(a)).not.toContain("Salary");
  });

  test("ends for the version that the person takes it from, and those after it", async () => {
    const { a, id } = await twoDevices();
    await a.edit(id, { private: true });
    const open = (await a.edit(id, { text: "Salary is fine", private: false })).result;
    await a.edit(open, { text: "Salary is good" });
    expect(await given(a)).toContain("Salary is good");
    expect(await given(a)).not.toContain("Salary is 50");
  });
});

describe("a secret", () => {
  const text = "The wifi password is hunter2";

  test("of a person's is held back until they answer, and is not asked about twice", async () => {
    const book = testNotebook();
    const { id, held } = await book.note({ text });
    expect(held).toBe("secret");
    const moved = (await book.edit(id, { text: `${text} at home` })).result;
    expect(await given(book)).not.toContain("hunter2");
    await book.answerHeld(moved, "share");
    const again = (await book.edit(moved, { text: `${text} at work` })).result;
    expect(await given(book)).toContain("hunter2 at work");
    await book.edit(again, { text: "The wifi password is hunter3" });
    expect(await heldIn(book)).toEqual(["secret: The wifi password is hunter3"]);
  });

  test("no longer holds a note back once it is taken out", async () => {
    const book = testNotebook();
    await book.edit((await book.note({ text })).id, { text: "The wifi password is in the vault" });
    expect(await given(book)).toContain("vault");
    expect(await given(book)).not.toContain("hunter2");
  });

  test("is found in a source too, however that comes", async () => {
    const book = testNotebook();
    const source = "postgres://app:t0psecret@db/main";
    await book.note({ text: "One", source });
    await book.edit((await book.note({ text: "Two" })).id, { source });
    await book.note({ text: "Three" });
    await book.note({ text: "Three", source });
    expect(await heldIn(book)).toEqual(["secret: One", "secret: Two", "secret: Three"]);
  });
});

test("a project's reach takes in all notes without a project, or only the rules", async () => {
  const book = testNotebook();
  await book.createProject("work");
  await book.note({ text: "Therapy", shelf: "fact" });
  await book.note({ text: "Be brief", shelf: "rule" });
  await book.note({ text: "Scripted", project: "old" });
  const seen = (project, options = {}) => {
    const { state } = book.ledger;
    return [...state.entries]
      .filter((entry) => maySee(reachOf(state, project, options), entry))
      .map(({ text }) => text);
  };
  expect(seen("work")).toEqual(["Be brief"]);
  expect(seen("old")).toEqual(["Be brief", "Scripted"]);
  await book.setProject("old", { general: "all" });
  expect(seen("old")).toEqual(["Therapy", "Be brief", "Scripted"]);
  expect(seen(null)).toEqual(["Therapy", "Be brief"]);
  expect(seen(null, { coding: true })).toEqual(["Be brief"]);
  await book.setOnlyRules("work", false);
  expect(seen("work")).toEqual(["Therapy", "Be brief"]);
});

/** A device on release 1 wrote its two corrections. Never write the fixture anew. */
test("a stored log with held notes, an agent's lines and a repository opens as it was meant", async () => {
  const log = readFileSync("worker/log/fixtures/held-v1.txt", "utf8");
  const book = testNotebook({ now: "2027-01-01T00:00:00Z" });
  await book.importFiles([new File([log], "log")]);
  expect(await (await book.exportLog()).text()).toBe(log);
  expect((await heldIn(book)).sort()).toEqual([
    "chain: Dose 10mg",
    "chain: Salary 60",
    "secret: wifi password is hunter2",
  ]);
  expect((await book.projects()).projects).toMatchObject([
    { name: "shop", onlyRules: true, repositories: ["shop"] },
  ]);
  expect((await book.notes()).notes.slice(-2)).toMatchObject([
    { text: "Open task", status: "current" },
    { by: "Claude Code" },
  ]);
});

test("private words stay so when a script imports them from another file", async () => {
  const book = testNotebook();
  await book.note({ text: "I take sertraline", shelf: "fact", private: true });
  await book.importFiles([new File(["- I take sertraline\n- I use Vim"], "MEMORY.md")]);
  expect((await book.notes()).notes.map(({ text }) => text)).toEqual(["I use Vim"]);
});

test("a script's search shows no earlier version of a note that is private now", async () => {
  const book = testNotebook();
  const { id } = await book.note({ text: "I earn 80k" });
  await book.edit((await book.note({ text: "I earn 84k", replaces: [id] })).id, { private: true });
  expect((await book.recall("earn include:struck")).hits).toEqual([]);
  expect((await book.recall("earn", { includePrivate: true })).hits[0].earlier).toHaveLength(1);
});
