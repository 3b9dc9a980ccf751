import { stemmer } from "stemmer";
import { PLAIN_FORMS, STOP_WORDS } from "./english.ts";
import { bigramsOf, foldedWords, isUnspaced } from "./words.ts";

const ENGLISH = /^[a-z]{3,}$/;
const RUSSIAN_ENDING =
  /(?<=^[а-я]{3,})(?:[иая]?ями|ами|[ое]го|[ое]му|[ыи]ми|[аяоеыи]х|[аяоеыи]м|[ое]в|[аяоеиыую][еиюя]|[аяоеиыуюь])$/;

/** Folded words in their order, stop words too. Chinese, Japanese, Korean and Thai come as bigrams. */
export function indexWords(text: string): string[] {
  const words = foldedWords(text);
  return words.some(isUnspaced)
    ? words.flatMap((word) => (isUnspaced(word) ? bigramsOf(word) : word))
    : words;
}

/** What a text is about: the stems of its words in their order, less stop words. */
export function termsOf(text: string): string[] {
  return indexWords(text)
    .filter((word) => !isStopWord(word))
    .map(termOf);
}

/** Takes a folded word. */
export function isStopWord(word: string): boolean {
  return STOP_WORDS.has(word);
}

/** The stem of a folded word. A stop word's term is marked, or "used" would find "us" and "willing" "will". */
export function termOf(word: string): string {
  if (STOP_WORDS.has(word)) return `_${word}`;
  if (ENGLISH.test(word)) return stemmer(PLAIN_FORMS.get(word) ?? word);
  return word.replace(RUSSIAN_ENDING, "");
}
