/** Does recall find the right note? The methods are in docs/reference/evaluation.md. */
import MiniSearch from "minisearch";
import { stemmer } from "stemmer";
import { STOP_WORDS } from "../../worker/language/english.ts";
import { readData } from "./data.ts";
import { notebookFor } from "./recall.model.ts";
import { printTable } from "./table.ts";

interface Written {
  text: string;
  at?: string;
  origin?: string;
}

/** Takes notes in order, and gives a search that answers with the places of the top ten. */
type Engine = (notes: Written[]) => Promise<(question: string) => Promise<number[]>>;

const miniSearch =
  (options = {}): Engine =>
  async (notes) => {
    const index = new MiniSearch({ fields: ["text"], ...options });
    index.addAll(notes.map(({ text }, id) => ({ id, text })));
    return async (question) =>
      index
        .search(question)
        .slice(0, 10)
        .map(({ id }) => id);
  };

const carryover =
  (withModel: boolean): Engine =>
  async (notes) => {
    const notebook = await notebookFor(withModel);
    const places = new Map<string, number>();
    for (const [place, { text, at, origin }] of notes.entries())
      places.set((await notebook.note({ text, at, origin })).id, place);
    await notebook.indexed();
    return async (question) =>
      (await notebook.recall(question, { limit: 10 })).hits.map(({ note }) => places.get(note.id) as number);
  };

const ENGINES: Record<string, Engine> = {
  "Stock MiniSearch": miniSearch(),
  "With stems and stop words": miniSearch({
    processTerm: (term: string) => (STOP_WORDS.has(term.toLowerCase()) ? null : stemmer(term)),
  }),
  Carryover: carryover(false),
  // Embedding the conversations takes minutes the first time.
  "With the model": carryover(true),
};

type Unit = "observations" | "turns";

interface Conversation extends Record<Unit, (Written & { evidence: string[] })[]> {
  questions: { question: string; evidence: string[] }[];
}

async function recallAtTen(engine: Engine, unit: Unit): Promise<number> {
  const sharesIn = async ({ [unit]: notes, questions }: Conversation): Promise<number[]> => {
    const search = await engine(notes);
    const shares: number[] = [];
    for (const { question, evidence } of questions) {
      const found = new Set((await search(question)).flatMap((place) => notes[place].evidence));
      shares.push(evidence.filter((id) => found.has(id)).length / evidence.length);
    }
    return shares;
  };
  // All at once, so that the model's threads have work.
  const conversations: Conversation[] = JSON.parse(readData("locomo.json"));
  const shares = (await Promise.all(conversations.map(sharesIn))).flat();
  return (100 * shares.reduce((sum, share) => sum + share)) / shares.length;
}

async function currentFactsFirst(engine: Engine): Promise<number> {
  const { facts, questions }: { facts: string[]; questions: { question: string; answers: string[] }[] } =
    JSON.parse(readData("fact-consolidation.json"));
  const search = await engine(facts.map((text) => ({ text })));
  let right = 0;
  for (const { question, answers } of questions) {
    const [top] = await search(question);
    if (answers.some((answer) => facts[top]?.includes(answer))) right++;
  }
  return right;
}

/** The targets are for Carryover by words, and with the model. */
const MEASURES: [name: string, targets: number[], measure: (engine: Engine) => Promise<number>][] = [
  ["LoCoMo observations, recall at 10", [64, 69], (engine) => recallAtTen(engine, "observations")],
  ["LoCoMo turns, recall at 10", [77, 80], (engine) => recallAtTen(engine, "turns")],
  ["Fact consolidation, the current fact first, of 40", [38, 38], currentFactsFirst],
];

export default async function evaluate(): Promise<boolean> {
  const rows: (string | number)[][] = [["", ...Object.keys(ENGINES), "Targets", ""]];
  let holds = true;
  for (const [name, targets, measure] of MEASURES) {
    const figures: number[] = [];
    for (const engine of Object.values(ENGINES)) figures.push(await measure(engine));
    const isMet = figures.slice(2).every((figure, at) => figure >= targets[at]);
    holds &&= isMet;
    rows.push([
      name,
      ...figures.map((figure) => +figure.toFixed(1)),
      targets.join(", "),
      isMet ? "met" : "MISSED",
    ]);
  }
  printTable(rows);
  return holds;
}
