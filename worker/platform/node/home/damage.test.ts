import fs from "node:fs";
import { basename, join } from "node:path";
import { describe, expect, test } from "vitest";
import { storedHandoffs } from "../../../context/handoffs/store.ts";
import { damageIn } from "../../../sync/damage.ts";
import { memoryRemote, testDevice } from "../../../sync/testing/devices.ts";
import { NEWER, NEWER_NAME } from "../../../sync/testing/newer.ts";
import { filesUnder, temporaryFolder, textUnder } from "../../testing/home.ts";
import { HomeStore } from "./store.ts";

const open = (home) => testDevice({ store: new HomeStore(home, () => {}) });
const segments = (home) => filesUnder(join(home, "log"));
const holding = (home, words) => segments(home).find((path) => fs.readFileSync(path).includes(words));
const rewrite = (path, change) => fs.writeFileSync(path, change(fs.readFileSync(path, "utf8")));
const fill = (book, count) =>
  book.core.act((writer) =>
    Array.from({ length: count }, (_, i) => writer.note({ text: `Jar ${i} of jam` })),
  );

async function given(book) {
  await book.catchUp();
  return (await damageIn(book.store)) ? "paused" : (await book.context({})).text;
}

async function withNotes() {
  const home = temporaryFolder();
  const book = open(home);
  await book.note({ text: "I like tea", shelf: "fact" });
  const { id } = await book.note({ text: "The code is xyzzy", shelf: "fact" });
  return { home, book, id };
}

const HARMS = {
  altered: (path) => rewrite(path, (text) => text.replaceAll("T12:", "T13:")),
  emptied: (path) => fs.truncateSync(path, 0),
  deleted: (path) => fs.rmSync(path),
};
const HIDINGS = {
  "private mark": ["key=private", (book, id) => book.edit(id, { private: true })],
  retraction: ["key=retracted", (book, id) => book.retract(id)],
  correction: ["replaces=", (book, id) => book.note({ text: "There is no code", replaces: [id] })],
};

describe.each(Object.keys(HARMS))("a segment that is %s", (harm) => {
  test.each(Object.keys(HIDINGS))("with a %s in it hides that note until it is released", async (hiding) => {
    const { home, book, id } = await withNotes();
    const [words, hide] = HIDINGS[hiding];
    await hide(book, id);
    HARMS[harm](holding(home, words));
    expect([await given(open(home)), await given(book)]).toEqual(["paused", "paused"]);
    expect(await open(home).repairLog()).toMatchObject({ unknown: 0, held: [id] });
    for (const text of [await given(open(home)), await given(book)]) {
      expect(text).toContain("tea");
      expect(text).not.toContain("xyzzy");
    }
    expect((await book.releaseRepaired()).result).toEqual([id]);
    expect(await given(book)).toContain("xyzzy");
  });

  test("is mended by a round of sync, and until then nothing is sent", async () => {
    const { home, book, id } = await withNotes();
    const [remote, other] = [memoryRemote(), memoryRemote()];
    await book.edit(id, { private: true });
    await book.round(remote);
    HARMS[harm](holding(home, "key=private"));
    await expect(open(home).round(other)).rejects.toThrow("carryover repair");
    expect(other.files.size).toBe(0);
    await open(home).round(remote);
    expect(await open(home).checkLog()).toEqual([]);
    expect(await given(open(home))).toMatch(/^(?!.*xyzzy).*tea/s);
  });
});

test("a mark that comes back after all is not released", async () => {
  const { home, book, id } = await withNotes();
  book.passDays(1);
  await book.edit(id, { excluded: true });
  const lines = book.lines();
  fs.rmSync(holding(home, "key=excluded"));
  const later = open(home);
  later.passDays(2);
  await later.repairLog();
  await later.merge(lines);
  expect((await later.releaseRepaired()).result).toEqual([]);
  expect(await given(later)).not.toContain("xyzzy");
});

test("a copier that delivers a merge's deletions first pauses agents until the rest has come", async () => {
  const { home, book, id } = await withNotes();
  await book.edit(id, { private: true });
  const copy = temporaryFolder();
  fs.cpSync(home, copy, { recursive: true });
  for (let i = 0; i < 60; i++) await book.note({ text: `A later and somewhat longer note, number ${i}` });
  for (const path of filesUnder(copy)) if (!fs.existsSync(path.replace(copy, home))) fs.rmSync(path);
  expect(await given(open(copy))).toBe("paused");
  fs.cpSync(join(home, "log"), join(copy, "log"), { recursive: true });
  expect(await given(open(copy))).toContain("tea");
});

test("a cut segment gives its whole lines back, and is kept aside until an erasure", async () => {
  const { home, book, id } = await withNotes();
  await fill(book, 400);
  const path = holding(home, "Jar 7 ");
  fs.truncateSync(path, fs.statSync(path).size - 200);
  expect(await open(home).repairLog()).toMatchObject({ lost: 3, unknown: 0, held: [] });
  expect(await open(home).texts()).toHaveLength(399);
  expect(textUnder(join(home, "damaged"))).toContain("Jar 7 ");
  await open(home).erase(id);
  expect(filesUnder(join(home, "damaged"))).toEqual([]);
});

