/** The notes that get a closer look: the closest in meaning, and the best by words. */
import type { Entry } from "../../log/state/entry.ts";
import type { Matches } from "../query/matches.ts";
import { LOOKED_AT } from "../rank/best.ts";
import { contrastAmong } from "./contrast.ts";
import type { Sense } from "./sense.ts";
import { unit } from "./vectors.ts";

/** What a rare word is worth against a cosine, in choosing the pool. */
const WORD = 0.2;
/** How much the leaders together count beside the query. */
const PULL = 0.3;

export interface Candidate {
  entry: Entry;
  /** Its score by words, where 1 is a word that no other note holds. */
  words: number;
  /** See `Vectors.nearness`. 0 for a note that has no vector yet. */
  nearness: number;
  /** Its cosine in contrast to the others. */
  meaning: number;
}

/**
 * `standsFor` gives the notes to show for a version that is close: itself, those that replaced it, or none.
 * With `leadersOf`, the query is drawn towards its best answers, as further answers resemble those more than a question.
 */
export function poolOf(
  { vector, vectors }: Sense,
  matches: Matches,
  byWords: { entry: Entry; score: number }[],
  standsFor: (seq: number) => readonly number[],
  leadersOf?: (pool: Candidate[]) => Entry[],
): Candidate[] {
  const found = new Map<number, { seq: number; cosine?: number; words: number }>();
  for (const { entry, score } of byWords.slice(0, LOOKED_AT)) {
    const { seq } = entry;
    found.set(seq, { seq, cosine: vectors.cosine(vector, seq), words: score / matches.greatestRarity });
  }
  for (const near of vectors.closest(vector, LOOKED_AT, (seq) => standsFor(seq).length > 0)) {
    for (const shown of standsFor(near.seq)) {
      const known = found.get(shown);
      const words =
        known?.words ?? (matches.masks[shown] === 0 ? 0 : matches.scores[shown] / matches.greatestRarity);
      if ((known?.cosine ?? -1) < near.cosine) found.set(shown, { ...near, words });
    }
  }
  const worth = ({ cosine = 1, words }: { cosine?: number; words: number }): number => cosine + WORD * words;
  const pool = [...found].sort(([, a], [, b]) => worth(b) - worth(a)).slice(0, LOOKED_AT);
  const embedded = pool.map(([, one]) => one).filter(({ cosine }) => cosine !== undefined);
  const contrasted = contrastAmong(embedded.map(({ seq }) => vectors.of(seq) as Float32Array));
  const seenFrom = (asked: Float32Array): Candidate[] => {
    const meanings = contrasted(asked);
    // A note that has no vector yet is taken to be as close as its words are good.
    const perWord = Math.max(0, ...meanings) / Math.max(...pool.map(([, { words }]) => words));
    return pool.map(([shown, one]) => ({
      entry: matches.entry(shown),
      words: one.words,
      nearness: one.cosine === undefined ? 0 : vectors.nearness(one.cosine),
      meaning: one.cosine === undefined ? perWord * one.words : meanings[embedded.indexOf(one)],
    }));
  };
  const candidates = seenFrom(vector);
  const firsts =
    leadersOf?.(candidates).flatMap(({ seq }) => vectors.of(found.get(seq)?.seq ?? seq) ?? []) ?? [];
  if (firsts.length === 0) return candidates;
  const pull = PULL / firsts.length;
  return seenFrom(
    unit(vector.map((value, i) => firsts.reduce((sum, first) => sum + pull * first[i], value))),
  );
}
