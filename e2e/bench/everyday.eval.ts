/** Is a note found, and a change noticed, in other words? The method is in docs/reference/meaning.md. */
import { readFileSync } from "node:fs";
import { readData } from "./data.ts";
import { notebookFor } from "./recall.model.ts";
import { printTable } from "./table.ts";

const NOTEBOOKS = ["dev1", "dev2", "life1", "life3"];
const MIXED = "life3";
const readOwn = (name: string): string => readFileSync(new URL(name, import.meta.url), "utf8");
/** Model-written, on subjects that no notebook touches. */
const FOREIGN = JSON.parse(readOwn("recall.foreign.json"));
/** Model-written. It only reports: choose no weight or threshold by it. */
const HELD_OUT = { own: readOwn("everyday.held-out.json") };

/** For each kind of case, whether each was right. */
type Outcomes = Record<
  "changes" | "newNotes" | "questions" | "mixed" | "foreignQueries" | "additions" | "paired" | "alone",
  boolean[]
>;

async function outcomes(notebooks: Record<string, string>, withModel: boolean): Promise<Outcomes> {
  const right: Outcomes = {
    changes: [],
    newNotes: [],
    questions: [],
    mixed: [],
    foreignQueries: [],
    additions: [],
    paired: [],
    alone: [],
  };
  for (const [name, json] of Object.entries(notebooks)) {
    const { notes, questions, changes, additions } = JSON.parse(json);
    const notebook = await notebookFor(withModel);
    const scope = { project: name };
    const labels = new Map<string, string>();
    for (const { id, text, shelf } of notes)
      labels.set((await notebook.note({ text, shelf, ...scope })).id, id);
    await notebook.indexed();
    const holds = (found: { note: { id: string } }[], wanted: string[]): boolean =>
      found.some(({ note }) => wanted.includes(labels.get(note.id) as string));
    for (const { text, replaces } of changes)
      right.changes.push(holds(await notebook.nearest(text, scope), replaces));
    for (const text of FOREIGN.notes) right.newNotes.push((await notebook.nearest(text, scope)).length === 0);
    for (const { text, answers } of questions)
      right.questions.push(holds((await notebook.recall(text, { ...scope, limit: 3 })).hits, answers));
    if (name === MIXED) right.mixed = right.questions.slice(-questions.length);
    for (const text of FOREIGN.queries)
      right.foreignQueries.push((await notebook.recall(text, scope)).total === 0);
    for (const { text } of additions)
      right.additions.push(
        (await notebook.similar(text, scope)).every(({ relation }) => relation !== "replaces"),
      );

    const partnerOf = (id: string): string | undefined =>
      labels.get(notebook.ledger.state.marks.value(id, "near").split(",")[0]);
    for (const id of labels.keys()) right.alone.push(!partnerOf(id));
    for (const { text, replaces } of changes) {
      const { id } = await notebook.note({ text, ...scope });
      await notebook.indexed();
      right.paired.push(replaces.includes(partnerOf(id)));
    }
  }
  return right;
}

/** The targets are in per cent: without the model, and with it. */
const ROWS: [keyof Outcomes, string, number?, number?][] = [
  ["changes", "A change is offered the note that it outdates", 50, 87.5],
  ["newNotes", "A note on a new subject is offered nothing", 70, 80],
  ["questions", "A question has an answer in the top three", 41, 82],
  ["mixed", "The same, in the notebook with three languages"],
  ["foreignQueries", "A query on a foreign subject finds nothing", 70, 70],
  ["additions", "An addition is not called a replacement", 97.5, 97.5],
  ["paired", "A change that nobody linked is paired with what it outdates"],
  ["alone", "A note that outdates nothing gets no pair"],
];

export default async function evaluate(): Promise<boolean> {
  const notebooks = Object.fromEntries(NOTEBOOKS.map((name) => [name, readData(`notebooks/${name}.json`)]));
  const both = [await outcomes(notebooks, false), await outcomes(notebooks, true)];
  const heldOut = [await outcomes(HELD_OUT, false), await outcomes(HELD_OUT, true)];
  const count = (right: boolean[]): number => right.filter(Boolean).length;
  const rows = ROWS.map(([kind, name, ...targets]) => {
    const [byWords, joined] = both.map((right) => right[kind]);
    const least = targets.map((share = 0) => Math.ceil((share * joined.length) / 100));
    const isMet = [byWords, joined].every((right, at) => count(right) >= (least[at] ?? 0));
    const verdict = least.length === 0 ? "" : isMet ? "met" : "MISSED";
    return [
      name,
      joined.length,
      count(byWords),
      least[0],
      count(joined),
      least[1],
      ...heldOut.map(({ [kind]: right }) => (right.length > 0 ? `${count(right)} of ${right.length}` : "")),
      verdict,
    ];
  });
  printTable([
    ["", "Of", "By words", "Target", "With the model", "Target", "Held out, by words", "With the model", ""],
    ...rows,
  ]);
  return rows.every((row) => row.at(-1) !== "MISSED");
}
