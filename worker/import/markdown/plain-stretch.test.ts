import { expect, test } from "vitest";
import { seeded } from "../../testing/random.ts";
import { parseStretch } from "./elements.ts";
import { readPlainStretch } from "./plain-stretch.ts";

const MARKERS = ["", "", "- ", "- ", "* ", "+ ", "# ", "### ", "####### ", "-", " - ", "-  ", "1. ", "> "];
const WORDS = [
  "Port",
  "é",
  "東京",
  "[x] a",
  "[a]: b",
  "[^1]: a",
  "**a**",
  "~~a~~",
  "`a`",
  "2026-01-02",
  "3 a",
  '"a"',
];
const SIGNS = [..." \t|-=#*_`~\\<>:&.)1\0\u00a0\u2028\ufeff😀", "&amp;", " | ", "---", "```", "  ", " #"];

test("a stretch that is read without the parser reads as with it", () => {
  const random = seeded(1);
  const pick = (items: string[]): string => items[Math.floor(random() * items.length)];
  const part = (): string => pick(random() < 0.75 ? WORDS : SIGNS);
  const line = (): string =>
    random() < 0.25 ? "" : pick(MARKERS) + Array.from({ length: 1 + 3 * random() }, part).join("");
  let plain = 0;
  for (let i = 0; i < 10_000; i++) {
    const lines = Array.from({ length: 1 + 5 * random() }, line);
    const elements = readPlainStretch(lines, 7);
    if (!elements) continue;
    plain++;
    expect(elements, JSON.stringify(lines)).toEqual(parseStretch(lines, 7));
  }
  expect(plain).toBeGreaterThan(1500);
});
