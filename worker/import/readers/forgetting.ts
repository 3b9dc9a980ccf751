/** Which memories a request to forget speaks of. */
import { comparedWords, likeness } from "../likeness.ts";

const ALIKE = 0.6;
/** A text that is so alike holds at least this share of the request's words. */
const LEAST_SHARED = ALIKE / (2 - ALIKE);

/** For a request, those of the texts that are like it or hold all its words. */
export function meantAmong(texts: readonly string[]): (request: string) => Set<string> {
  const holders = new Map<string, { text: string; words: Set<string> }[]>();
  for (const text of texts) {
    const memory = { text, words: comparedWords(text) };
    for (const word of memory.words) if (!holders.get(word)?.push(memory)) holders.set(word, [memory]);
  }
  return (request) => {
    const asked = comparedWords(request);
    // No such text can lack all of these words.
    const rarest = [...asked]
      .map((word) => holders.get(word) ?? [])
      .sort((a, b) => a.length - b.length)
      .slice(0, Math.ceil((1 - LEAST_SHARED) * asked.size) + 1);
    const meant = rarest
      .flat()
      .filter(({ words }) => likeness(asked, words) >= ALIKE || [...asked].every((word) => words.has(word)));
    return new Set(meant.map(({ text }) => text));
  };
}
