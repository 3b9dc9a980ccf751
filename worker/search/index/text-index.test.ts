import fc from "fast-check";
import { expect, test } from "vitest";
import { termOf, termsOf } from "../../language/terms.ts";
import { findWords } from "../../language/words.ts";
import { randomHistory, regrouped } from "../../testing/history.ts";
import { testNotebook } from "../../testing/notebook.ts";
import { Postings } from "./postings.ts";
import { indexOf } from "./text-index.ts";
import { filedUnder, Vocabulary } from "./vocabulary.ts";

const QUERIES = [
  "api",
  "svelte react",
  "cafe talinn bug",
  "机房",
  "ba",
  "x plan",
  "port include:struck",
  "shelf:fact",
];

async function answers(notebook) {
  notebook.setTime("2026-07-01T00:00:00Z");
  const found = [];
  for (const query of QUERIES)
    for (const scope of [{}, { project: "a", includePrivate: true }, { asOf: "2026-06-10" }])
      found.push(await notebook.search(query, { ...scope, limit: 99 }));
  const index = await indexOf(notebook.ledger.state);
  const numbers = termsOf(QUERIES.join(" ")).map((term) => index.vocabulary.numberOf(term));
  return [found, numbers.map((number) => (number === undefined ? 0 : index.count(number)))];
}

test("the incremental index equals a rebuild, in any order of arrival", async () => {
  const agree = async (seed) => {
    const lines = await randomHistory(seed);
    const [grown, rebuilt] = [testNotebook(), testNotebook()];
    for (const group of regrouped(lines, seed)) {
      await grown.merge(group);
      await grown.recall("api port svelte react plan cache bug");
    }
    // Taking in lines can write marks, which hold back a correction to a private note.
    await rebuilt.merge(grown.lines());
    expect(await answers(grown)).toEqual(await answers(rebuilt));
  };
  await fc.assert(fc.asyncProperty(fc.nat(1e6), agree), { numRuns: Number(process.env.RUNS ?? 25) });
}, 600_000);

test("postings give back what went in, also after saving", () => {
  const steps = fc.array(fc.tuple(fc.nat(3), fc.oneof(fc.nat(2), fc.nat(300), fc.nat(300_000))), {
    size: "max",
    maxLength: 600,
  });
  const roundTrip = (added, cut) => {
    let postings = new Postings();
    const wanted = [0, 1, 2, 3].map(() => new Set());
    let seq = 0;
    for (const [i, [term, gap]] of added.entries()) {
      if (i === cut) postings = new Postings(postings.saved());
      seq += gap;
      postings.add(term, seq);
      wanted[term].add(seq);
    }
    for (const [term, notes] of wanted.entries()) expect([...postings.read(term)]).toEqual([...notes]);
  };
  fc.assert(fc.property(steps, fc.nat(300), roundTrip));
});

test("the fast reader files a text as the plain one would", () => {
  const vocabulary = new Vocabulary();
  const piece = fc.oneof(
    fc.constantFrom("C++", "a", "Bé", " ", "-", "#", "東京", "utf8"),
    fc.string({ unit: "grapheme" }),
  );
  const agree = (pieces) => {
    const text = pieces.join("");
    const plain = findWords(text).flatMap(({ spelling }) => filedUnder(spelling).map(termOf));
    expect(vocabulary.read(text)).toEqual(plain.map((term) => vocabulary.numberOf(term)));
  };
  fc.assert(fc.property(fc.array(piece), agree));
});
