/** In prose, case says nothing. In flags, paths and identifiers it does: `ls -R` is not `ls -r`. */

const WORD = /[^\s`"'“”„‘’«»*()[\]{},;]*[\p{L}\p{N}]/gu;
const CODE = /^[-+./~]+\p{L}|[$%\\]\p{L}|[\p{L}\p{N}][_/=@.:#][\p{L}\p{N}]|^\p{Ll}+\p{Lu}|\p{L}\p{N}+\p{L}/u;
const IN_BACKTICKS = /`[^`]+`/g;

/** Whether a word that is code in either text stands in the other in another case. */
export function differInCode(one: string, other: string): boolean {
  const [words, otherWords] = [wordsIn(one), wordsIn(other)];
  const code = [...codeIn(one), ...codeIn(other)];
  return [...new Set(code.map((word) => word.toLowerCase()))].some((folded) => {
    const [spelt, otherSpelt] = [words, otherWords].map((all) =>
      all.filter((word) => word.toLowerCase() === folded),
    );
    return spelt.some((word, at) => at < otherSpelt.length && word !== otherSpelt[at]);
  });
}

/** The words whose case counts. */
function codeIn(text: string): string[] {
  const quoted = (text.match(IN_BACKTICKS) ?? []).flatMap(wordsIn);
  return wordsIn(text).filter((word) => CODE.test(word) || quoted.includes(word));
}

function wordsIn(text: string): string[] {
  return text.replace(/[\p{Pd}−]/gu, "-").match(WORD) ?? [];
}
