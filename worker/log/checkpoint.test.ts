import fs from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, describe, expect, test } from "vitest";
import { UNWATCHED } from "../jobs/slices.ts";
import { presenter } from "../notes/present.ts";
import { MemoryStore } from "../platform/memory/store.ts";
import { HomeStore } from "../platform/node/home/store.ts";
import { CHECKPOINT } from "../platform/ports.ts";
import { aboutToFade } from "../salience/sweep.ts";
import { fingerprintsOf, lineIndexOf } from "../sync/engine/fingerprints.ts";
import { randomHistory, regrouped } from "../testing/history.ts";
import { testNotebook } from "../testing/notebook.ts";
import { seeded } from "../testing/random.ts";
import { treeOf } from "../tree/tree.ts";
import { writeSummary } from "../tree/written.ts";
import { toBytes } from "./flat/bytes.ts";
import { parseLine } from "./format/parse.ts";
import { stubOf } from "./format/spell.ts";
import { journalOf } from "./state/timeline.ts";

const FIRST_SEED = Number(process.env.SEED ?? 1);
const seeds = Array.from({ length: Number(process.env.RUNS ?? 3) }, (_, i) => FIRST_SEED + i);
const root = fs.mkdtempSync(join(tmpdir(), "carryover-checkpoint-"));
afterAll(() => fs.rmSync(root, { recursive: true }));

/** Each gives a function that opens the same store again. */
const PLACES = {
  memory() {
    const { memory } = new MemoryStore();
    return () => new MemoryStore(memory);
  },
  home(home = fs.mkdtempSync(join(root, "home-"))) {
    return () => new HomeStore(home, () => {});
  },
};

async function open(store, more = {}) {
  const notebook = testNotebook({ store, now: "2026-06-25T00:00:00Z", ...more });
  const { read } = store;
  let linesRead = 0;
  store.read = async (since) => {
    const unread = await read.call(store, since);
    linesRead += unread.chunks.join("").split("\n").length - 1;
    return unread;
  };
  await notebook.opened();
  return { ...notebook, linesRead };
}

const mine = { includePrivate: true };
const QUESTIONS = [
  (book) => [book.lines(), book.ledger.state.lineCount],
  async ({ ledger: { state } }) => {
    const index = lineIndexOf(state);
    await index.catchUp(UNWATCHED);
    const lines = state.lines().sort();
    return [index.size, [...index.find(fingerprintsOf(lines)).places].map((place) => index.at(place))];
  },
  (book) => book.notes(mine),
  (book) => book.notes({ project: "a", asOf: "2026-06-10" }),
  (book) => book.journal({ to: 99 }),
  (book) => book.journal({ filter: "struck", project: "a", to: 99 }),
  (book) => book.projects(),
  (book) => book.contextPreview({ project: "a", tokens: 250 }),
  (book) => book.contextPreview({ tokens: 2000, query: "port" }),
  (book) => book.reviewQueue({}),
  (book) => book.aboutToFade({}),
  (book) => Promise.all([book.held({}), book.undone("", {})]),
  (book) => book.cover({ project: "a", lines: 4 }),
  (book) => book.similar("api port", mine),
  (book) => book.exportNotes("json", {}).then(({ blob }) => blob.text(), String),
  ...["api", "cafe talinn bug", "机房", "ba", "x plan", "port include:struck", "/e.a/", "may 2026"].map(
    (query) => (book) => book.search(query, { ...mine, limit: 99 }),
  ),
];

