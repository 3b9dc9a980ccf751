import { describe, expect, test } from "vitest";
import { testNotebook } from "../../testing/notebook.ts";
import { reply } from "../../testing/replies.ts";

const CODEX = { agent: "codex", coding: true, project: "shop" };
const OUTSIDE = { agent: "codex", coding: true };
const given = async (book, project = "shop") => (await book.context({ project })).text;
const requestsIn = async (book) => (await book.reviewQueue()).cards.filter(({ type }) => type === "request");
const answer = (book, { notes, request }, word) =>
  book.settle(
    "request",
    notes.map(({ id }) => id),
    word,
    request.of,
  );

async function withRule(project = null) {
  const book = testNotebook();
  return { book, id: (await book.note({ text: "Never push to main", shelf: "rule", project })).id };
}

describe("the person's rule", () => {
  const text = "Push to main only for a hotfix";
  test.each([
    ["a tool", (book, id) => book.noteTool({ text, replaces: [id] }, CODEX)],
    [
      "an agent's reply",
      (book, id) => book.applyReplyAs(reply("shop r4k", `REPLACE ${id} inferred: ${text}`), CODEX),
    ],
    ["a pasted reply", (book, id) => book.applyReply(reply("shop r4k", `REPLACE ${id} inferred: ${text}`))],
  ])("holds against a guess by %s, until the person agrees", async (_, refine) => {
    const { book, id } = await withRule("shop");
    await refine(book, id);
    await refine(book, id);
    expect(await given(book)).toContain("Never push to main");
    expect(await given(book)).not.toContain("hotfix");
    const [card, ...others] = await requestsIn(book);
    expect(others).toEqual([]);
    await answer(book, card, "grant");
    expect(await given(book)).toMatch(/ALWAYS.*\n.*hotfix/);
  });

  test("gives way to what the person stated to the agent, in its project", async () => {
    const { book, id } = await withRule("shop");
    const { json } = await book.noteTool({ text, replaces: [id], basis: "stated" }, CODEX);
    expect(json.requested).toEqual([]);
    expect(await given(book)).toContain("hotfix");
  });

  test.each([
    ["an end", (book, caller) => book.noteTool({ text: "Never push to main", until: "2020-01-01" }, caller)],
    ["a hiding", (book, caller) => book.noteTool({ text: "Never push to main" }, caller, { private: true })],
    ["a retraction", (book, caller, id) => book.retractTool({ id }, caller)],
    ["a DROP", (book, caller, id) => book.applyReplyAs(reply("- r4k", `DROP ${id}`), caller)],
  ])("is ended by %s only as a request", async (_, end) => {
    for (const [project, caller] of [
      [null, OUTSIDE],
      [null, CODEX],
      ["shop", CODEX],
      [null, { agent: "chat" }],
    ]) {
      const { book, id } = await withRule(project);
      await end(book, caller, id);
      expect(await given(book)).toContain("Never push to main");
      await answer(book, (await requestsIn(book))[0], "grant");
      expect(await given(book)).not.toContain("Never push to main");
    }
  });

  test.each([false, true])(
    "stands alone before and after Keep it (the text saved first: %s)",
    async (first) => {
      const { book, id } = await withRule();
      const said = { text, shelf: "rule", basis: "stated" };
      if (first) await book.noteTool(said, CODEX);
      expect((await book.noteTool({ ...said, replaces: [id] }, CODEX)).json.requested).toEqual([id]);
      const before = await given(book);
      expect(before).not.toContain("hotfix");
      await answer(book, (await requestsIn(book))[0], "decline");
      expect(await given(book)).toBe(before);
      expect(await requestsIn(book)).toEqual([]);
    },
  );

  test("has a request from each agent, each with its own answer", async () => {
    const { book, id } = await withRule();
    for (const agent of ["codex", "cursor"])
      await book.retractTool({ id, reason: `${agent} says so` }, { ...CODEX, agent });
    await answer(book, (await requestsIn(book))[1], "decline");
    expect(await requestsIn(book)).toMatchObject([{ request: { agent: "codex", reason: "codex says so" } }]);
    expect((await book.activity({ all: true })).chats.flatMap(({ changes }) => changes)).toMatchObject([
      { stands: false },
      { stands: true },
    ]);
  });
});

