import vocabulary from "gpt-tokenizer/bpeRanks/o200k_base";
import { countTokens } from "gpt-tokenizer/encoding/o200k_base";
import { expect, test } from "vitest";
import { MemoryStore } from "../platform/memory/store.ts";
import { seeded } from "../testing/random.ts";
import { loadCounter } from "./tokens.ts";
import { rankOf } from "./tokens-table.ts";

const { cache } = new MemoryStore();
const built = await loadCounter(cache);
const [key] = await cache.keys("");

test("the table gives every token its rank", async () => {
  const { table } = await cache.get(key);
  const wrong = vocabulary.filter((token, rank) => {
    const bytes = typeof token === "string" ? Buffer.from(token) : token;
    return rankOf(table, bytes, 0, bytes.length) !== rank;
  });
  expect(wrong).toEqual([]);
});

test("counts are the library's, and a cached table is not built again", async () => {
  const cached = await loadCounter({ ...cache, set: () => expect.unreachable() });
  const random = seeded(1);
  const below = (count) => Math.floor(random() * count);
  const makers = [
    () => vocabulary[below(vocabulary.length)].toString(),
    () => String.fromCodePoint(below(128)),
    () => String.fromCodePoint(below(0x20000)),
    () => ["<|endoftext|>", "\ud800", "\ufeff", "   \n", "'LL", "龘".repeat(40)][below(6)],
  ];
  const plain = [..."aAZzs'/19 .,-\n\r\t\v\x1c…“’—_", "'LL", "'re", " the", "  "];
  for (let run = 0; run < 4000; run++) {
    const make = run % 2 ? () => makers[below(makers.length)]() : () => plain[below(plain.length)];
    const text = Array.from({ length: below(30) }, make).join("");
    const expected = countTokens(text, { disallowedSpecial: new Set() });
    expect([built(text), cached(text)], text).toEqual([expected, expected]);
  }
});

test("a damaged cache is built again", async () => {
  await cache.set(key, { table: new Uint32Array(7), pattern: [] });
  expect((await loadCounter(cache))("Hello, world")).toBe(3);
  expect((await cache.get(key)).table.length).toBeGreaterThan(7);
});
