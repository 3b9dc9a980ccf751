/** Which notes might a new text outdate? Nearness only ever puts that question: it never answers it. */
import { tellingAmong } from "../language/function-words.ts";
import { isGeneralWord } from "../language/general-words.ts";
import { indexWords, termOf } from "../language/terms.ts";
import { MAX_TEXT } from "../log/format/records.ts";
import type { Entry } from "../log/state/entry.ts";
import type { View } from "../log/state/view.ts";
import { hostOf } from "./host.ts";
import { indexOf } from "./index/text-index.ts";
import { chosenModel } from "./meaning/chosen-model.ts";
import type { Patience } from "./meaning/sense.ts";
import type { Reach } from "./query/matches.ts";
import { LOOKED_AT } from "./rank/best.ts";
import { matchTerms } from "./related.ts";

/** By words alone, a note must share words that are worth this much, where 1 is a word that only it holds. */
const ENOUGH_WORDS = 0.5;

/** The current notes that a text seems to be about, nearest first; none if it is on a new subject. */
export async function nearest(
  view: View,
  typed: string,
  { limit = 3, typing, ...reach }: Reach & Patience & { limit?: number },
): Promise<Entry[]> {
  const text = typed.slice(0, MAX_TEXT).normalize("NFC").trim();
  const words = indexWords(text);
  if (words.length === 0) return [];
  const index = await indexOf(view.state);
  const hasModel = await chosenModel(hostOf(view.state).platform);
  const join =
    hasModel && (await (await import("./rank/outdated.ts")).joinerForNote(view.state, text, { typing }));

  const isTelling = tellingAmong(words);
  const terms = words.filter((word) => isTelling(word) && !isGeneralWord(word)).map(termOf);
  const { matches, best } = matchTerms(view, index, terms, { ...reach, limit: Math.max(limit, LOOKED_AT) });
  const byWords = best.filter(({ score }) => score >= ENOUGH_WORDS * matches.greatestRarity);
  return (join ? join(byWords, matches) : byWords).slice(0, limit).map(({ entry }) => entry);
}