describe.each(Object.keys(PLACES))("in a %s store", (place) => {
  test.each(seeds)("a notebook opened from its checkpoint answers as a fresh fold does %i", async (seed) => {
    const [random, store] = [seeded(seed), PLACES[place]()];
    const pick = (items) => items[Math.floor(random() * items.length)];
    const when = { now: "2026-06-05T00:00:00Z", offset: 0 };
    let book = await open(store(), when);
    let spared = 0;
    for (const group of regrouped(await randomHistory(seed, 60), seed)) {
      await book.merge(group);
      const [note, tree] = [pick((await book.notes(mine)).notes), treeOf(book.ledger.state, "a")];
      const change = pick([
        () => note && book.erase(note.id),
        () => note && book.edit(note.id, { section: pick(["x", "plan"]), pinned: true }),
        () => note && book.edit(note.id, { until: `2026-06-${pick([10, 14, 18])}` }),
        () => note && book.edit(note.id, { project: pick([null, "a"]) }).catch(() => {}),
        async () => note && book.undo((await book.edit(note.id, { retracted: true })).undo),
        () => book.renameProject("a", pick(["b", "c"])).catch(() => {}),
        () => book.setPolicy(pick([null, "a"]), { name: pick(["coding", "balanced"]) }),
        () =>
          book.core
            .act((writer) => writeSummary(writer, tree, { start: 0, end: tree.notes.length }, "Sum"))
            .catch(() => {}),
        ...Array(5).fill(() => {}),
      ]);
      await change();
      if (random() < 0.5) await book.ledger.saveCheckpoint();
      if (random() < 0.5) {
        when.now = `2026-06-${10 + Math.floor(random() * 20)}T03:00:00Z`;
        when.offset = pick([-480, 0, 540]);
        book = await open(store(), when);
        spared += book.ledger.state.lineCount - book.linesRead;
      }
      // Only some are asked, so that other parts of the checkpoint fall behind.
      const rows = await storedIn(store);
      const fresh = await open(new MemoryStore({ ...new MemoryStore().memory, rows }), when);
      for (const ask of QUESTIONS.filter(() => random() < 0.3))
        expect(await ask(book), String(ask)).toEqual(await ask(fresh));
    }
    expect(spared).toBeGreaterThan(0);
  });

  test("an erased note leaves none of its words in it, and the others keep theirs", async () => {
    const store = PLACES[place]();
    const first = await open(store());
    await first.note({ text: "The meeting is about the safe", section: "House" });
    const { id } = await first.note({
      text: "Meetings open the safe with xylophone 4711 機密 жук",
      ...{ section: "Quokka", topic: "Wombat", source: "Numbat", origin: "Dingo" },
    });
    await first.edit(id, { source: "Bilby" });
    const words = ["meetings", "xylophon", "4711", "機", "ж", "quokka", "wombat", "numbat", "dingo", "bilby"];
    const kept = async (book) => {
      await Promise.all([book.recall("safe"), book.context({}), book.nearest("The safe")]);
      await book.ledger.saveCheckpoint();
      const text = Buffer.from((await store().checkpoint()).bytes).toString();
      return [...words, "safe", "house"].filter((word) => text.toLowerCase().includes(word));
    };
    expect(await kept(first)).toEqual([...words, "safe", "house"]);
    const [second, other] = [await open(store()), await open(store())];
    await second.recall("safe");
    await second.erase(id);
    expect(await store().checkpoint()).toBeUndefined();
    // It has not heard of the erasure.
    const stale = other.ledger.position;
    await other.store.keepCheckpoint([new Uint8Array(8)], stale);
    expect(await store().checkpoint()).toBeUndefined();
    expect(await kept(second)).toEqual(["safe", "house"]);
    expect((await (await open(store())).recall("meetings")).total).toBe(1);
  });

  test("one from another build is not used", async () => {
    const store = await filled(PLACES[place]());
    expect((await open(store())).linesRead).toBe(0);
    expect((await open(store(), { build: "next" })).linesRead).toBe(300);
  });
});

async function storedIn(store) {
  return (await store().read({ generation: 0, row: 0, length: 0 })).chunks;
}

/** Closing saves the checkpoint. */
async function filled(store, count = 300) {
  const book = await open(store());
  await book.core.act((writer) => {
    for (let i = 0; i < count; i++) writer.note({ text: `Café meeting ${i}` });
  });
  await book.close();
  return store;
}

describe("work that is under way during an erasure", () => {
  test("what is about to fade leaves the note out", async () => {
    // More notes than one slice takes.
    const book = await open(new MemoryStore());
    const { id } = await book.note({ text: "The code is xyzzy", at: "2026-06-01" });
    await book.core.act((writer) => {
      for (let i = 0; i < 4100; i++) writer.note({ text: "Filler" });
    });
    const fading = aboutToFade(book.view(), undefined);
    await book.merge([stubOf(parseLine(book.ledger.state.get(id).line))]);
    expect(await fading).toEqual([]);
  });

  test("a view of the past can still be read", async () => {
    const book = await open(new MemoryStore());
    const { id } = await book.note({ text: "Old", at: "2026-01-01" });
    await book.note({ text: "New" });
    const past = book.view("2026-02-01");
    const entry = past.state.get(id);
    await book.erase(id);
    expect(presenter(past)(entry).id).toBe(id);
  });
});

