import { termsOf } from "../language/terms.ts";
import { compareText } from "../log/format/records.ts";
import type { Entry } from "../log/state/entry.ts";
import type { State } from "../log/state/state.ts";
import type { View } from "../log/state/view.ts";
import { indexOf, type TextIndex } from "./index/text-index.ts";
import { Matches, MOST_CLAUSES, type Reach } from "./query/matches.ts";
import { Best, type Scored } from "./rank/best.ts";

interface Sharing extends Reach {
  limit: number;
  /** How many of the terms a note may lack, of those that any note holds. Any number by default. */
  mayLack?: number;
}

/** The current notes that share the most, and the rarest, terms with a text; best first. */
export async function sharingTerms(view: View, text: string, options: Sharing): Promise<Entry[]> {
  return matchTerms(view, await indexOf(view.state), termsOf(text), options).best.map(({ entry }) => entry);
}

export function matchTerms(
  view: View,
  index: TextIndex,
  terms: string[],
  options: Sharing,
): { matches: Matches; best: Scored[] } {
  const known = [...new Set(terms)]
    .sort(compareText)
    .flatMap((term) => index.vocabulary.numberOf(term) ?? []);
  const rarest = known.sort((a, b) => index.count(a) - index.count(b)).slice(0, MOST_CLAUSES);
  const matches = new Matches(view, index, options, "version");
  const bits = rarest.map((term) => matches.close(matches.meet({ weight: 1, terms: [term] })));
  const { mayLack } = options;
  const hasEnough = (seq: number): boolean =>
    mayLack === undefined || bits.filter((bit) => !(matches.masks[seq] & bit)).length <= mayLack;
  const best = new Best(view.state.entries, options.limit);
  const { notes, scores } = matches;
  for (let i = notes.length - 1; i >= 0; i--) {
    const seq = notes[i];
    // Of notes that share the same terms, the one that says least else is most alike.
    const score = scores[seq] / (1 + index.lengths[seq] / 150);
    if (score >= best.floor && hasEnough(seq) && matches.isCurrent(seq)) best.offer(seq, score);
  }
  return { matches, best: best.sorted() };
}

/** For a term of `termsOf`: how many notes hold it today, in any project, struck ones too. */
export async function termCounts(state: State): Promise<(term: string) => number> {
  const index = await indexOf(state);
  return (term) => {
    const number = index.vocabulary.numberOf(term);
    return number === undefined ? 0 : index.count(number);
  };
}
