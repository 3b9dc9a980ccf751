import { tellingAmong } from "../../worker/language/function-words.ts";
import { termOf } from "../../worker/language/terms.ts";
import { findWords, fold } from "../../worker/language/words.ts";

const SHORTEST_START = 3;

/**
 * Undone notes are in no index, and are found by the letters that they hold. This cuts a query down to the starts of
 * its telling words, so that quotes, a question or a plural find them too.
 */
export function undoneWords(query: string): string {
  const words = findWords(query).map(({ spelling }) => spelling.toLowerCase());
  const isTelling = tellingAmong(words.map(fold));
  return words
    .filter((word) => isTelling(fold(word)))
    .map(startOf)
    .join(" ");
}

/** What a word shares with its stem, less an "i" that may stand for a "y". */
function startOf(word: string): string {
  let start = termOf(fold(word)).replace(/i$/, "");
  while (!word.startsWith(start)) start = start.slice(0, -1);
  return start.length >= SHORTEST_START && /^[a-z]+$/.test(word) ? start : word;
}