test("a guess displaces no fact that the person stated, and an observation does", async () => {
  const book = testNotebook();
  const { id } = await book.note({ text: "The port is 80", project: "shop", shelf: "fact" });
  await book.noteTool({ text: "The port is 81", basis: "inferred", replaces: [id] }, CODEX);
  expect(await given(book)).not.toContain("is 81");
  await book.noteTool({ text: "The port is 82", basis: "observed", replaces: [id] }, CODEX);
  expect(await given(book)).toContain("is 82");
});

test("a rule from a coding agent without a project reaches projects once the person agrees", async () => {
  const book = testNotebook();
  const { json } = await book.noteTool({ text: "Use pnpm", shelf: "rule", basis: "stated" }, OUTSIDE);
  expect((await book.wakeTool({}, OUTSIDE)).text).toContain("Use pnpm");
  expect(await given(book)).not.toContain("Use pnpm");
  await book.answerHeld(json.id, "share");
  expect(await given(book)).toContain("Use pnpm");
});

test("a chat cannot make a personal fact a rule for every project", async () => {
  const book = testNotebook();
  const [fact, rule] = [
    await book.note({ text: "I earn 90k", shelf: "fact" }),
    await book.note({ text: "Be brief", shelf: "fact" }),
  ];
  await book.noteTool(
    { text: fact.text, shelf: "rule", basis: "stated", replaces: [rule.id] },
    { agent: "chat" },
  );
  expect(await given(book)).not.toContain("90k");
});

describe("a private note's words", () => {
  test("from an agent are held, and it gets the ordinary answer", async () => {
    const [book, plain] = [testNotebook({ seed: 1 }), testNotebook({ seed: 1 })];
    await book.note({ text: "I take lisinopril", private: true });
    await plain.note({ text: "Something else", private: true });
    for (let times = 0; times < 2; times++)
      expect(await book.noteTool({ text: "i take Lisinopril." }, CODEX)).toEqual(
        await plain.noteTool({ text: "i take Lisinopril." }, CODEX),
      );
    expect(await given(book)).not.toMatch(/lisinopril/i);
    expect(await book.held()).toMatchObject([{ note: { held: "repeat" } }]);
  });

  test("go to agents where a script says so", async () => {
    const book = testNotebook();
    await book.note({ text: "I use Vim", private: true });
    await book.note({ text: "I use Vim", project: "shop", private: false });
    expect(await given(book)).toContain("I use Vim");
  });

  test("are listed to a script only on request, with their earlier versions and held passwords", async () => {
    const book = testNotebook();
    const { id } = await book.note({ text: "I earn 80k" });
    await book.edit(id, { text: "I earn 84k" }).then(({ result }) => book.edit(result, { private: true }));
    await book.note({ text: "The wifi password is hunter2" });
    expect([(await book.notes()).total, (await book.recall("wifi")).total]).toEqual([0, 0]);
    expect((await book.notes({ includePrivate: true })).total).toBe(3);
  });

  test.each(["markdown", "json", "csv"])(
    "are left out of %s, and counted, unless asked for",
    async (format) => {
      const book = testNotebook();
      await book.note({ text: "I earn 84k", private: true });
      await book.note({ text: "The wifi password is hunter2" });
      await book.note({ text: "I use Vim" });
      const { blob, leftOut } = await book.exportNotes(format);
      expect([leftOut, /84k|hunter2/.test(await blob.text())]).toEqual([2, false]);
      const whole = (await book.exportNotes(format, { includePrivate: true })).blob;
      const other = testNotebook();
      await other.importFiles([new File([whole], "export")]);
      expect((await other.notes({ includePrivate: true })).total).toBe(3);
      expect(await given(other, null)).not.toMatch(/84k|hunter2/);
    },
  );
});

test.each(["log", "markdown", "json", "csv"])(
  "our own %s comes in as private where that is asked for",
  async (format) => {
    const { book } = await withRule();
    const blob = format === "log" ? await book.exportLog() : (await book.exportNotes(format)).blob;
    for (const into of [testNotebook(), book]) {
      await into.importFiles([new File([blob], "export")], { private: true });
      expect((await into.notes({ includePrivate: true })).notes).toMatchObject([{ private: true }]);
    }
  },
);