test("an unused tree does not outlast the timeline that it was built on", async () => {
  const store = PLACES.memory();
  const inOneOpening = async (work) => {
    const book = await open(store());
    await work(book, book.ledger.state);
    await book.ledger.saveCheckpoint();
  };
  const write = (book, count, at) =>
    book.core.act((writer) => Array.from({ length: count }, (_, i) => writer.note({ text: `${i}`, at })));
  await inOneOpening((book, state) => write(book, 50).then(() => treeOf(state, null)));
  await inOneOpening((book, state) => write(book, 2000, "2026-01-01").then(() => journalOf(state, null)));
  await inOneOpening((book, state) =>
    book.core.act((writer) => {
      for (const { id } of [...state.entries].slice(50))
        writer.mark({ target: id, key: "pinned", value: "yes" });
    }),
  );
  const fresh = await open(new MemoryStore({ ...new MemoryStore().memory, rows: await storedIn(store) }));
  const blocks = ({ ledger }) => treeOf(ledger.state, null).closedBlocksIn({ start: 1, end: 2050 });
  expect(blocks(await open(store()))).toEqual(blocks(fresh));
});

test("whole bytes that are no state are not used", async () => {
  const store = await filled(PLACES.memory());
  const book = await open(store());
  await book.store.keepCheckpoint(toBytes({ signals: {} }, "memory"), book.ledger.position);
  expect((await open(store())).linesRead).toBe(300);
});

test("bytes that are torn or altered are not used", async () => {
  const store = await filled(PLACES.memory());
  const { bytes, cursor } = await store().checkpoint();
  const altered = (at) => bytes.with(at, bytes[at] ^ 1);
  for (const bad of [bytes.slice(0, 3), bytes.slice(0, 4096), ...[0, 4, 40, bytes.length - 9].map(altered)]) {
    await store().cache.set(CHECKPOINT, { blob: new Blob([bad]), cursor });
    const book = await open(store());
    expect([book.linesRead, (await book.recall("cafe")).total]).toEqual([300, 300]);
  }
});

describe("in the home folder", () => {
  const newHome = () => fs.mkdtempSync(join(root, "home-"));
  const segmentsIn = (home) => fs.readdirSync(join(home, "log")).map((name) => join(home, "log", name));

  test("it outlasts the merging of segments that it covers", async () => {
    const store = await filled(PLACES.home(), 1000);
    for (let i = 0; i < 60; i++) {
      const book = await open(store());
      expect([book.ledger.state.lineCount, book.linesRead <= i]).toEqual([1000 + i, true]);
      await book.note({ text: `Later ${i}` });
      if (i % 7 === 0) await book.ledger.saveCheckpoint();
    }
  });

  test.each([
    ["deleted", (path) => fs.rmSync(path)],
    ["damaged", (path) => fs.truncateSync(path, 40)],
  ])("it does not hide that a segment was %s", async (_, harm) => {
    const home = newHome();
    const store = await filled(PLACES.home(home));
    const before = segmentsIn(home);
    const book = await open(store());
    await book.note({ text: "Soon lost" });
    await book.ledger.saveCheckpoint();
    harm(segmentsIn(home).find((path) => !before.includes(path)));
    await book.ledger.saveCheckpoint();
    expect((await open(store())).ledger.state.lineCount).toBe(300);
  });

  test("it keeps the right line of a segment that has rotted, for a repair to mend it with", async () => {
    const home = newHome();
    const store = PLACES.home(home);
    const first = await open(store());
    await first.note({ text: "Soon rotten" });
    const [path] = segmentsIn(home);
    const rewrite = (change) => {
      fs.writeFileSync(path, change(fs.readFileSync(path, "utf8")));
      fs.utimesSync(path, 1000, 1000);
    };
    rewrite((text) => text);
    await filled(store);
    rewrite((text) => text.replace("rotten", "rotted"));
    const book = await open(store());
    // Enough for a merge, which reads it.
    for (let i = 0; i < 25; i++) await book.note({ text: `Later ${i} is a longer note than the first` });
    await book.ledger.saveCheckpoint();
    const later = await open(store());
    expect(await later.checkLog()).toEqual([expect.stringContaining("is damaged")]);
    expect(await later.repairLog()).toMatchObject({ lost: 0, held: [] });
    expect((await open(store())).ledger.state.lines().join()).toContain("Soon rotten");
  });

  test("a torn file is not used, and the next closing mends it", async () => {
    const home = newHome();
    const store = await filled(PLACES.home(home));
    const [folder] = fs.readdirSync(join(home, "cache"));
    for (const length of [5000, 20, 0]) {
      fs.truncateSync(join(home, "cache", folder, "checkpoint.bin"), length);
      const book = await open(store());
      expect(book.linesRead).toBe(300);
      await book.close();
      expect((await open(store())).linesRead).toBe(0);
    }
  });
});
