import { expect, test } from "vitest";
import { testNotebook } from "../../testing/notebook.ts";
import { nodePatterns } from "../node/patterns.ts";
import { EXPECTED, tryPatterns } from "./testing/contract.ts";

test("patterns in Node", async () =>
  expect(await tryPatterns(testNotebook({ patterns: async () => nodePatterns }))).toEqual(EXPECTED));

test("patterns in memory", async () =>
  expect(await tryPatterns(testNotebook(), false)).toEqual({ ...EXPECTED, runaway: undefined }));

test("a pattern meets each note's own text, whatever its letters and however its line is spelled", async () => {
  const notebook = testNotebook();
  const texts = Array.from(
    { length: 2100 },
    (_, n) => `${["Plain", "東京 🎉 é", "Two\nlines\\"][n < 1500 ? 0 : n % 3]} ${n}`,
  );
  await notebook.core.act((writer) => texts.map((text) => writer.note({ text })));
  for (const pattern of [/^plain \d*7$/i, /^東京 🎉 é \d*7$/, /^two\nlines\\ \d*7$/i, /n=| note /]) {
    const { hits } = await notebook.recall(`/${pattern.source}/`, { limit: 999 });
    expect(hits.map(({ note }) => note.text).sort()).toEqual(
      texts.filter((text) => pattern.test(text)).sort(),
    );
  }
});

test("the texts that a thread keeps follow saving and erasing", async () => {
  const { note, erase, recall } = testNotebook({ patterns: async () => nodePatterns });
  const found = async () => (await recall("/^key/")).hits.map((hit) => hit.note.text).sort();
  const first = await note({ text: "Key ä" });
  await note({ text: "Lock" });
  expect(await found()).toEqual(["Key ä"]);
  await note({ text: "Key b" });
  expect(await found()).toEqual(["Key b", "Key ä"]);
  await erase(first.id);
  expect(await found()).toEqual(["Key b"]);
});
