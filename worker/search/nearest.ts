/** Which notes might a new text outdate? Nearness only ever puts that question: it never answers it. */
import { tellingAmong } from "../language/function-words.ts";
import { isGeneralWord } from "../language/general-words.ts";
import { indexWords, termOf } from "../language/terms.ts";
import { findWords, fold } from "../language/words.ts";
import { MAX_TEXT } from "../log/format/records.ts";
import type { Entry } from "../log/state/entry.ts";
import type { View } from "../log/state/view.ts";
import { hostOf } from "./host.ts";
import { indexOf } from "./index/text-index.ts";
import { chosenModel } from "./meaning/chosen-model.ts";
import type { Patience } from "./meaning/sense.ts";
import type { Reach } from "./query/matches.ts";
import { compareScored } from "./rank/best.ts";
import { matchTerms } from "./related.ts";

const BY_WORDS = 50;
/** Without a model, a note must share words that are worth this much, where 1 is a word that only it holds. */
const ENOUGH_WORDS = 0.6;
/** If no note is this near, the text is on a new subject. Of the others, none is offered that is half as near. */
const [ON_THE_SUBJECT, LEAST_SHARE] = [0.24, 0.5];
/** Against a cosine: a rare word's worth, and what is taken off an event and for each doubling of a note's length. */
const [WORD, EVENT, LONGER] = [0.05, 0.08, 0.035];
const MOST_CLAUSES = 3;

/** The current notes that a text seems to be about, nearest first; none if it is on a new subject. */
export async function nearest(
  view: View,
  typed: string,
  { limit = 3, typing, ...reach }: Reach & Patience & { limit?: number },
): Promise<Entry[]> {
  const text = typed.slice(0, MAX_TEXT).normalize("NFC").trim();
  const words = indexWords(text);
  if (words.length === 0 || limit === 0) return [];
  const isTelling = tellingAmong(words);
  const hasModel = await chosenModel(hostOf(view.state).platform);
  const meaning = hasModel && (await import("./meaning/pool.ts"));
  const sense =
    meaning &&
    (await (await import("./meaning/sense.ts")).senseOf(view.state, wordingsOf(text, isTelling), { typing }));

  const terms = words.filter((word) => isTelling(word) && !isGeneralWord(word)).map(termOf);
  const { matches, best } = matchTerms(view, await indexOf(view.state), terms, {
    ...reach,
    limit: Math.max(limit, BY_WORDS),
  });
  const byWords = best.filter(({ score }) => score >= ENOUGH_WORDS * matches.greatestRarity);
  if (!sense) return byWords.slice(0, limit).map(({ entry }) => entry);

  const pool = meaning.poolOf(sense, matches, best, (seq) =>
    matches.creditedFor(seq).filter(matches.isCurrent, matches),
  );
  const most = Math.max(...pool.map(({ nearness, words }) => nearness + WORD * words));
  const waits = ({ entry }: { entry: Entry }): boolean => !sense.vectors.of(entry.seq);
  const offered = pool
    .filter(({ nearness, words }) => most >= ON_THE_SUBJECT && (words > 0 || nearness >= LEAST_SHARE * most))
    .map(({ entry, meaning, words }) => {
      const isEvent = entry.attributes.shelf === "journal";
      return {
        entry,
        score: meaning + WORD * words - EVENT * Number(isEvent) - LONGER * Math.log2(entry.text.length),
      };
    });
  const found = offered.length > 0 ? offered.sort(compareScored) : byWords.filter(waits);
  return found.slice(0, limit).map(({ entry }) => entry);
}

/** A change comes wrapped in asides. Its clauses and its bare keywords each get a say beside the whole. */
function wordingsOf(text: string, isTelling: (word: string) => boolean): string[] {
  const keywords = findWords(text)
    .map(({ spelling }) => spelling)
    .filter((word) => isTelling(fold(word)));
  const clauses = text.split(/[,;.!?:]+\s+|\s+(?:so|and|but)\s+/).filter(Boolean);
  return [...new Set([text, keywords.join(" ") || text, ...(clauses.length <= MOST_CLAUSES ? clauses : [])])];
}
