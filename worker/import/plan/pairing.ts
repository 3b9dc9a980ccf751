/** Pairs the lines that left a file with the new lines that are their rewordings. */
import { comparedWords, likeness } from "../likeness.ts";

export interface Line {
  text: string;
  section?: string;
  at?: string;
  project: string | null;
  isEvent: boolean;
  /** The id of the nearest line above it that both versions of the file hold. */
  after: string;
}

/** Lines that share a word with very many others are compared through their rarer words, which keeps this linear. */
const MOST_PER_WORD = 30;

/** For each new line that has one, the old line that it rewords. */
export function pairUp<Old extends Line, New extends Line>(
  old: readonly Old[],
  fresh: readonly New[],
): Map<New, Old> {
  if (old.length === 0) return new Map();
  const words = new Map<Line, Set<string>>(
    [...old, ...fresh].map((line) => [line, comparedWords(line.text)]),
  );
  const wordsIn = (line: Line): Set<string> => words.get(line) as Set<string>;
  const byKey = new Map<string, Old[]>();
  const keysOf = (line: Line): string[] => [...wordsIn(line), ` ${line.after}`];
  for (const line of old) {
    for (const key of keysOf(line)) {
      const others = byKey.get(key);
      if (others) others.push(line);
      else byKey.set(key, [line]);
    }
  }
  const candidates: { line: New; before: Old; score: number }[] = [];
  for (const line of fresh) {
    const rare = keysOf(line)
      .map((key) => byKey.get(key) ?? [])
      .filter(({ length }) => length > 0 && length <= MOST_PER_WORD);
    for (const before of new Set(
      rare
        .sort((a, b) => a.length - b.length)
        .slice(0, 8)
        .flat(),
    )) {
      const alike = likeness(wordsIn(line), wordsIn(before));
      const isInPlace = line.after === before.after && line.section === before.section;
      const [[opening], [oldOpening]] = [wordsIn(line), wordsIn(before)];
      if (alike >= leastLikeness(line, before, isInPlace, opening === oldOpening))
        candidates.push({ line, before, score: alike + (isInPlace ? 0.2 : 0) });
    }
  }
  const pairs = new Map<New, Old>();
  const taken = new Set<Old>();
  for (const { line, before } of candidates.sort((a, b) => b.score - a.score)) {
    if (pairs.has(line) || taken.has(before)) continue;
    pairs.set(line, before);
    taken.add(before);
  }
  return pairs;
}

function leastLikeness(line: Line, before: Line, isInPlace: boolean, opensAlike: boolean): number {
  if (line.project !== before.project) return Number.POSITIVE_INFINITY;
  // What happened on another day is another event, unless it plainly stands in the old line's place.
  if (line.isEvent && before.isEvent && line.at !== before.at)
    return isInPlace && line.after !== "" ? 0.6 : Number.POSITIVE_INFINITY;
  if (line.section !== before.section) return 0.75;
  return isInPlace && opensAlike ? 0.25 : 0.5;
}
