import { encode } from "gpt-tokenizer/encoding/o200k_base";
import { expect, test } from "vitest";
import { randomHistory, regrouped } from "../testing/history.ts";
import { testNotebook } from "../testing/notebook.ts";
import { seeded } from "../testing/random.ts";

const FIRST_SEED = Number(process.env.SEED ?? 1);
const seeds = (count) => Array.from({ length: Number(process.env.RUNS ?? count) }, (_, i) => FIRST_SEED + i);
const tokensOf = (text) => encode(text, { disallowedSpecial: new Set() }).length;

const WORDS = [
  ...[
    "deploy",
    "the cache",
    "Tallinn.",
    "not",
    "because",
    "12345678",
    "机房搬到了三楼。",
    "ゆっくり",
    "회의",
    "مرحبا بالعالم",
  ],
  ...[
    "привет",
    "नमस्ते",
    "สวัสดี",
    "ᚠᚢᚦ",
    "𓀀𓀁",
    "👩‍👩‍👧",
    "\ud800",
    "<|endoftext|>",
    "\n",
    "/",
    ";;",
    "   ",
    "…",
  ],
];
const PROJECTS = [null, "a", "a", "𓀀".repeat(50)];

/** Each note's text, section and source carry a word that no other note has. Summaries quote all that they may. */
async function randomNotebook(seed) {
  const random = seeded(seed);
  const pick = (items) => items[Math.floor(random() * items.length)];
  const sometimes = (value, share) => (random() < share ? value : undefined);
  const book = testNotebook({ seed });
  for (const project of new Set(PROJECTS.slice(1))) await book.setProject(project, { general: "all" });
  const written = [];
  for (let i = 0, count = pick([5, 60, 200]); i < count; i++) {
    const mark = `zq${[...String(1000 + i)].map((digit) => "abcdefghij"[digit]).join("")}x`;
    const words = Array.from({ length: pick([1, 4, 8, 8, 60]) }, () => pick(WORDS));
    const { id } = await book.note({
      text: `${mark} ${words.join(" ")}`,
      project: pick(PROJECTS),
      shelf: pick(["journal", "journal", "journal", "journal", "journal", "rule", "fact", "state"]),
      kind: sometimes("decision", 0.1),
      basis: sometimes("inferred", 0.2),
      section: sometimes(`in ${mark}`, 0.1) ?? null,
      source: sometimes(`from ${mark}`, 0.1) ?? null,
      until: sometimes("2026-06-10", 0.05),
      private: sometimes(true, 0.05),
      replaces: i > 0 ? sometimes([pick(written).id], 0.15) : undefined,
    });
    written.push({ id, mark });
    book.passDays(random() / 4);
    if (random() < 0.1) {
      const block = pick(await book.cover({ project: pick(PROJECTS), lines: 6 }));
      if (block?.count > 1 && block.text) await book.writeSummary(block.id, block.text.slice(0, 600));
    }
  }
  const erased = random() < 0.5 ? written[0].id : undefined;
  for (const { id } of written.slice(1).filter(() => random() < 0.15))
    await book.edit(id, pick([{ private: true }, { retracted: true }, { excluded: true }, { pinned: true }]));
  if (erased) await book.erase(erased);
  return { book, written, pick, random };
}

test.each(seeds(12))(
  "the budget and every exclusion hold on random notebook %i",
  async (seed) => {
    const { book, written, pick, random } = await randomNotebook(seed);
    const notes = new Map((await book.notes({ includePrivate: true })).notes.map((note) => [note.id, note]));
    for (const tokens of [200, 201, 500, 200 + Math.floor(random() * 1500), 2000, 5000, 100_000]) {
      const project = pick(PROJECTS);
      const query = pick(["", "cache", pick(written).mark]);
      const options = {
        project,
        tokens,
        query,
        instructions: tokens >= 500 && random() < 0.5,
        includePrivate: true,
      };
      const context = await book.context(options);
      expect(context.tokens).toBe(tokensOf(context.text));
      expect(context.tokens).toBeLessThanOrEqual(tokens);

      const { lines, missing, leftOut } = await book.contextPreview(options);
      const prompt = missing.length > 0 ? (await book.summaryPrompt(missing)).text : "";
      const asTrue = context.text.replace(/was: .*/g, "") + prompt;
      const quoted = lines.flatMap((line) => line.notes.map(({ id }) => id));
      expect(new Set(quoted).size).toBe(quoted.length);
      let shareable = 0;
      for (const { id, mark } of written) {
        const note = notes.get(id);
        const isBarred =
          !note || note.private || note.excluded || note.held || note.status === "retracted" || note.lesson;
        if (isBarred || ![project, null].includes(note.project))
          expect(context.text + prompt).not.toContain(mark);
        else if (note.status !== "current") expect(asTrue).not.toContain(mark);
        else {
          shareable++;
          if (tokens === 100_000) expect(asTrue).toContain(mark);
        }
      }
      const whole = lines.filter((line) => line.why && !line.block).length;
      expect(context.omitted).toBe(shareable - whole - leftOut.summarised);
      expect(leftOut.sample).toHaveLength(Math.min(60, context.omitted));
    }
  },
  30_000,
);

test.each(seeds(5))(
  "any order of arrival, with warm or cold caches, gives the same context and tree %i",
  async (seed) => {
    const { book } = await randomNotebook(seed + 100);
    await book.merge(await randomHistory(seed, 30));
    const read = async (reader) => ({
      contexts: await Promise.all([300, 900].map((tokens) => reader.context({ project: "a", tokens }))),
      focused: await reader.context({ project: "a", tokens: 400, query: "cache" }),
      cover: await reader.cover({ project: "a", lines: 5 }),
    });
    const now = new Date(book.view().now).toISOString();
    const [warm, cold] = [testNotebook({ now: "2026-06-02T00:00:00Z" }), testNotebook({ now })];
    for (const [index, group] of regrouped(book.lines(), seed).entries()) {
      await warm.merge(group);
      if (index % 16 === 0) await read(warm);
    }
    warm.setTime(now);
    await cold.merge(book.lines());
    const expected = await read(cold);
    expect(await read(warm)).toEqual(expected);
    expect(await read(book)).toEqual(expected);
  },
  30_000,
);
