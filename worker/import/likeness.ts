/** How alike two wordings are. Kept apart from recall's terms, which may change: chains in a file must read the same in every release. */
const WORD = /[\p{L}\p{N}\p{M}]+/gu;
const EAST_ASIAN = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}]/gu;
/** Texts that share a word with very many others are found through their rarer words, which keeps a comparison linear. */
const [MOST_PER_WORD, RAREST] = [30, 8];

export function wordsOf(text: string): string[] {
  return text.toLowerCase().replace(EAST_ASIAN, " $& ").match(WORD) ?? [];
}

/** Without words of one or two letters, which tell little in any language with an alphabet. */
export function comparedWords(text: string): Set<string> {
  const words = wordsOf(text);
  const telling = words.filter((word) => !/^\p{LC}{1,2}$/u.test(word));
  return new Set(telling.length > 0 ? telling : words);
}

/** How much of `part` is in `whole`, from 0 to 1. */
export function shareIn(whole: ReadonlySet<string>, part: ReadonlySet<string>): number {
  let shared = 0;
  for (const word of part) if (whole.has(word)) shared++;
  return shared && shared / part.size;
}

/** Dice's coefficient: 0 for no word in common, 1 for all. */
export function likeness(a: ReadonlySet<string>, b: ReadonlySet<string>): number {
  return (2 * shareIn(a, b) * b.size) / (a.size + b.size || 1);
}

/** Gives a search for the items that share some of the rarest words with a text. */
export function sharersAmong<T extends { words: ReadonlySet<string> }>(
  items: Iterable<T>,
): (words: ReadonlySet<string>) => T[] {
  const byWord = new Map<string, T[]>();
  for (const item of items)
    for (const word of item.words) if (!byWord.get(word)?.push(item)) byWord.set(word, [item]);
  return (words) => {
    const lists = [...words].map((word) => byWord.get(word) ?? []).filter(({ length }) => length > 0);
    const rarest = lists.sort((a, b) => a.length - b.length).slice(0, RAREST);
    return [
      ...new Set(
        rarest.flatMap((list, rank) =>
          rank > 0 && list.length > MOST_PER_WORD ? [] : list.slice(0, MOST_PER_WORD),
        ),
      ),
    ];
  };
}
