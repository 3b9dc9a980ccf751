/** What the model is given for a text. The vectors of several wordings are averaged. */
import { tellingAmong } from "../../language/function-words.ts";
import { termOf } from "../../language/terms.ts";
import { findWords, fold, foldedWords } from "../../language/words.ts";
import type { TextIndex } from "../index/text-index.ts";
import { isLiteral, type Query } from "../query/query.ts";

/** A name in more than this share of the notes, and in more than this many, picks none of them out. */
const [COMMON_SHARE, COMMON_COUNT] = [0.1, 10];
const MOST_CLAUSES = 3;
/** Of a long task, so many sentences at each end are read by themselves, up to this many characters. */
const [AT_EACH_END, LONGEST_SENTENCE] = [3, 300];

/** Without its dates, which the model cannot read, and once more without common names. None if it is all literal. */
export function wordingsOfQuery(query: Query, index: TextIndex, notes: number): string[] {
  const literals = query.joined.filter(isLiteral);
  const meant = query.words.filter(
    ({ spelling, isTelling }) =>
      isTelling && !isLiteral(spelling) && !literals.some((said) => said.includes(spelling)),
  );
  if (meant.length === 0) return [];
  const text = query.dates.reduce(
    (rest, { said }) => rest.replace(said, ""),
    [query.text, ...query.phrases].join(" "),
  );
  const isCommon = (folded: string): boolean =>
    index.holders(termOf(folded)) > Math.max(COMMON_COUNT, COMMON_SHARE * notes);
  const names = meant.filter(({ spelling, folded }) => /^\p{Lu}/u.test(spelling) && isCommon(folded));
  if (names.length === 0 || names.length === meant.length) return [text];
  return [
    text,
    names.reduce((rest, { spelling }) => rest.replace(`${spelling}'s`, "").replace(spelling, ""), text),
  ];
}

/** A change comes wrapped in asides. Its bare keywords and its clauses each get a say beside the whole. */
export function wordingsOfNote(text: string): string[] {
  const isTelling = tellingAmong(foldedWords(text));
  const keywords = findWords(text).flatMap(({ spelling }) => (isTelling(fold(spelling)) ? spelling : []));
  const clauses = text.split(/[,;.!?:]+\s+|\s+(?:so|and|but)\s+/).filter(Boolean);
  return [...new Set([text, keywords.join(" ") || text, ...(clauses.length <= MOST_CLAUSES ? clauses : [])])];
}

/** The model reads only a text's start, and a pasted log drowns the one sentence that says what is wanted. */
export function wordingsOfTask(text: string): string[] {
  const sentences = text.split(/(?<=[.?!])\s+|\n\s*\n/).filter((each) => each.trim().split(/\s/).length > 3);
  const ends = [...sentences.slice(0, AT_EACH_END), ...sentences.slice(-AT_EACH_END)];
  return [
    ...new Set([text, ...(sentences.length > 1 ? ends.map((each) => each.slice(0, LONGEST_SENTENCE)) : [])]),
  ];
}
