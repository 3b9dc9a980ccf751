import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { replyId } from "../log/format/ids.ts";
import { testNotebook } from "../testing/notebook.ts";
import { all, choose, find, messages, reply, shed, stampOf, withId } from "../testing/replies.ts";

test("the version 1 fixture does what each of its lines says, once, and can be undone", async () => {
  const book = testNotebook();
  const project = "garden shed";
  for (const [id, text] of Object.entries({
    k7q2: "Pine walls",
    s8fe: "Oak walls",
    m3d1: "No permit yet",
    z9b8: "3 m wide",
  }))
    await withId(book, id, { text, project, shelf: "fact", section: "Plans" });
  const text = readFileSync(new URL("../replies/fixtures/reply-v1.txt", import.meta.url), "utf8");
  const before = await all(book);

  const { result, undo } = await book.acceptReply(text);
  expect(result).toMatchObject({
    added: 5,
    known: 1,
    problems: [{ line: 12, message: expect.stringContaining("b4x9") }],
  });
  const notes = await all(book);
  expect(notes.map(({ text, shelf, basis, status }) => [text, shelf, basis, status]).sort()).toEqual([
    ["3 m wide", "fact", undefined, "current"],
    ["Give sizes in millimetres.", "rule", "stated", "current"],
    ["No permit yet", "fact", undefined, "retracted"],
    ["Oak walls", "fact", undefined, "replaced"],
    ["Order 12 m of guttering.", "state", "suggested", "current"],
    ["Pine walls", "fact", undefined, "replaced"],
    ["The felt tore because it was laid cold.", "journal", "inferred", "current"],
    ["The roof pitch is 15°; see `plans/roof_v2.pdf`.", "fact", "observed", "current"],
    ["The walls are larch.", "fact", "stated", "current"],
  ]);
  expect(await find(book, "The walls are larch.")).toMatchObject({
    ...{ project, origin: "r4k", section: "Plans" },
    id: replyId("The walls are larch.", project, "r4k", ["k7q2000000000000", "s8fe000000000000"]),
  });
  expect((await find(book, "3 m wide")).occurrences).toBe(2);

  const lines = book.lines();
  expect(await book.applyReply(text.replaceAll("\n", " "))).toMatchObject({
    added: 0,
    known: 6,
    problems: [{}],
  });
  expect(book.lines()).toEqual(lines);

  await book.undo(undo);
  expect(await all(book)).toEqual(before);
  expect(await book.applyReply(text)).toMatchObject({ added: 5 });
  const undated = (listed) => listed.map(({ checked, ...note }) => note);
  expect(undated(await all(book))).toEqual(undated(notes));
});

test("one reply accepted on two devices merges into one set of notes and one signal", async () => {
  const [one, two] = [testNotebook(), testNotebook({ now: "2026-06-02T08:00:00Z" })];
  const old = await one.note({ text: "Felt roof", project: "shed", shelf: "fact" });
  await two.merge(one.lines());
  for (const book of [one, two])
    await book.applyReply(shed("NOTE observed: Bought nails", `SAME ${old.shortId}`));
  await one.merge(two.lines());
  expect((await all(one)).map(({ occurrences }) => occurrences)).toEqual([2, 1]);
});

