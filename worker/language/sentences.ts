/** Sentences by rules of our own: `Intl.Segmenter` differs between browsers, and derived ids depend on the split. */

const END = /[.!?…؟।۔]+["'”’»)\]*_]*\s+|[。！？]+[」』”’）]*\s*|\s*[\n\u2028\u2029]\s*/gu;
const ABBREVIATION =
  /(?:^|[\s(])(?:\p{L}|(?:\p{L}\.)+\p{L}|mrs?|ms|dr|prof|st|jr|sr|vs|etc|cf|ca|approx|fig|inc|ltd|bzw|nr)$/iu;
const LIST_NUMBER = /^\s*\d+$/;
const LONGEST_ABBREVIATION = 12;
/** Where an overlong sentence may be parted, best first. */
const PAUSES = [/[;:]\s+|[；：]/g, /,\s+|[，、]/g, /\s+/g];

/** Each sentence with the space after it, so that together they are the text. */
export function spacedSentencesOf(text: string): string[] {
  const sentences: string[] = [];
  let start = 0;
  for (const { 0: mark, index } of text.matchAll(END)) {
    const end = index + mark.length;
    if (text.slice(start, index).trim() === "" || goesOn(text, start, index, mark)) continue;
    sentences.push(text.slice(start, end));
    start = end;
  }
  return start < text.length ? [...sentences, text.slice(start)] : sentences;
}

export function sentencesOf(text: string): string[] {
  return trimmed(spacedSentencesOf(text));
}

/**
 * Parts of at most `max` UTF-16 units that hold the whole text. A sentence is parted only if it is itself
 * too long: at a pause, else at a space, else between two characters.
 */
export function splitAtSentences(text: string, max: number): string[] {
  const parts = [""];
  for (const piece of spacedSentencesOf(text.trim()).flatMap((sentence) => piecesOf(sentence, max))) {
    if (parts[parts.length - 1].length + piece.trimEnd().length > max) parts.push(piece);
    else parts[parts.length - 1] += piece;
  }
  return trimmed(parts);
}

function goesOn(text: string, start: number, index: number, mark: string): boolean {
  if (/[\n\u2028\u2029。！？]/.test(mark)) return false;
  if (/^\p{Ll}/u.test(text.slice(index + mark.length, index + mark.length + 2))) return true;
  if (mark.trimEnd() !== ".") return false;
  const before = text.slice(Math.max(start, index - LONGEST_ABBREVIATION), index);
  return ABBREVIATION.test(before) || (index - start < LONGEST_ABBREVIATION && LIST_NUMBER.test(before));
}

function piecesOf(sentence: string, max: number): string[] {
  const pieces: string[] = [];
  let rest = sentence;
  while (rest.trimEnd().length > max) {
    const length = lastPause(rest.slice(0, max)) ?? lastCharacter(rest, max);
    pieces.push(rest.slice(0, length));
    rest = rest.slice(length);
  }
  return [...pieces, rest];
}

function lastPause(head: string): number | undefined {
  for (const pause of PAUSES) {
    const last = [...head.matchAll(pause)].at(-1);
    if (last && last.index >= head.length / 2) return last.index + last[0].length;
  }
  return undefined;
}

/** Keeps surrogate pairs whole, and accents and joined emoji with their base. */
function lastCharacter(text: string, max: number): number {
  const parts = (at: number): boolean =>
    /^(?:[\udc00-\udfff]|\p{M}|\u200d)/u.test(text.slice(at, at + 2)) || text[at - 1] === "\u200d";
  for (let at = max; at > 0; at--) if (!parts(at)) return at;
  return max;
}

function trimmed(parts: string[]): string[] {
  return parts.map((part) => part.trim()).filter((part) => part !== "");
}
