import fc from "fast-check";
import { expect, test } from "vitest";
import { spacedSentencesOf, splitAtSentences } from "./sentences.ts";

test.each([
  [["It works. ", "Does it? ", "Yes!"]],
  [["Dr. Lee uses v2.1, e.g. On Linux. ", "See example.com."]],
  [["She said “Stop.” ", "We did."]],
  [["机房搬了。", "端口不变。"]],
  [["1. First step\n", "2. Second step"]],
])("finds the sentences %j", (sentences) => {
  expect(spacedSentencesOf(sentences.join(""))).toEqual(sentences);
});

test("long text is split at sentences, else at a pause, and never within a character", () => {
  expect(splitAtSentences("One two. Three four. Five six.", 20)).toEqual([
    "One two. Three four.",
    "Five six.",
  ]);
  expect(splitAtSentences("One two three, four five six", 20)).toEqual(["One two three,", "four five six"]);
  expect(splitAtSentences("😀😀😀", 5)).toEqual(["😀😀", "😀"]);
});

test("splitting keeps to the limit and loses nothing but spaces", () => {
  const piece = fc.oneof(
    fc.constantFrom(". ", "。", " ", ", ", "\n", "Word"),
    fc.string({ unit: "grapheme" }),
  );
  fc.assert(
    fc.property(
      fc.array(piece, { maxLength: 40, size: "max" }),
      fc.integer({ min: 8, max: 60 }),
      (pieces, max) => {
        const parts = splitAtSentences(pieces.join(""), max);
        expect(parts.filter((part) => part.length > max)).toEqual([]);
        expect(parts.join("").replace(/\s/g, "")).toBe(pieces.join("").replace(/\s/g, ""));
      },
    ),
  );
});
