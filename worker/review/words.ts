/** Reads a text as a row of words, each with its role in the sentence. */
import { termOf } from "../language/terms.ts";
import { findWords, fold, isUnspaced } from "../language/words.ts";
import { LEXICON, type Sense } from "./lexicon.ts";

export interface Token extends Sense {
  /** Equal for words that mean the same. */
  key: string;
  /** Folded, as it was written. */
  plain: string;
  spelling: string;
}

interface Piece {
  spelling: string;
  plain: string;
}

const LONGEST_PHRASE = 4;
const KATAKANA_OR_LETTER = /[\p{sc=Katakana}ー]+|./gu;
/** Korean marks what a sentence is about with an ending. */
const KOREAN_TOPIC = /(?<=\p{sc=Hangul})[은는](?=\s)/gu;
const JOINER = /^[._/@\\]+$/;
/** Signs that change what a number means. */
const UNITS: Record<string, string> = { $: "dollar", "€": "euro", "£": "pound", "¥": "yen", "%": "percent" };
const BOUNDS: Record<string, string> = {
  ">=": "at least",
  "≥": "at least",
  "<=": "at most",
  "≤": "at most",
  ">": "above",
  "<": "below",
};
/** The person as a subject, and words that a note may leave out anywhere. */
const IMPLIED = /^(?:the )?(?:user|i|we) (?=.)|(?<![^ ])(?:the|an?|is|are|am|please|always) (?=.)/g;

