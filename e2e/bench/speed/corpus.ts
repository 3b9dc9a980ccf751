/** Seeded notes of about 130 bytes, and queries about them. */
import tokens from "gpt-tokenizer/bpeRanks/cl100k_base";
import { STOP_WORDS } from "../../../worker/language/english.ts";
import { DAY, formatTime } from "../../../worker/language/time.ts";
import { randomId } from "../../../worker/log/format/ids.ts";
import { formatLine } from "../../../worker/log/format/spell.ts";
import { seeded, seededBytes } from "../../../worker/testing/random.ts";

export const PROJECT = "work";
export const PATTERNS = [
  "deadline",
  "\\b\\d{4}\\b",
  "(cache|index)\\w* .*error",
  "^the .*ing\\b",
  "[a-z]+ough\\w+",
];
/** Each matches from a fifth to most of the notes. */
export const COMMON_PATTERNS = ["\\bthe\\b", "ing\\b", "\\d+", "\\b(to|and|of) \\w+"];

const SPAN = 5 * 365 * DAY;
const FOREIGN = ["café", "naïve", "Zürich", "it’s", "—", "東京", "данные", "🎉"];
const COMMON = "the to and of a in is for that on with it was as at we be by from this not".split(" ");
/** A tokenizer's whole words come roughly in the order of their frequency in real text. */
const WORDS = [
  ...new Set([
    ...COMMON,
    ...tokens.flatMap((token) =>
      typeof token === "string" && /^ [a-z]{4,}$/.test(token) ? token.slice(1) : [],
    ),
  ]),
];

export interface Corpus {
  /** A log, in parts. */
  parts: string[];
  /** The query of a first result. It is not timed again. */
  opener: string;
  /** With typos and half-typed words. */
  queries: string[];
  /** The same words, as the notes spell them. */
  exactQueries: string[];
  /** Of the notes, in order. */
  ids: string[];
}

/** `seed` tells two logs' ids apart. */
export function corpusOf(size: number, seed = 1): Corpus {
  const [random, bytes] = [seeded(seed), seededBytes(seed + 1000)];
  const pick = <T>(items: readonly T[]): T => items[Math.floor(random() * items.length)];
  // Zipf's law over the words. The rare ones that keep a vocabulary growing are numbers and compounds.
  const common = (): string => WORDS[Math.floor(2 * (WORDS.length / 2 + 1) ** random()) - 2];
  const word = (): string => {
    const roll = random();
    if (roll < 0.01) return WORDS[Math.floor(900 ** random()) + 20] + WORDS[Math.floor(900 ** random()) + 20];
    if (roll < 0.02) return String(Math.floor(100_000 ** random()));
    return roll < 0.021 ? pick(FOREIGN) : common();
  };
  const sentence = (): string => {
    let text = word();
    for (const length = 60 + 130 * random(); text.length < length; )
      text += `${random() < 0.06 ? "," : ""} ${word()}`;
    return `${text[0].toUpperCase()}${text.slice(1)}.`;
  };

  const start = Date.now() - SPAN;
  const [parts, sampled, heads, ids]: string[][] = [["carryover-log version=1\n"], [], [], []];
  const counts = new Map<string, number>();
  let lines: string[] = [];
  for (let i = 0; i < size; i++) {
    const [id, text, roll] = [randomId(bytes), sentence(), random()];
    const project = random() < 0.8 ? PROJECT : pick(["home", "reading"]);
    const shelf = roll < 0.001 ? "rule" : roll < 0.03 ? "fact" : undefined;
    const n = shelf ? 0 : (counts.get(project) ?? 0);
    if (!shelf) counts.set(project, n + 1);
    const isReplacing = project === PROJECT && random() < 0.0625;
    const pairs = {
      n: String(n),
      project,
      shelf,
      kind: random() < 0.2 ? pick(["action", "error", "decision", "correction"]) : undefined,
      basis: "stated",
      replaces: isReplacing ? heads.splice(Math.floor(random() * heads.length), 1)[0] : undefined,
      origin: Math.floor(i / 10) % 2 ? `chat-${Math.floor(i / 20)}` : undefined,
    };
    if (project === PROJECT && heads.push(id) > 500) heads.shift();
    ids.push(id);
    if (i % (size / 200) < 1) sampled.push(text);
    lines.push(formatLine(formatTime(Math.floor(start + (SPAN * i) / size), 60), "note", id, pairs, text));
    if (lines.length < 2000 && i < size - 1) continue;
    parts.push(`${lines.join("\n")}\n`);
    lines = [];
  }
  parts.push(`end lines=${size}\n`);
  const asked = sampled.map((text, turn) => queriesAbout(text, turn, random));
  const [{ exact: opener }] = asked.splice(3, 1);
  return {
    parts,
    ids,
    opener,
    queries: asked.map(({ fuzzy }) => fuzzy),
    exactQueries: asked.map(({ exact }) => exact),
  };
}

export function textsOf({ parts }: Corpus): string[] {
  return parts.flatMap((part) => part.match(/(?<= \| ).*/g) ?? []);
}

/** One to three words of a note. In turn: a letter dropped, a letter wrong, the last word half typed, as is. */
function queriesAbout(text: string, turn: number, random: () => number): { exact: string; fuzzy: string } {
  const telling = (text.toLowerCase().match(/[a-z]{5,}/g) ?? []).filter((word) => !STOP_WORDS.has(word));
  const from = Math.floor(random() * Math.max(0, telling.length - 2));
  const words = telling.slice(from, from + 1 + (turn % 3));
  const last = words.pop() ?? "deadline";
  const at = 1 + Math.floor(random() * (last.length - 2));
  const [before, after] = [last.slice(0, at), last.slice(at + 1)];
  const typed = [before + after, `${before}x${after}`, last.slice(0, 4), last][turn % 4];
  return { exact: [...words, last].join(" "), fuzzy: [...words, typed].join(" ") };
}
