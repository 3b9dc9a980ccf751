/** How many of LoCoMo's answers one line of a context still holds. docs/reference/context.md gives the method. */

import { termsOf } from "../../worker/language/terms.ts";
import { type TokenCounter, tokenCounter } from "../../worker/language/tokens.ts";
import { testNotebook } from "../../worker/testing/notebook.ts";
import { readData } from "./data.ts";
import { printTable } from "./table.ts";

const BUDGETS = [500, 2000, 8000];
const TARGET = { tokens: 2000, share: 0.77 };
const LONGEST_LINE = 400;
const GREEDY_FRAMING = 300;

interface Observation {
  text: string;
  at: string;
  origin: string;
  evidence: string[];
}

interface Conversation {
  observations: Observation[];
  questions: { answer: string; evidence: string[] }[];
}

type Method = (tokens: number) => string[] | Promise<string[]>;

export default async function evaluate(): Promise<boolean> {
  const conversations: Conversation[] = JSON.parse(readData("locomo.json"));
  const count = await tokenCounter();
  const survivors = new Map<string, number[]>();
  let asked = 0;
  for (const conversation of conversations) {
    const answers = answersOf(conversation);
    asked += answers.length;
    for (const [name, method] of Object.entries(await methodsFor(conversation.observations, count))) {
      const sums = survivors.get(name) ?? BUDGETS.map(() => 0);
      for (const [i, tokens] of BUDGETS.entries()) sums[i] += survivorsIn(await method(tokens), answers);
      survivors.set(name, sums);
    }
  }
  const percent = (sum: number): string => `${((100 * sum) / asked).toFixed(1)}%`;
  printTable([
    [`Answers that survive, of ${asked}`, ...BUDGETS.map((tokens) => `${tokens} tokens`)],
    ...[...survivors].map(([name, sums]) => [name, ...sums.map(percent)]),
  ]);
  const reached = survivors.get("Carryover")?.[BUDGETS.indexOf(TARGET.tokens)] ?? 0;
  console.log(
    `Target at ${TARGET.tokens} tokens: ${percent(TARGET.share * asked)}. Reached: ${percent(reached)}.`,
  );
  return reached >= TARGET.share * asked;
}

async function methodsFor(notes: Observation[], count: TokenCounter): Promise<Record<string, Method>> {
  const book = testNotebook({ seed: Number(process.env.SEED ?? 1) + notes.length });
  for (const { text, at, origin } of notes) await book.note({ text, at, origin });
  const newest = (lines: string[], tokens: number): string[] => {
    let left = tokens;
    return lines.toReversed().filter((line) => {
      left -= count(`${line}\n`);
      return left >= 0;
    });
  };
  const texts = notes.map(({ text }) => text);
  const dated = notes.map(({ text, at }, i) => `#${i} ${at.slice(0, 10)} ${text}`);
  return {
    Carryover: async (tokens) => (await book.context({ tokens })).text.split("\n"),
    "The newest notes, with number and date": (tokens) => newest(dated, tokens),
    "The newest notes, bare": (tokens) => newest(texts, tokens),
    "Whole notes by new rare terms, bare": (tokens) => greedy(texts, tokens - GREEDY_FRAMING, count),
  };
}

function greedy(texts: string[], room: number, count: TokenCounter): string[] {
  const notes = texts.map((text) => ({ text, cost: count(`${text}\n`), terms: [...new Set(termsOf(text))] }));
  const holders = new Map<string, number>();
  for (const term of notes.flatMap(({ terms }) => terms)) holders.set(term, (holders.get(term) ?? 0) + 1);
  const worths = new Map([...holders].map(([term, held]) => [term, Math.log(notes.length / held)]));
  const rateOf = ({ terms, cost }: (typeof notes)[number]): number =>
    terms.reduce((sum, term) => sum + (worths.get(term) ?? 0), 0) / cost;
  const chosen: string[] = [];
  for (let [left, open] = [room, notes]; ; ) {
    open = open.filter(({ cost, text }) => cost <= left && !chosen.includes(text));
    if (open.length === 0) return chosen;
    const best = open.reduce((a, b) => (rateOf(b) > rateOf(a) ? b : a));
    for (const term of best.terms) worths.delete(term);
    chosen.push(best.text);
    left -= best.cost;
  }
}

/** The terms of each answer that one observation of its evidence holds in full. */
function answersOf({ observations, questions }: Conversation): string[][] {
  return questions.flatMap(({ answer, evidence }) => {
    const terms = termsOf(String(answer));
    const carriers = observations.filter((note) => note.evidence.some((id) => evidence.includes(id)));
    const texts = carriers.map(({ text }) => text);
    return terms.length > 0 && survivorsIn(texts, [terms]) === 1 ? [terms] : [];
  });
}

function survivorsIn(lines: string[], answers: string[][]): number {
  const held = lines.filter((line) => line.length <= LONGEST_LINE).map((line) => new Set(termsOf(line)));
  return answers.filter((terms) => held.some((line) => terms.every((term) => line.has(term)))).length;
}
