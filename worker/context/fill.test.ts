import { describe, expect, test } from "vitest";
import { testNotebook } from "../testing/notebook.ts";

const many = async (book, count, noteOf) => {
  const notes = [];
  for (let i = 0; i < count; i++) notes.push(await book.note(noteOf(i)));
  return notes;
};
const NOTE_OF = {
  rule: (i) => ({ shelf: "rule", text: `Always keep habit ${i} when you touch module${i}.` }),
  fact: (i) => ({ shelf: "fact", text: `Server ${i} listens on port ${7000 + i}.` }),
  state: (i) => ({ shelf: "state", text: `Ticket ${i} is waiting for review${i}.` }),
  journal: (i) => ({ text: `Visited site${i} and counted ${3 * i} warblers near the old mill.` }),
};
const boilerplate = (count) => {
  const rules = Array.from({ length: count }, (_, i) => `- Always follow convention ${i} in package${i}.`);
  return new File([`# Rules\n${rules.join("\n")}`], "CLAUDE.md");
};
const missingFrom = ({ text }, notes) => notes.filter((note) => !text.includes(note.text));

describe("the room", () => {
  test.each(["fact", "state", "journal"])("300 notes on the shelf %s starve no other", async (flooded) => {
    const book = testNotebook();
    for (const [shelf, noteOf] of Object.entries(NOTE_OF))
      if (shelf !== flooded) await many(book, 30, noteOf);
    await many(book, 300, NOTE_OF[flooded]);
    const { text } = await book.context();
    for (const word of [/habit/g, /Server/g, /Ticket/g, /Visited/g])
      expect(text.match(word)?.length, String(word)).toBeGreaterThanOrEqual(2);
  });

  test.each([500, 2000])(
    "at %i tokens imported rules yield to the focus and the person's own",
    async (tokens) => {
      const book = testNotebook();
      const [zebra] = await many(book, 1, () => ({ text: "Saw a zebra", at: "2020-01-01" }));
      const own = [...(await many(book, 2, NOTE_OF.rule)), ...(await many(book, tokens / 250, NOTE_OF.fact))];
      book.passDays(30);
      await book.setProject("p", { general: "all" });
      await book.importFiles([boilerplate(200)], { project: "p" });
      const context = await book.context({ project: "p", tokens, query: "zebra" });
      expect(missingFrom(context, [zebra, ...own])).toEqual([]);
      expect(context.text).toContain("convention 0 ");
    },
  );

  test("what matches the focus goes right after the person's rules, and a replaced word gives its replacement", async () => {
    const book = testNotebook();
    const react = await book.note({ text: "The frontend is React", shelf: "fact" });
    const svelte = await book.note({ text: "We moved to Svelte", shelf: "fact", replaces: [react.id] });
    book.passDays(90);
    await many(book, 60, (i) => ({ text: `Fixed React warning ${i}: React was loaded twice.` }));
    await many(book, 6, NOTE_OF.rule);
    await many(book, 60, NOTE_OF.fact);
    expect((await book.context({ tokens: 500 })).text).not.toContain("Svelte");
    const { text, lines } = await book.contextPreview({ tokens: 500, query: "React" });
    expect(text).toContain(svelte.text);
    expect(lines.filter(({ why }) => why === "focus").length).toBeGreaterThan(4);
    expect(text).toContain("habit");
  });

  test("a project that gets only the rules gets nothing else of the notes without a project", async () => {
    const book = testNotebook();
    await book.createProject("work");
    const [rule] = await many(book, 1, NOTE_OF.rule);
    const pinned = await book.note({ text: "Salary is 50,000", shelf: "fact" });
    await book.edit(pinned.id, { pinned: true });
    for (const shelf of ["state", "journal"]) await book.note({ text: "Therapy on Monday", shelf });
    for (const count of [1, 200]) {
      await many(book, count, (i) => ({ ...NOTE_OF.journal(i), project: "work" }));
      const preview = await book.contextPreview({ project: "work", query: "therapy salary" });
      expect(preview.text).toContain(rule.text);
      expect(preview.text).not.toMatch(/therapy|salary/i);
      expect([preview.keptBack.personal, preview.leftOut.count, preview.leftOut.pinned]).toEqual([3, 0, 0]);
    }
  });

  test("a note keeps its section however tight the room, in a summary too", async () => {
    const book = testNotebook();
    await book.note({ text: "Storing sessions in Redis on the Falkirk box", section: "What does not work" });
    await many(book, 40, (i) => ({ text: `Checked the backup of shard ${i}`, section: "Done" }));
    await many(book, 30, (i) => ({ text: `Push to branch${i}`, shelf: "rule", section: `Never ${i}` }));
    for (const tokens of [250, 500, 900]) {
      const { text } = await book.context({ tokens });
      for (const [, i] of text.matchAll(/branch(\d+)/g)) expect(text).toContain(`Never ${i}`);
      expect(text.includes("Redis")).toBe(text.includes("What does not work"));
    }
    expect((await book.cover({ lines: 1 }))[0].text).toContain("(What does not work) Storing sessions");
  });

  test("half an emoji does not reach an agent", async () => {
    const book = testNotebook();
    await book.note({ text: "Loves cats \ud83d", project: "\ud83d" });
    const { text } = await book.context({ project: "\ud83d", instructions: true });
    expect([text.includes("Loves cats"), text.isWellFormed()]).toEqual([true, true]);
  });
});

