/** Grammar that clings to a word in scripts where no stemmer takes it off. All words here are folded. */

/** "And", a preposition and the article, in that order. */
const ARABIC = combined(["", "و", "ف"], ["", "ب", "ل", "ك", "ال", "بال", "كال", "لل"]);
const HEBREW = combined(["", "ו", "ש", "וש", "כש"], ["", "ב", "כ", "ל", "מ", "ה", "מה"]);
const KOREAN_PARTICLE =
  /(?:에서|에게|한테|부터|까지|으로|처럼|보다|이랑|[은는이가을를의에도만와과로랑])[은는도만]?$/;
const SHORTEST_STEM = 3;

/** An Arabic or Hebrew word with every prefix that it can take, and with none. Empty for other scripts. */
export function prefixedForms(word: string): string[] {
  const prefixes = /^[\u0620-\u06d3]/.test(word) ? ARABIC : /^[א-ת]/.test(word) ? HEBREW : [];
  const stems = prefixes
    .filter(
      (prefix) => word.startsWith(prefix) && (prefix === "" || word.length - prefix.length >= SHORTEST_STEM),
    )
    .map((prefix) => word.slice(prefix.length));
  return combined(prefixes, stems);
}

/**
 * What a Korean word may be without its ending. `likely` has lost a particle and keeps two syllables. `possible`
 * are its other starts, longest first. Both are empty for other scripts.
 */
export function koreanStems(word: string): { likely: string[]; possible: string[] } {
  if (!/^[가-힣]+$/.test(word)) return { likely: [], possible: [] };
  const bare = word.replace(KOREAN_PARTICLE, "");
  const starts = [1, 2, 3, 4].map((cut) => word.slice(0, -cut)).filter(({ length }) => length >= 2);
  return {
    likely: bare !== word && bare.length >= 2 ? [bare] : [],
    possible: bare !== word && bare.length === 1 ? [...starts, bare] : starts,
  };
}

function combined(firsts: string[], seconds: string[]): string[] {
  return firsts.flatMap((first) => seconds.map((second) => first + second));
}