describe("repeats", () => {
  test.each([2000, 600])(
    "no line of a context of %i tokens comes back as a note or a signal",
    async (tokens) => {
      const book = testNotebook();
      const say = (text, more = {}) => book.note({ text, project: "shed", ...more });
      await say("Always wear goggles.", { shelf: "rule", project: null });
      const old = await say("The roof is felt", { shelf: "fact" });
      await say("The roof is slate.", { shelf: "fact", replaces: [old.id], source: "quote.pdf" });
      await say("Frost cracks the\nfootings", { shelf: "fact", basis: "inferred" });
      await say("Gutter is half done", { shelf: "state" });
      for (let day = 0; day < 48; day++)
        await say(
          `Fitted beam ${day} on the ${day % 2 ? "north" : "south"} side. Weather stayed dry through hour ${day * 7}.`,
        );
      book.passDays(4);
      const { text } = await book.context({ project: "shed", tokens, instructions: true });
      const printed = text.split(/\n(?![ |])/).filter((line) => /^[[…]/.test(line));
      const echoes = [
        ...printed,
        ...printed.map((line) => line.replace(/^\S+ /, "")),
        "**the roof is Slate**",
        "The roof is felt.",
      ];
      expect(printed.length).toBeGreaterThan(6);
      const lines = book.lines();
      for (const stamp of [await stampOf(book, { tokens }), "zzz"]) {
        const report = await book.applyReply(
          reply(`shed ${stamp}`, ...echoes.map((echo) => `FACT observed: ${echo}`)),
        );
        expect(book.lines()).toEqual(lines);
        expect(report).toMatchObject({ added: 0, known: echoes.length });
      }
    },
  );

  test.each([
    ["Never use tabs in the plans folder.", "Use tabs in the plans folder."],
    ["The code is in C++", "The code is in C#"],
    ["Lowest was -5", "Lowest was 5"],
    ["Depth is 1.5 m", "Depth is 15 m"],
    ["Keep x > 3", "Keep x < 3"],
    ["The door is green.", "The door is green. The frame is white."],
  ])("beside “%s”, “%s” is new", async (text, said) => {
    const book = testNotebook();
    await book.note({ text, project: "shed" });
    expect(await book.applyReply(reply(`shed ${await stampOf(book)}`, `NOTE stated: ${said}`))).toMatchObject(
      { added: 1 },
    );
  });

  test("a repeat revives nothing struck or erased, and makes no open copy of a private note", async () => {
    const book = testNotebook();
    await book.note({ text: "Key is under the pot", project: "shed", private: true });
    await book.retract((await book.note({ text: "Budget is 900", project: "shed" })).id);
    await book.applyReply(shed("FACT stated: Neighbour objects"));
    await book.erase((await find(book, "Neighbour objects")).id);
    const lines = book.lines();
    const report = await book.applyReply(
      reply(
        "shed x1y",
        "FACT stated: Key is under the pot.",
        "FACT stated: Budget is 900",
        "NOTE stated: Neighbour objects",
      ),
    );
    expect(messages(report)).toEqual([
      expect.stringContaining("retracted"),
      expect.stringContaining("erased"),
    ]);
    expect(book.lines()).toEqual(lines);
  });

  test("another project's note is no repeat, and a line said twice is added once", async () => {
    const book = testNotebook();
    await book.note({ text: "Paint it red", project: "boat" });
    expect(await book.applyReply(shed("NOTE stated: Paint it red", "FACT stated: paint it red."))).toEqual({
      added: 1,
      known: 1,
      problems: [],
    });
  });
});

describe("lessons", () => {
  const LESSON = "RULE inferred: Drill before screwing.";
  const isRule = async (book) => (await book.context({ project: "shed" })).text.includes("Drill before");

  test("SAME and a repeat are one signal for each origin, and three earn the rule", async () => {
    const book = testNotebook();
    await book.applyReply(reply("shed aaa", LESSON));
    const { shortId } = await find(book, "Drill before screwing.");
    await book.applyReply(reply("shed aaa", LESSON, `SAME ${shortId}`, "NOTE stated: other"));
    await book.applyReply(reply("shed bbb", LESSON, `SAME ${shortId}`));
    await book.applyReply(reply("shed bbb", "RULE suggested: drill before screwing"));
    expect((await find(book, "Drill before screwing.")).lesson).toEqual({
      earned: false,
      signals: 2,
      origins: 2,
    });
    expect(await isRule(book)).toBe(false);
    await book.applyReply(reply("shed ccc", `SAME ${shortId}`));
    expect(await isRule(book)).toBe(true);
    await book.applyReply(reply("shed ddd", LESSON));
    expect((await find(book, "Drill before screwing.")).occurrences).toBe(3);
  });

  test("a rule without a basis is a candidate until the person states it", async () => {
    const book = testNotebook();
    await book.applyReply(reply("shed aaa", "RULE: Drill before screwing."));
    expect(await isRule(book)).toBe(false);
    await book.applyReply(reply("shed bbb", "RULE stated: Drill before screwing."));
    expect(await isRule(book)).toBe(true);
  });
});

describe("problems", () => {
  test("unknown, ambiguous and foreign ids are named, and the rest applies", async () => {
    const book = testNotebook();
    await withId(book, "abcd1", { text: "One" });
    await withId(book, "abcd2", { text: "Two" });
    await withId(book, "b0at", { text: "Three", project: "boat" });
    const text = shed(
      "REPLACE qqqq stated: a",
      "DROP abcd: no",
      "DROP b0at: no",
      "SAME qqqq abcd2",
      "NOTE stated: Four",
    );
    const report = await book.applyReply(text);
    expect(report.added).toBe(1);
    expect(report.problems).toEqual(
      [
        /“qqqq” is unknown/,
        /“abcd” is ambiguous/,
        /“b0at” belongs to another project/,
        /“qqqq” is unknown/,
      ].map((pattern, at) => ({ line: at + 2, message: expect.stringMatching(pattern) })),
    );
    expect((await all(book)).map(({ status }) => status)).toEqual(Array(4).fill("current"));
  });

  test("an id stays unique for the agent that read it before a namesake came", async () => {
    const book = testNotebook();
    await withId(book, "abcd1", { text: "One" });
    const stamp = await stampOf(book);
    await withId(book, "abcd2", { text: "Two" });
    expect(messages(await book.applyReply(reply(`shed ${stamp}`, "DROP abcd: gone")))).toEqual([]);
    expect((await all(book)).map(({ status }) => status)).toEqual(["retracted", "current"]);
  });

  test("a truncated block gives its whole lines, and the whole block later gives the rest", async () => {
    const book = testNotebook();
    const text = shed("NOTE stated: First", "NOTE stated: Second of two");
    const report = await book.applyReply(text.slice(0, text.indexOf(" of two")));
    expect(report).toMatchObject({ added: 1, problems: [{ message: expect.stringContaining("truncated") }] });
    expect(await book.applyReply(text)).toEqual({ added: 1, known: 1, problems: [] });
  });

  test("another project's stamp is named, and the reply goes to its own project", async () => {
    const book = testNotebook();
    await book.note({ text: "Hull", project: "boat" });
    const stamp = await stampOf(book, { project: "boat" });
    expect(messages(await book.applyReply(reply(`shed ${stamp}`, "NOTE stated: a")))).toEqual([
      expect.stringMatching(/another project.*“boat”/),
    ]);
    expect(messages(await book.applyReply(shed("NOTE stated: b"), { project: "boat" }))).toEqual([
      expect.stringMatching(/another project.*“shed”/),
    ]);
    await book.acceptReply(shed("NOTE stated: c"), { into: { 0: "boat" } });
    expect((await all(book)).map(({ project }) => project)).toEqual(["boat", "shed", "shed", "boat"]);
  });

  test("a target that was replaced in the meantime is named, and the person chooses", async () => {
    const book = testNotebook();
    const old = await book.note({ text: "Felt", project: "shed", shelf: "fact" });
    await book.edit(old.id, { text: "Slate" });
    const text = shed(
      `REPLACE ${old.shortId} stated: Tiles`,
      `DROP ${old.shortId}: no`,
      `SAME ${old.shortId}`,
    );
    const lines = book.lines();
    expect(messages(await book.applyReply(text))).toEqual(
      Array(3).fill(expect.stringContaining("replaced in the meantime")),
    );
    expect(await book.applyReply(shed(`REPLACE ${old.shortId} stated: Slate`))).toEqual({
      added: 0,
      known: 1,
      problems: [],
    });
    expect(book.lines()).toEqual(lines);
    await book.acceptReply(text, { choices: await choose(book, text, "replace-newer") });
    expect((await all(book)).map(({ status }) => status)).toEqual(["replaced", "replaced", "current"]);
  });

  test("what is no reply changes nothing", async () => {
    const book = testNotebook();
    expect(await book.applyReply("Hello")).toMatchObject({
      added: 0,
      problems: [{ message: expect.stringContaining("no reply block") }],
    });
    await expect(book.applyReply(7)).rejects.toMatchObject({ name: "InvalidInput" });
    await expect(book.applyReply(shed("NOTE stated: a"), { project: "" })).rejects.toMatchObject({
      name: "InvalidInput",
    });
    expect(book.lines()).toEqual([]);
  });
});

test.each([
  ["Shed", "shed"],
  ["my\\_app", "my_app"],
  ["my\u2011site", "my-site"],
  ["project shed", "shed"],
  ["-", null],
  ["\u2011", null],
  ["old name", "new name"],
  [`${"long ".repeat(8)}l…`, "long ".repeat(15).trim()],
  ["boat", "boat"],
])("the project “%s” is %s", async (spelt, project) => {
  const book = testNotebook();
  for (const name of ["shed", "my_app", "my-site", "old name", "long ".repeat(15)])
    await book.createProject(name);
  await book.renameProject("old name", "new name");
  await book.applyReply(reply(`${spelt} r4k`, "NOTE stated: a"));
  expect(await all(book)).toMatchObject([{ project }]);
});

test("a repeat with a chat's own hyphens and dashes is known", async () => {
  const book = testNotebook();
  await book.note({ text: "Use weather-proof screws - 40 mm", project: "shed" });
  const report = await book.applyReply(shed("FACT observed: Use weather\u2011proof screws — 40 mm"));
  expect(report).toEqual({ added: 0, known: 1, problems: [] });
});

test("a replacement keeps the reach, the pin and the privacy of its note", async () => {
  const book = testNotebook();
  const rule = await book.note({ text: "Use inches", shelf: "rule" });
  const code = await book.note({ text: "Code is 12", project: "shed", shelf: "fact", private: true });
  await book.edit(rule.id, { pinned: true });
  await book.applyReply(
    shed(`REPLACE ${rule.shortId} stated: Use metres`, `REPLACE ${code.shortId} stated: Code is 34`),
  );
  expect(await find(book, "Use metres")).toMatchObject({ project: null, shelf: "rule", pinned: true });
  expect(await find(book, "Code is 34")).toMatchObject({ project: "shed", private: true });
});

test("an overlong line is split at sentences, and choices are obeyed", async () => {
  const book = testNotebook();
  const old = await book.note({ text: "Port is 1", project: "shed", shelf: "fact" });
  const long = Array.from({ length: 120 }, (_, at) => `Sentence number ${at} is here.`).join(" ");
  const text = shed(`NOTE stated: ${long}`, "NOTE stated: Unwanted", "FACT stated: Port is 2");
  await book.acceptReply(text, { choices: await choose(book, text, undefined, "skip", [old.id]) });
  const notes = await all(book);
  expect(
    notes
      .filter(({ shelf }) => shelf === "journal")
      .map((note) => note.text)
      .join(" "),
  ).toBe(long);
  expect(await find(book, "Port is 2")).toMatchObject({ replaces: [old.id] });
});