function piecesOf(text: string): Piece[] {
  const spelt = text
    .normalize("NFKC")
    .replace(/\b(?:can['’]t)/gi, "cannot")
    .replace(/\bwon['’]t|n['’]t\b/gi, " not")
    .replace(/\b(let)['’]s\b/gi, "$1 us")
    .replace(/['’](?:m|re)\b/gi, " is")
    .replace(/['’](?:s|ve|ll|d)\b/gi, "")
    .replace(/(?<=\d),(?=\d{3}\b)/g, "")
    .replace(/(?<=\d) ?([ap])\.?m\b/gi, (_, half) => (/p/i.test(half) ? " pm" : ""))
    .replace(/\b(\d+)(?:st|nd|rd|th)\b/gi, "$1")
    .replace(/(?<![-=])(?:[<>]=?|[≤≥])(?= ?[$€£¥]?\d)/g, (sign) => ` ${BOUNDS[sign]} `)
    .replace(
      /([$€£¥]) ?(\d+(?:[.,]\d+)?[km]?)|(\d) ?([$€£¥%])/gi,
      (_, before, sum, digit, after) => `${sum ?? digit} ${UNITS[before ?? after]} `,
    )
    .replace(/\b(\d+)(?=[a-z]{1,4}\b)/gi, "$1 ")
    .replace(/(?:^|(?<=\s))[-−](?=\d)/g, "0_")
    .replace(KOREAN_TOPIC, ": ");
  const spellings: string[] = [];
  let end = 0;
  for (const { spelling, start } of findWords(spelt)) {
    const gap = spelt.slice(end, start);
    const last = spellings.at(-1);
    end = start + spelling.length;
    const joins = JOINER.test(gap) || (/^[:,-]$/.test(gap) && /\d$/.test(last ?? "") && /^\d/.test(spelling));
    if (last && joins && !isUnspaced(last) && !isUnspaced(spelling)) {
      spellings[spellings.length - 1] += gap + spelling;
      continue;
    }
    if (last && /[:=→]|\s[—–]\s/.test(gap)) spellings.push(":");
    else if (last && /[,;.!?()。、]|\s-\s/.test(gap)) spellings.push(",");
    spellings.push(...(isUnspaced(spelling) ? (spelling.match(KATAKANA_OR_LETTER) ?? []) : [spelling]));
  }
  return spellings.map((spelling) => ({ spelling, plain: fold(spelling) }));
}

const exact = new Map<string, Sense>([
  [":", { role: "link" }],
  [",", { role: "pause" }],
]);
const inflected = new Map<string, Sense>();
for (const { phrase, inflects, sense } of LEXICON) {
  const words = piecesOf(phrase).map(({ plain }) => plain);
  exact.set(words.join(" "), sense);
  if (inflects) inflected.set(words.map(termOf).join(" "), sense);
}

/** A text's letters and digits in their order, less the words that go without saying. */
export function lettersOf(text: string): string {
  return piecesOf(text)
    .flatMap(({ plain }) => (plain === ":" || plain === "," ? [] : plain))
    .join(" ")
    .replace(IMPLIED, "")
    .replace(/(?<!\d) | (?!\d)/g, "");
}

export function tokensOf(text: string): Token[] {
  const pieces = piecesOf(text);
  const plains = pieces.map(({ plain }) => plain);
  const stems = plains.map(termOf);
  const hasLowerCase = pieces.some(({ spelling }) => /^\p{Ll}/u.test(spelling));
  const opensClause = (at: number): boolean => at === 0 || plains[at - 1] === ",";
  const tokens: Token[] = [];
  for (let at = 0; at < pieces.length; ) {
    const { spelling } = pieces[at];
    const capital = /^\p{Lu}/u.test(spelling) && !opensClause(at);
    let length = Math.min(LONGEST_PHRASE, pieces.length - at) + 1;
    let sense: Sense | undefined;
    while (!sense && --length > 0) {
      sense = exact.get(plains.slice(at, at + length).join(" "));
      sense ??= inflected.get(stems.slice(at, at + length).join(" "));
    }
    // "New York" and "Plan A" are names, whatever their words mean elsewhere.
    const isName = capital && hasLowerCase && plains[at - 1] !== ":" && /^\p{Lu}\p{Ll}*$/u.test(spelling);
    const isBareUnit =
      sense?.type === "number" && !/^\d/.test(`${sense.key}`) && tokens.at(-1)?.type !== "number";
    if (isName && (isBareUnit || (sense?.role !== "self" && sense?.role !== "term"))) sense = undefined;
    if (hasLowerCase && isAcronym(pieces, at) && sense?.role !== "term" && sense?.role !== "not")
      sense = undefined;
    // "Before migrating" names an occasion, and tells of no change.
    const isOccasion = /^(?:before|after|when|while)$/.test(plains[at - 1]) && plains[at].endsWith("ing");
    if (isOccasion && sense?.role !== "one" && sense?.role !== "many" && sense?.role !== "term")
      sense = undefined;
    // An article never ends a sentence.
    if (plains[at] === "a" && at === pieces.length - 1) sense = undefined;
    // After "the" or "our", a verb's spelling is a noun's.
    const isNoun = tokens.findLast(({ type }) => type !== "time")?.role === "definite";
    if (isNoun && length === 1 && (sense?.role === "one" || sense?.role === "many"))
      sense = { ...sense, role: "term" };
    const plain = plains.slice(at, at + (sense ? length : 1)).join(" ");
    const hour = plain === "pm" && tokens.at(-1);
    if (hour && hour.type === "number")
      hour.key = hour.key.replace(/^\d+/, (n) => String((Number(n) % 12) + 12));
    else if (sense) tokens.push({ ...sense, plain, spelling, key: sense.key ?? plain });
    else
      tokens.push({
        role: "term",
        plain,
        spelling,
        key: keyOf(plain),
        type: typeOf(spelling, capital, plains, at),
      });
    at += sense ? length : 1;
  }
  return tokens;
}

/** One for "09:00" and "9", and for a word's British and American spellings. */
function keyOf(plain: string): string {
  if (/^\d\d?:\d\d$/.test(plain)) return plain.replace(/^0(?=\d)|:00$/g, "");
  return termOf(
    plain
      .replace(/(?<=[a-z]{3})our(?=s?$|ed|ing|it|ab|ful)/, "or")
      .replace(/(?<=[a-z]{3})([iy])s(?=e[sdr]?$|ing$|ations?$)/, "$1z")
      .replace(/(?<=[a-z]{2})tre(?=s?$)/, "ter")
      .replace(/(?<=[a-z]{3})ence(?=[sd]?$)/, "ense"),
  );
}

/** "IT" and "US", unless they stand among other capitals and are only shouted. */
function isAcronym(pieces: Piece[], at: number): boolean {
  const [before, own, after] = [at - 1, at, at + 1].map((i) =>
    /^[A-Z]{2,3}$/.test(pieces[i]?.spelling ?? ""),
  );
  return own && !before && !after && !/^(?:am|now|new)$/.test(pieces[at].plain);
}

function typeOf(spelling: string, capital: boolean, plains: string[], at: number): string | undefined {
  if (/^\d/.test(spelling)) return "number";
  if (spelling === "May") return "time";
  const amidUnspaced =
    !isUnspaced(spelling) && [plains[at - 1], plains[at + 1]].some((n) => n && isUnspaced(n));
  return capital || amidUnspaced || /.[\p{Lu}\d._/@+#]/u.test(spelling) ? "name" : undefined;
}