test("a byte that rots under the checkpoint reveals nothing, is found, and is mended from it", async () => {
  const { home, book, id } = await withNotes();
  await book.edit(id, { private: true });
  const path = holding(home, "key=private");
  fs.utimesSync(path, 1000, 1000);
  await fill(book, 400);
  await book.close();
  rewrite(path, (text) => text.replace("private", "privatf"));
  fs.utimesSync(path, 1000, 1000);
  expect(await given(open(home))).toMatch(/^(?!.*xyzzy).*tea/s);
  const checking = open(home);
  expect(await checking.checkLog()).toEqual([expect.stringContaining(basename(path))]);
  await checking.close();
  expect(await open(home).repairLog()).toMatchObject({ lost: 0, held: [] });
  fs.rmSync(join(home, "cache"), { recursive: true });
  expect(open(home).store.losses.list()).toEqual([]);
  expect(await given(open(home))).toMatch(/^(?!.*xyzzy).*tea/s);
});

test("a damaged file that was never read whole holds every note, and none that was private is released", async () => {
  const { home, book, id } = await withNotes();
  await book.edit(id, { private: true });
  await fill(book, 3);
  fs.rmSync(join(home, "local"), { recursive: true });
  rewrite(holding(home, "Jar"), (text) => text.replace("carryover-log", "carryover-lag"));
  const repaired = await open(home).repairLog();
  expect([repaired.unknown, repaired.held.length]).toEqual([1, 4]);
  await open(home).releaseRepaired();
  expect(await given(open(home))).toMatch(/^(?!.*xyzzy)(?=.*Jar 2).*tea/s);
});

test("a lost stub holds the text that a restored file brought back", async () => {
  const { home, book, id } = await withNotes();
  const older = temporaryFolder();
  fs.cpSync(join(home, "log"), older, { recursive: true });
  await book.erase(id);
  fs.rmSync(join(home, "log"), { recursive: true });
  fs.cpSync(older, join(home, "log"), { recursive: true });
  expect(await given(open(home))).toBe("paused");
  expect((await open(home).repairLog()).held).toEqual([id]);
});

test("a newer release's segment pauses agents, and no repair touches it", async () => {
  const { home } = await withNotes();
  fs.writeFileSync(join(home, "log", NEWER_NAME), NEWER);
  expect(await given(open(home))).toBe("paused");
  await expect(open(home).repairLog()).rejects.toThrow("Update");
});

describe("a running process", () => {
  test.each(["log", "."])("saves a note again after %s was deleted", async (folder) => {
    const { home, book } = await withNotes();
    fs.rmSync(join(home, folder), { recursive: true });
    await book.note({ text: "I like tea", shelf: "fact" });
    expect([await book.texts(), await open(home).texts()]).toEqual([["I like tea"], ["I like tea"]]);
    expect(await open(home).checkLog()).toHaveLength(folder === "log" ? 1 : 0);
  });

  test("notices an older copy of the home, tells the others, and takes the lines back from a page", async () => {
    const { home, book, id } = await withNotes();
    const older = temporaryFolder();
    fs.cpSync(home, older, { recursive: true });
    await book.edit(id, { private: true });
    const lines = book.lines();
    fs.rmSync(home, { recursive: true });
    fs.cpSync(older, home, { recursive: true });
    expect([await given(book), await given(open(home))]).toEqual(["paused", "paused"]);
    await book.merge(lines);
    expect(await given(open(home))).toMatch(/^(?!.*xyzzy).*tea/s);
  });
});

test("erasing removes a copier's unfinished files that hold the text, and no others", async () => {
  const { home, book, id } = await withNotes();
  const copy = (words, rename) => {
    const path = holding(home, words);
    fs.copyFileSync(path, join(home, "log", rename(basename(path))));
  };
  for (const rename of [(name) => `.${name}.Ab12Cd`, (name) => `${name}.part`, () => "~tmp1"])
    copy("xyzzy", rename);
  copy("tea", () => ".syncthing.other.tmp");
  await book.erase(id);
  expect(textUnder(home)).not.toContain("xyzzy");
  expect(fs.existsSync(join(home, "log", ".syncthing.other.tmp"))).toBe(true);
});

/** Never write this fixture anew. */
test("a home as release 1 stored it opens whole, with its settings", async () => {
  const [home, fixture] = [temporaryFolder(), join(import.meta.dirname, "fixtures/home-v1")];
  fs.cpSync(fixture, home, { recursive: true });
  const book = open(home);
  expect(await book.checkLog()).toEqual([]);
  expect(await (await book.exportLog()).text()).toBe(fs.readFileSync(`${fixture}.txt`, "utf8"));
  expect(await book.lastSync()).toMatchObject({
    place: "/tmp/carryover-remote",
    syncedAt: expect.any(Number),
  });
  expect(await storedHandoffs(book.store.local)).toHaveLength(2);
  expect(await given(book)).toMatch(/^(?!.*(salary|shed key)).*British English.*Porto/s);
  fs.rmSync(holding(home, "key=retracted"));
  expect(await given(open(home))).toBe("paused");
});

test("a running process notices an older copy that is restored after the home was gone a while", async () => {
  const { home, book, id } = await withNotes();
  const copy = temporaryFolder();
  fs.cpSync(home, copy, { recursive: true });
  await book.edit(id, { private: true });
  fs.rmSync(home, { recursive: true });
  await book.catchUp();
  fs.cpSync(copy, home, { recursive: true });
  expect([await given(book), await given(open(home))]).toEqual(["paused", "paused"]);
});

test("a torn value is warned of, unless its reader says that it is expendable", async () => {
  const [home, warnings] = [temporaryFolder(), []];
  const { local } = new HomeStore(home, (message) => warnings.push(message));
  await local.set("trace", 1, { expendable: true });
  fs.truncateSync(join(home, "local", "trace"), 3);
  expect([await local.get("trace", { expendable: true }), warnings]).toEqual([undefined, []]);
  expect([await local.get("trace"), warnings]).toEqual([undefined, [expect.stringContaining("is damaged")]]);
});
