import { expect, test } from "vitest";
import { testNotebook } from "../../testing/notebook.ts";
import { seeded } from "../../testing/random.ts";
import { reply } from "../../testing/replies.ts";

const FIRST_SEED = Number(process.env.SEED ?? 1);
const seeds = Array.from({ length: Number(process.env.RUNS ?? 12) }, (_, i) => FIRST_SEED + i);
const MARK = /zq\d+x/g;

/** A chat that knows nothing but the texts that it was given, and does as they say. */
class Chat {
  lines = new Map();

  read(text) {
    let [section, id] = ["", ""];
    for (const line of text.split("\n")) {
      const [, cited, words] = /^No longer true, in \[(\w+)\]: (.*)/.exec(line) ?? [];
      if (/^[A-Z ]+$/.test(line)) section = line;
      else if (cited) this.known(cited).text = this.known(cited).text.replaceAll(words.match(MARK)[0], "");
      else if (line.startsWith("Disregard"))
        for (const [, one] of line.split(".")[0].matchAll(/\[(\w+)\]/g)) this.known(one).text = "";
      else if (line.startsWith("…")) this.known(id).text += line;
      else if (line.startsWith("[")) {
        id = line.slice(1, line.indexOf("]"));
        this.lines.set(id, { section, text: line.replace(/was: .*/, "") });
      }
    }
  }

  known(id) {
    expect(this.lines.has(id), `the chat never saw [${id}]`).toBe(true);
    return this.lines.get(id);
  }
}

test.each(seeds)(
  "a context and its later changes state no fact that is no longer current %i",
  async (seed) => {
    const random = seeded(seed);
    const pick = (items) => items[Math.floor(random() * items.length)];
    const book = testNotebook({ seed });
    // It writes with an earlier clock, so its lines look older than the copies.
    const phone = testNotebook({ seed: seed + 1000, now: "2026-06-01T13:00:00Z" });
    const ids = new Map();
    const write = async (device, more) => {
      const mark = `zq${ids.size}x`;
      const shelf = pick(["journal", "journal", "journal", "journal", "fact", "rule", "state"]);
      const note = {
        text: `Counted ${mark} by the mill.`,
        shelf,
        project: pick(["p", "p", "p", null]),
        ...more,
      };
      ids.set(mark, (await device.note(note)).id);
    };
    for (let i = 0, count = pick([10, 120, 120]); i < count; i++) await write(book);
    const options = { project: "p", tokens: pick([300, 700, 1200]) };
    const blocks = await book.cover({ project: "p", lines: 4 });
    for (const { id, count, text } of blocks)
      if (count > 1 && random() < 0.4) await book.writeSummary(id, text);
    await phone.merge(book.lines());

    const chat = new Chat();
    const give = async (copy) => {
      book.passDays(0.1);
      chat.read(copy.text);
      await book.recordCopy(copy.handed);
      book.passDays(0.1);
    };
    const preview = await book.contextPreview(options);
    await give(preview);
    const believed = () => [...chat.lines.values()].flatMap(({ text }) => text.match(MARK) ?? []);
    const target = () => ids.get(random() < 0.8 ? pick(believed()) : undefined) ?? pick([...ids.values()]);
    const ask = async (line) => give(await book.replyAnswer(reply(`p ${preview.handed.stamp}`, line)));
    const actions = [
      () => write(book),
      () => write(book, { replaces: [target()] }),
      () => write(phone, { replaces: [target()] }),
      () => phone.retract(target()),
      () => book.merge(phone.lines()),
      () => book.erase(target()),
      () => book.edit(target(), pick([{ retracted: true }, { private: true }, { excluded: true }])),
      () => book.edit(target(), pick([{ shelf: "rule" }, { shelf: "fact" }, { project: "other" }])),
      () => book.edit(target(), { until: pick(["2026-06-03", "2026-06-08", "2027-01-01"]) }),
      async () => book.undo((await book.edit(target(), { retracted: true })).undo),
      () => book.passDays(1),
      () => ask(`SEARCH ${pick([...ids.keys()])}`),
      () => ask(`ZOOM ${pick(blocks).id}`),
    ];
    // Chance alone seldom replaces a note that a summary quotes while the rest of that summary still holds.
    const quoted = preview.lines.flatMap(({ block, notes }) => (block ? notes : []));
    if (quoted.length > 0) await write(book, { replaces: [pick(quoted).id] });
    for (let round = 0; round < 5; round++) {
      for (let step = 0; step < 6; step++) {
        await Promise.resolve(pick(actions)()).catch((error) => {
          // The note was erased or replaced, or has not reached that device.
          if (!["NotFound", "InvalidInput"].includes(error.name)) throw error;
        });
      }
      for (let copies = 0; ; copies++) {
        const changes = await book.contextChanges(options);
        if (changes.count === 0) break;
        expect(changes.tokens).toBeLessThanOrEqual(options.tokens);
        expect(copies, changes.text).toBeLessThan(6);
        await give(changes);
      }
      const notes = new Map((await book.notes()).notes.map((note) => [note.id, note]));
      for (const [id, { section, text }] of chat.lines) {
        for (const mark of text.match(MARK) ?? []) {
          const note = notes.get(ids.get(mark));
          expect([note?.status, Boolean(note?.excluded)], text).toEqual(["current", false]);
          if (!note.id.startsWith(id)) continue;
          expect(/until ([\d-]+)/.exec(text)?.[1], text).toBe(note.until);
          if (section) expect(section === "ALWAYS", text).toBe(note.shelf === "rule");
        }
      }
    }
  },
);