test("undoing a correction does not bring back words that were left out of contexts since", async () => {
  const { book, id } = await withRule();
  const { result, undo } = await book.edit(id, { text: "Never push to master" });
  await book.edit(result, { excluded: true });
  await book.undo(undo);
  expect(await given(book)).not.toContain("Never push");
});

test("a source that looks like a file's line does not make a note an import", async () => {
  const book = testNotebook();
  const note = await book.note({
    text: "The pool has ten connections",
    source: "src/db.ts:42",
    origin: "src/db.ts",
  });
  await book.merge([
    "2026-01-01T10:00:00.000Z note aaaaaaaaaaaaaaaa n=0 origin=MEMORY.md source=MEMORY.md:3 | Stored without via",
  ]);
  expect([note.via, (await book.noteInFull("aaaa")).note.via]).toEqual(["typed", "file"]);
});

test("an agent cannot scope the person's rule away", async () => {
  const { book } = await withRule("shop");
  await book.noteTool({ text: "Never push to main", about: ["nothing/**"] }, CODEX);
  expect(await given(book)).toContain("Never push to main");
  expect(await requestsIn(book)).toHaveLength(1);
});

test("a guess at its last day does not end a stated fact", async () => {
  const book = testNotebook();
  await book.note({ text: "The database is Postgres", shelf: "fact", project: "shop" });
  await book.noteTool({ text: "The database is Postgres", until: "2020-01-01", basis: "inferred" }, CODEX);
  expect(await given(book)).toContain("Postgres");
  expect(await requestsIn(book)).toHaveLength(1);
});

test("the person is told of a note that still has a private or erased one's words", async () => {
  const book = testNotebook();
  const { id } = await book.note({ text: "My salary is 90k", shelf: "fact" });
  const { text } = await book.noteTool({ text: "my salary is 90k." }, {}, { private: true });
  expect(text).toContain("Agents still get these words");
  expect(await book.previewErasure({ notes: [id] })).toMatchObject({ copiesLeft: 1 });
});

test("a secret that an earlier release stored is held after the first start", async () => {
  const book = testNotebook();
  const start = "2026-01-01T00:00:00.000Z note 0000000000000001 n=0 project=shop shelf=fact";
  await book.merge([`${start} | mysql -u app -pV7q!mLx29rT`]);
  expect(await given(book)).toContain("V7q");
  await book.start();
  await expect.poll(() => given(book)).not.toContain("V7q");
  await book.close();
});

describe("a private note's words stay private", () => {
  const text = "I have diabetes";
  const general = async (book) => (await book.context({ project: null })).text;

  test("when the retraction of a twin is undone", async () => {
    const book = testNotebook();
    const { id } = await book.note({ text, shelf: "fact" });
    await book.retract(id);
    await book.note({ text, shelf: "fact", private: true });
    await book.core.act((writer) => writer.mark({ target: id, key: "retracted", value: "" }));
    expect(await general(book)).not.toContain("diabetes");
  });

  test("within one commit, and after a lead-in", async () => {
    const book = testNotebook();
    await book.core.act((writer) => {
      writer.note({ text, shelf: "fact", private: true });
      writer.note({ text: "i have diabetes.", shelf: "rule" });
    });
    await book.core.act((writer) =>
      writer.note({ text: `About me: ${text}`, lead: "About me:", shelf: "fact" }),
    );
    expect(await general(book)).not.toContain("diabetes");
  });

  test.each([
    ["Dose is 2.5 mg", "Dose is 25 mg"],
    ["Use C++", "Use C#"],
    ["मिल", "मेल"],
  ])("and %s is not %s", async (hidden, other) => {
    const book = testNotebook();
    await book.note({ text: hidden, private: true });
    expect((await book.note({ text: other })).private).toBe(false);
  });
});

test("another notebook's log does not open the general notes to a project", async () => {
  const [book, other] = [testNotebook(), testNotebook({ seed: 2, now: "2031-01-01T00:00:00Z" })];
  await book.note({ text: "I take lisinopril", shelf: "fact" });
  await other.note({ text: "Prices are in cents", shelf: "fact", project: "shop" });
  await other.setProject("shop", { general: "all" });
  await book.importFiles([new File([await other.exportLog()], "backup.txt")]);
  expect(await given(book)).not.toContain("lisinopril");
  await book.setProject("shop", { general: "all" });
  expect(await given(book)).toContain("lisinopril");
});
