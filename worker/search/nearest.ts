/** Which notes might a new text outdate? Nearness only ever puts that question: it never answers it. */
import { tellingAmong } from "../language/function-words.ts";
import { isGeneralWord } from "../language/general-words.ts";
import { indexWords, termOf, termsOf } from "../language/terms.ts";
import { compareText, MAX_TEXT } from "../log/format/records.ts";
import type { Entry } from "../log/state/entry.ts";
import type { HostedView } from "./host.ts";
import { indexOf } from "./index/text-index.ts";
import { hasModel } from "./meaning/chosen-model.ts";
import type { Patience } from "./meaning/sense.ts";
import { type Bounds, Matches, MOST_CLAUSES } from "./query/matches.ts";
import { bestCurrent, LOOKED_AT, type Scored } from "./rank/best.ts";

/** By words alone, a note must share words that are worth this much, where 1 is a word that only it holds. */
const ENOUGH_WORDS = 0.5;
/** A note of nearly the same wording holds some of the rarest words, and the common ones are slow to read. */
const RAREST_OF_WORDING = 6;
/** Among fewer notes every word is rare and some note is nearest, so a note must share this much of the shorter text. */
const [FEW_NOTES, SHARE_AMONG_FEW] = [30, 0.3];

interface Asking extends Bounds, Patience {
  limit?: number;
  /** For a caller that compares the wordings itself: any shared word counts, and no model is asked. */
  byWording?: boolean;
  /** For an agent, which holds all of a small notebook anyway. */
  sparing?: boolean;
}

/** The current notes that a text seems to be about, nearest first; none if it is on a new subject. */
export async function nearest(
  view: HostedView,
  typed: string,
  { limit = 3, typing, byWording, sparing, ...reach }: Asking,
): Promise<Entry[]> {
  const text = typed.slice(0, MAX_TEXT).normalize("NFC").trim();
  const words = indexWords(text);
  if (words.length === 0) return [];
  const index = await indexOf(view.state);
  const isMeant = !byWording && (await hasModel(view));
  const join = isMeant && (await (await import("./rank/outdated.ts")).joinerForNote(view, text, { typing }));

  const isTelling = tellingAmong(words);
  const terms = words.filter((word) => isTelling(word) && (byWording || !isGeneralWord(word))).map(termOf);
  const matches = new Matches(view, index, reach, "version");
  if (byWording) return sharingMost(matches, terms, RAREST_OF_WORDING, limit).map(({ entry }) => entry);
  const { listed, projectKeys } = matches.columns;
  const isStrict = sparing === true && (listed[projectKeys.indexOf(reach.project ?? null)] ?? 0) < FEW_NOTES;
  const sharesMuch = ({ text: other }: Entry): boolean => {
    const [own, its] = [new Set(terms), new Set(termsOf(other))];
    return [...own].filter((term) => its.has(term)).length >= SHARE_AMONG_FEW * Math.min(own.size, its.size);
  };
  const byWords = sharingMost(matches, terms, MOST_CLAUSES, Math.max(limit, LOOKED_AT)).filter(
    ({ entry, score }) => (isStrict ? sharesMuch(entry) : score >= ENOUGH_WORDS * matches.greatestRarity),
  );
  return (join ? join(byWords, matches, isStrict) : byWords).slice(0, limit).map(({ entry }) => entry);
}

/** The current notes that share the most, and the rarest, of the terms; best first. */
function sharingMost(matches: Matches, terms: string[], mostTerms: number, limit: number): Scored[] {
  const { index } = matches;
  const known = [...new Set(terms)]
    .sort(compareText)
    .flatMap((term) => index.vocabulary.numberOf(term) ?? []);
  for (const term of known.sort((a, b) => index.count(a) - index.count(b)).slice(0, mostTerms))
    matches.close(matches.meet({ weight: 1, terms: [term] }));
  // Of notes that share the same terms, the one that says least else is most alike.
  return bestCurrent(matches, limit, 150);
}
