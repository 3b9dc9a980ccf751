/** Where words start and end, and how they compare, in any script. */

/** Scripts that put no spaces between words, and Korean, whose particles cling to them. */
const UNSPACED_LETTERS =
  "\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}\\p{sc=Hangul}\\p{sc=Thai}\\p{sc=Lao}\\p{sc=Khmer}\\p{sc=Myanmar}\\u30fc\\uff70\\uff9e\\uff9f";
const unspaced = onDemand(`^[${UNSPACED_LETTERS}]`, "u");
/** A letter or digit of a script with spaces, as the source of a pattern. */
const SPACED_LETTER = `[^\\P{L}${UNSPACED_LETTERS}]|[^\\P{N}${UNSPACED_LETTERS}]`;
const anyWord = onDemand(
  [
    "[A-Za-z](?:\\+\\+|#)(?![A-Za-z+#])",
    `(?:${SPACED_LETTER})(?:${SPACED_LETTER}|[\\p{M}\\u00ad])*`,
    `[${UNSPACED_LETTERS}][${UNSPACED_LETTERS}\\p{M}]*`,
    "\\p{RI}\\p{RI}|\\p{Extended_Pictographic}",
  ].join("|"),
  "gu",
);
const ASCII_WORD = /[A-Za-z](?:\+\+|#)(?![A-Za-z+#])|[A-Za-z0-9]+/g;
const BEYOND_ASCII = /[\u0080-\uffff]/;

/** Accents, Hebrew and Arabic vowel points, soft hyphens. The marks of Indic scripts and kana are letters' parts. */
const accents = onDemand(
  String.raw`[\p{M}\u00ad\u0640](?<=[\u00ad-\u06ed]|[\u1ab0-\u1dff]|[\u20d0-\u20ff]|[\ufe00-\ufe2f])`,
  "gu",
);
const otherDigits = onDemand("(?![0-9])\\p{Nd}", "gu");
/** Letters that Unicode does not take apart, but that people type plainly, or that keyboards and places in a word vary. */
const PLAIN_LETTERS: Record<string, string> = {
  ß: "ss",
  æ: "ae",
  œ: "oe",
  ø: "o",
  ł: "l",
  đ: "d",
  ð: "d",
  þ: "th",
  ħ: "h",
  ı: "i",
  ς: "σ",
  ی: "ي",
  ى: "ي",
  ک: "ك",
  ة: "ه",
  ە: "ه",
  ך: "כ",
  ם: "מ",
  ן: "נ",
  ף: "פ",
  ץ: "צ",
};
const VARIANT = new RegExp(`[${Object.keys(PLAIN_LETTERS).join("")}]`, "g");
const hump = onDemand(
  String.raw`(?<=\p{Ll})(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll}{2})|(?<=\p{L}{2})(?=\d)|(?<=\d)(?=\p{L}{2})|(?<=^[vV])(?=\d)`,
  "u",
);
const ASCII_HUMP =
  /(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})|(?<=[A-Za-z]{2})(?=\d)|(?<=\d)(?=[A-Za-z]{2})|(?<=^[vV])(?=\d)/;

export interface Word {
  /** As the text spells it. */
  spelling: string;
  start: number;
}

/** A run of Chinese, Japanese, Korean or Thai counts as one word here. */
export function findWords(text: string): Word[] {
  const pattern = wordPattern(text);
  const words: Word[] = [];
  for (let match = pattern.exec(text); match; match = pattern.exec(text))
    words.push({ spelling: match[0], start: match.index });
  return words;
}

/** `findWords`, folded and without the places. */
export function foldedWords(text: string): string[] {
  if (!BEYOND_ASCII.test(text)) return text.toLowerCase().match(ASCII_WORD) ?? [];
  return (text.match(anyWord()) ?? []).map(fold);
}

/** Without case, accents, and differences of width and of numerals. */
export function fold(text: string): string {
  if (!BEYOND_ASCII.test(text)) return text.toLowerCase();
  return text
    .normalize("NFKD")
    .toLowerCase()
    .replace(accents(), "")
    .replace(VARIANT, (letter) => PLAIN_LETTERS[letter])
    .replace(otherDigits(), plainDigit)
    .normalize("NFC");
}

export function isUnspaced(word: string): boolean {
  return word.charCodeAt(0) >= 0xe00 && unspaced().test(word);
}

/** The overlapping pairs of a run's characters; a run of one is its own pair. */
export function bigramsOf(run: string): string[] {
  const letters = [...run];
  return letters.length < 2 ? letters : letters.slice(1).map((letter, i) => letters[i] + letter);
}

/** The parts of an identifier such as `getUserById`, `utf8` or `v18`; none for a plain word. */
export function partsOf(spelling: string): string[] {
  if (/^[A-Z]?[a-z]*$/.test(spelling)) return [];
  const parts = spelling.split(BEYOND_ASCII.test(spelling) ? hump() : ASCII_HUMP);
  return parts.length > 1 ? parts : [];
}

/** Unicode keeps each script's digits in a row, from zero. */
function plainDigit(digit: string): string {
  const code = digit.codePointAt(0) as number;
  let zero = code;
  while (String.fromCodePoint(zero - 1).search(otherDigits()) === 0) zero--;
  return String((code - zero) % 10);
}

function wordPattern(text: string): RegExp {
  return BEYOND_ASCII.test(text) ? anyWord() : ASCII_WORD;
}

/** A pattern with Unicode's classes takes milliseconds to build, which a short command on ASCII text is spared. */
function onDemand(source: string, flags: string): () => RegExp {
  let pattern: RegExp | undefined;
  return () => (pattern ??= new RegExp(source, flags));
}
