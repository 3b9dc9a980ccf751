/**
 * Cuts pasted text where a reply's lines can end: at line breaks and at `;;`. Chats dress those lines
 * in bullets, quotes and emphasis. Every pattern here looks a bounded way ahead, so time stays linear.
 */

import { withoutThoughts } from "../import/thoughts.ts";

export const KEYWORDS = "RULE|FACT|NOTE|NEXT|REPLACE|DROP|SAME|WHEN|SUMMARY|SEARCH|ZOOM";
/** The four bases, each with what agents write in its place. Of the other ways of knowing, none says who knew. */
export const BASIS_WORDS = {
  stated: "stated|user[- ]stated|explicit",
  observed: "observed|seen|verified|checked",
  inferred: "inferred|assumed|guessed|deduced|implied|implicit",
  suggested: "suggested|proposed|recommended",
};
export const BASIS = `${Object.values(BASIS_WORDS).join("|")}|confirmed|reported|mentioned|noted|learned|known|established`;
/** For a character class: emphasis and quotation marks. */
export const MARKS = "*_`~\"'“”„‘’«»";
/** For a character class: bullets, arrows, a terminal's bars and frames, emoji, and marks of direction. */
const ORNAMENTS =
  "•‣⁃·+–—\\u2190-\\u2bff\\ud83c-\\ud83e\\udc00-\\udfff\\ufe0f\\u200e\\u200f\\u202a-\\u202e\\u2066-\\u2069";
export const TAG = "</?(?:br ?/?|p|li|ul|ol|div|pre|code|b|strong)>";
/** What may stand before a keyword. */
export const LEAD = `(?:[\\s>#|${ORNAMENTS}\\\\${MARKS}-]|\\d{1,3}[.)\\t]|\\[[ xX]\\]|&gt;|${TAG}){0,40}`;

export interface Piece {
  /** Counted from 1. */
  line: number;
  text: string;
  startsLine: boolean;
  /** The marks right after its `;;`. Undefined if it has no `;;`. */
  closer?: string;
}

const TERMINATOR = new RegExp(`[;；]{2}(?![;；])([${MARKS}]{0,6})`, "g");
/** Chats that search put their sources after a line: [1], [cite: 3], 【4†source】. */
const CITATIONS = /(?<=[;；]{2})(?: ?(?:\[(?:\^|cite: ?)?\d[\d, ]{0,20}\]|【[^】]{1,40}】)){1,8}/g;
/** A terminal's, in output that was piped or saved. */
const COLOURS = /(?!\s)\p{Cc}\[[\d;]{0,40}m/gu;
/** The right edge of a terminal's frame. */
const FRAME = /[│┃║]$/;
const NEXT_LINE = new RegExp(
  `[.,]?${LEAD}(?:$|(?:${KEYWORDS}|END|CARRYOVER)(?![A-Za-z])|[A-Z]{3,12}(?: (?:${BASIS}))?[*_]{0,3}:|[A-Za-z]{4} (?:${BASIS}):)`,
  "y",
);
const BARE_END = new RegExp(`(?<!(?:^|\\s)\\d{1,3}(?=\\t))\\s[${MARKS}]{0,3}END \\d{1,6}(?!\\d)`, "g");
export const LINE_BREAK = /\r\n|[\n\r\v\f\u0085\u2028\u2029]/;

export function* piecesOf(pasted: string): Generator<Piece> {
  const lines = pasted
    .replace(/[\u00a0\u2007\u202f]/g, " ")
    .replace(/[\u200b\u2060\ufeff\0]/g, "")
    .replace(COLOURS, "")
    .replace(CITATIONS, "")
    .split(LINE_BREAK);
  for (const [index, text] of withoutThoughts(lines).entries())
    yield* piecesOfLine(text.trimEnd().replace(FRAME, "").trimEnd(), index + 1);
}

function* piecesOfLine(text: string, line: number): Generator<Piece> {
  let start = 0;
  for (const { index, 1: closer } of text.matchAll(TERMINATOR)) {
    NEXT_LINE.lastIndex = index + 2;
    // Any other `;;` belongs to the text, as in a shell's `case`.
    if (!NEXT_LINE.test(text)) continue;
    yield { line, text: text.slice(start, index), startsLine: start === 0, closer };
    start = index + 2;
  }
  const rest = text.slice(start);
  // Agents tend to forget the last `;;`.
  const end = [...rest.matchAll(BARE_END)].at(-1);
  if (end && (start > 0 || rest.length - end.index - end[0].length <= 4)) {
    yield { line, text: rest.slice(0, end.index), startsLine: start === 0, closer: "" };
    yield { line, text: rest.slice(end.index), startsLine: false };
  } else yield { line, text: rest, startsLine: start === 0 };
}
