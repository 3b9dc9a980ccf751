/** How much each note matters for a task. The task is plain text, of any length. docs/reference/hooks.md has the figures. */
import { tellingAmong } from "../language/function-words.ts";
import { isGeneralWord } from "../language/general-words.ts";
import { termOf } from "../language/terms.ts";
import { isImport } from "../log/format/attributes.ts";
import type { Entry } from "../log/state/entry.ts";
import type { HostedView } from "./host.ts";
import { indexOf } from "./index/text-index.ts";
import { filedWordsOf } from "./index/vocabulary.ts";
import type { Sense } from "./meaning/sense.ts";
import { type Bounds, Matches } from "./query/matches.ts";
import { bestCurrent, LOOKED_AT, type Scored } from "./rank/best.ts";

/** A word of `when` against one of the text. */
const IN_WHEN = 1.5;
/** A task of one word needs a note that holds it, and hardly another may. */
const LONE_WORD = 0.75;
/** The rarest terms are read first, until there are this many of them, or of their notes. */
const [MOST_TERMS, MOST_HOLDERS] = [150, 40_000];
/** Words alone, where 1 is a word that no other note holds: what a note needs, and what is left of one that counts less. */
const [ENOUGH_WORDS, LESS_SHARE] = [1.15, 0.75];
/** With the model, against a cosine: what a note needs, a rare word's worth, and what is taken off such a note. */
const [NEAR_ENOUGH, WORD, LESS] = [0.28, 0.14, 0.12];
/** Without a `when`, a note is worded further from its tasks, and so needs that much less. */
const WITHOUT_WHEN = 0.02;
/** A longer task shares more words by chance, so their worth is divided by its length to this power. */
const [CHANCE_ALONE, CHANCE_WITH_MODEL, LONGEST] = [0.15, 0.3, 200];

/** `score` orders the notes. */
export interface Mattering extends Scored {
  /** From 1 on it is worth interrupting for. */
  need: number;
  sharesWord: boolean;
}

/** The current notes that come into question, in no order. */
export async function mattering(
  view: HostedView,
  task: string,
  bounds: Bounds,
  sense?: Sense,
): Promise<Mattering[]> {
  const words = filedWordsOf(task);
  const isTelling = tellingAmong(words);
  const terms = new Set(words.filter((word) => isTelling(word) && !isGeneralWord(word)).map(termOf));
  if (terms.size === 0) return [];
  const [index, weigh] = await Promise.all([indexOf(view.state), sense && import("./meaning/contrast.ts")]);
  const matches = new Matches(view, index, bounds, "tips");
  const byWords = sharing(matches, terms);
  // A pasted log is mostly numbers and ids.
  const length = Math.min(LONGEST, Math.max(2, [...terms].filter((term) => !/\d/.test(term)).length));
  const wordsOf = (seq: number): number =>
    matches.masks[seq] ? matches.scores[seq] / matches.greatestRarity : 0;
  const alone = (entry: Entry): Mattering => {
    const need =
      (wordsOf(entry.seq) * (countsLess(entry) ? LESS_SHARE : 1)) / length ** CHANCE_ALONE / ENOUGH_WORDS;
    return { entry, need, score: need * NEAR_ENOUGH, sharesWord: true };
  };
  if (!sense || !weigh) return byWords.map(alone);

  const { vectors, parts } = sense;
  const standsFor = (seq: number): number[] => matches.creditedFor(seq).filter(matches.isCurrent, matches);
  const near = parts.flatMap((part) =>
    vectors.closest(part, LOOKED_AT, (seq) => standsFor(seq).includes(seq)),
  );
  const pool = [...new Set([...byWords, ...near.map(({ seq }) => matches.entry(seq))])];
  const embedded = pool
    .flatMap((entry) => {
      const cosines = parts.flatMap((part) => vectors.cosine(part, entry.seq) ?? []);
      const rest =
        (WORD * wordsOf(entry.seq)) / length ** CHANCE_WITH_MODEL - LESS * Number(countsLess(entry));
      return cosines.length > 0 ? { entry, nearness: vectors.nearness(Math.max(...cosines)), rest } : [];
    })
    .sort((a, b) => b.nearness + b.rest - a.nearness - a.rest)
    .slice(0, LOOKED_AT);
  const contrasted = weigh.contrastAmong(embedded.map(({ entry }) => vectors.of(entry.seq) as Float32Array))(
    sense.vector,
  );
  return [
    ...byWords.filter(({ seq }) => vectors.cosine(sense.vector, seq) === undefined).map(alone),
    ...embedded.map(({ entry, nearness, rest }, at) => {
      const sharesWord = wordsOf(entry.seq) > 0;
      const allowance = entry.attributes.when || countsLess(entry) ? 0 : WITHOUT_WHEN;
      // The model reads too much into one word, such as "continue".
      const need =
        terms.size > 1 || wordsOf(entry.seq) >= LONE_WORD ? (nearness + rest + allowance) / NEAR_ENOUGH : 0;
      return { entry, need, score: (nearness + contrasted[at]) / 2 + rest, sharesWord };
    }),
  ];
}

/** The best of the current notes by words. `matches` then has the score of every other too. */
function sharing(matches: Matches, terms: Set<string>): Entry[] {
  const { index, columns } = matches;
  const counted = [...terms].map((term) => ({ term, count: index.holders(term) }));
  let holders = 0;
  // A word that no text holds may still be in a `when`, unless it is one of a log's many numbers.
  const rarity = ({ term, count }: (typeof counted)[number]): number =>
    count || (/\d/.test(term) ? MOST_HOLDERS : MOST_HOLDERS / MOST_TERMS);
  for (const { term, count } of counted.sort((a, b) => rarity(a) - rarity(b)).slice(0, MOST_TERMS)) {
    if (holders > 0 && holders + count > MOST_HOLDERS) break;
    holders += count;
    matches.meet({ weight: IN_WHEN, notes: columns.labelledWith(term) });
    matches.close(matches.meet({ weight: 1, terms: [index.vocabulary.numberOf(term) ?? -1] }));
  }
  return bestCurrent(matches, LOOKED_AT).map(({ entry }) => entry);
}

/** An event is history, and a rule that no file brought has mostly come with the start. */
function countsLess({ attributes: { shelf, kind, via } }: Entry): boolean {
  if (shelf === "rule") return !isImport(via);
  return shelf === "journal" && kind !== "decision" && kind !== "correction";
}
