/** How alike two wordings are. Kept apart from recall's terms, which may change: chains in a file must read the same in every release. */
const WORD = /[\p{L}\p{N}\p{M}]+/gu;
const EAST_ASIAN = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}]/gu;
const FILLERS = new Set(
  "a an the is are was were be of to in on at for and with user s it has have".split(" "),
);

export function comparedWords(text: string): Set<string> {
  const words = text.toLowerCase().replace(EAST_ASIAN, " $& ").match(WORD) ?? [];
  return new Set(words.filter((word) => !FILLERS.has(word)));
}

/** Dice's coefficient: 0 for no word in common, 1 for all. */
export function likeness(a: ReadonlySet<string>, b: ReadonlySet<string>): number {
  let shared = 0;
  for (const word of a) if (b.has(word)) shared++;
  return shared === 0 ? 0 : (2 * shared) / (a.size + b.size);
}

/** As typed, before a word processor curled its quotes and lengthened its dashes. */
export function withPlainSigns(text: string): string {
  return text
    .replace(/[‘’]/g, "'")
    .replace(/[“”]/g, '"')
    .replace(/ [–—] /g, " - ");
}
