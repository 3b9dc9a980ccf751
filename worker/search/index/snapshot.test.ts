import { expect, test } from "vitest";
import { MemoryStore } from "../../platform/memory/store.ts";
import { testNotebook } from "../../testing/notebook.ts";
import { indexOf, prepareIndex } from "./text-index.ts";
import { WORTH_SAVING } from "./upkeep.ts";

async function filled() {
  const notebook = testNotebook({ store: new MemoryStore() });
  await notebook.core.act((writer) => {
    for (let i = 0; i < WORTH_SAVING; i++)
      writer.note({ text: `Café meeting ${i} about 東京 topic${i % 70}` });
  });
  const secret = await notebook.note({ text: "The safe opens with xylophone" });
  return { ...notebook, secret };
}

async function reopened(store) {
  const notebook = testNotebook({ store });
  await notebook.opened();
  const { saved } = await indexOf(notebook.ledger.state);
  const totals = [];
  for (const query of ["cafe", "meetng", "東京", "topic69", "xylo", "later"])
    totals.push((await notebook.recall(query)).total);
  return { saved, totals };
}

async function pieces({ cache }) {
  const all = await Promise.all(Array.from({ length: 50 }, (_, i) => cache.get(`index/${i}`)));
  return all.filter(Boolean);
}

const cachedText = async (store) => Buffer.concat(await pieces(store)).toString();

test("a saved index is used and extended, and a damaged one is built anew", async () => {
  const { ledger, store, note } = await filled();
  await prepareIndex(ledger);
  await note({ text: "Written later" });
  const totals = [5000, 5000, 5000, 71, 1, 1];
  expect(await reopened(store)).toEqual({ saved: WORTH_SAVING + 1, totals });
  expect(Math.max(...(await pieces(store)).map(({ length }) => length))).toBeLessThan(65_536);

  const piece = await store.cache.get("index/1");
  await store.cache.set("index/1", piece.with(0, piece[0] + 1));
  expect(await reopened(store)).toEqual({ saved: 0, totals });
  await store.cache.delete("index/1");
  expect(await reopened(store)).toEqual({ saved: 0, totals });
}, 30_000);

test("erased words leave it, even when it is being saved just then", async () => {
  const { ledger, store, erase, secret } = await filled();
  await indexOf(ledger.state);
  const { set } = store.cache;
  store.cache.set = async (key, value) => {
    store.cache.set = set;
    await set(key, value);
    await erase(secret.id);
  };
  await prepareIndex(ledger);
  expect(await pieces(store)).toEqual([]);
  await prepareIndex(ledger);
  expect(await cachedText(store)).toContain("meeting");
  expect(await cachedText(store)).not.toContain("xylophon");
}, 30_000);