describe("near notes", () => {
  const pair = (book, earlier, later) =>
    book.core.act((writer) => writer.mark({ target: later.id, key: "near", value: `${earlier.id},62` }));

  test("stand together, the later last, each with its date, under a head that says which wins", async () => {
    const book = testNotebook();
    const lisbon = await book.note({ text: "I live in Lisbon", shelf: "fact", at: "2025-01-05" });
    await book.note({ text: "The cat is grey", shelf: "fact", at: "2025-06-01" });
    await pair(book, lisbon, await book.note({ text: "Moved to Porto last month", at: "2026-02-01" }));
    const { text } = await book.context();
    expect(text).toMatch(
      /\] 2025-01-05 I live in Lisbon\n\[\w+\] 2026-02-01 Moved to Porto last month\n.*cat/,
    );
    expect(text.split("\n")[0]).toContain("the later wins");
  });

  test.each([
    ["fact", "journal"],
    ["fact", "fact"],
    ["journal", "fact"],
  ])("an earlier %s is never in without the later %s", async (first, second) => {
    const book = testNotebook();
    const earlier = await book.note({ text: "Based in Lisbon", shelf: first, importance: "critical" });
    const text = `Moved to Porto ${"after a long wait ".repeat(20)}`;
    await pair(book, earlier, await book.note({ text, shelf: second, importance: "low" }));
    await many(book, 80, NOTE_OF.fact);
    await many(book, 80, NOTE_OF.journal);
    const seen = new Set();
    for (const tokens of [200, 250, 400, 900, 2000, 8000]) {
      for (const query of ["", "Lisbon"]) {
        const context = await book.context({ tokens, query });
        seen.add(context.text.includes("Lisbon"));
        if (context.text.includes("Lisbon")) expect(context.text).toMatch(/Lisbon\n.*Porto/);
      }
    }
    expect(seen.size).toBe(2);
  });

  test("a private later note neither shows nor holds the earlier back", async () => {
    const book = testNotebook();
    const lisbon = await book.note({ text: "I live in Lisbon", shelf: "fact" });
    await pair(book, lisbon, await book.note({ text: "Moved to Porto", shelf: "fact", private: true }));
    expect((await book.context()).text).toMatch(/\] I live in Lisbon \(last checked 2026-06-01\)$/);
  });
});

describe("summaries that were asked for", () => {
  const answer = async (book, options) => {
    const { missing } = await book.contextPreview(options);
    const texts = missing.map((id) =>
      `Written for ${id}: ${"walks and counts by the mill, ".repeat(8)}`.slice(0, 280).trim(),
    );
    for (const [i, id] of missing.entries()) await book.writeSummary(id, texts[i]);
    expect(missing.length).toBeGreaterThan(0);
    return texts.map((text) => ({ text }));
  };

  test.each([500, 1000, 2000, 8000])(
    "at %i tokens are all used, and last as notes of every kind come",
    async (tokens) => {
      const book = testNotebook();
      await many(book, 600, NOTE_OF.journal);
      const options = { tokens, instructions: true };
      const written = await answer(book, options);
      expect((await book.contextPreview(options)).missing).toEqual([]);
      for (const noteOf of [NOTE_OF.journal, NOTE_OF.fact, NOTE_OF.state]) {
        for (const count of [1, 60]) {
          await many(book, count, noteOf);
          expect(missingFrom(await book.context(options), written)).toEqual([]);
        }
      }
    },
  );

  test("at the usual budget serve half of it too", async () => {
    const book = testNotebook();
    await many(book, 300, NOTE_OF.journal);
    const written = await answer(book);
    expect(missingFrom(await book.context({ tokens: 1000 }), written)).toEqual([]);
  });

  test("none is asked for while the journal fits", async () => {
    const book = testNotebook();
    await many(book, 32, NOTE_OF.journal);
    expect((await book.contextPreview()).missing).toEqual([]);
  });
});
