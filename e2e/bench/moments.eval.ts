/** Tasks and quiet prompts, as a prompt hook answers them. docs/reference/hooks.md has the method. */
import { readFileSync } from "node:fs";
import { momentIn } from "../../cli/clients/hook.ts";
import { DAY } from "../../worker/language/time.ts";
import { readData } from "./data.ts";
import { notebookFor } from "./recall.model.ts";
import { printTable } from "./table.ts";

type Notebook = Awaited<ReturnType<typeof notebookFor>>;

interface Case {
  notes: { id: string; text: string; shelf: "rule" | "fact" | "journal"; daysAgo: number; when?: string }[];
  prompts: { text: string; needs: string[]; fine: string[] }[];
  quiet: string[];
}

const ROWS = [
  { name: "The model, and notes with `when`", model: true, when: true, served: 70, silent: 43, apt: 0.5 },
  { name: "The model, and notes without", model: true, when: false, served: 54, silent: 43 },
  { name: "Words alone, and notes with `when`", model: false, when: true, served: 45, silent: 40 },
  { name: "The first, among LoCoMo's observations", model: true, when: true, noise: true },
];
/** To the notes on other subjects. */
const MOST_LOST = 4;

export default async function evaluate(): Promise<boolean> {
  const tuned: Case[] = ["shop", "research"].map((name) => JSON.parse(readData(`prompts/${name}.json`)));
  const heldOut: Case = JSON.parse(readFileSync(new URL("moments.held-out.json", import.meta.url), "utf8"));
  const table = [["", "Served", "Silent", "Apt", "Target", "Held out: served", "Silent", "Apt"]];
  let [holds, first] = [true, 0];
  for (const row of ROWS) {
    const own = await scoreOf(tuned, row);
    const other = cellsOf(await scoreOf([heldOut], row));
    first ||= own.served;
    const { served = first - MOST_LOST, silent = 0, apt = 0 } = row;
    holds &&= own.served >= served && own.silent >= silent && own.apt >= apt * own.shown;
    const target = [served, silent || "", apt ? `${100 * apt}%` : ""].filter(Boolean).join(", ");
    table.push([row.name, ...cellsOf(own), target, ...other]);
  }
  printTable(table);
  return holds;
}

async function scoreOf(cases: Case[], row: (typeof ROWS)[number]) {
  const score = { tasks: 0, served: 0, quiet: 0, silent: 0, shown: 0, apt: 0 };
  for (const { notes, prompts, quiet } of cases) {
    const notebook = await notebookFor(row.model);
    const ids = await write(notebook, notes, row);
    await notebook.indexed();
    for (const { text, needs, fine } of [
      ...prompts,
      ...quiet.map((text) => ({ text, needs: [], fine: [] })),
    ]) {
      const out = await givenFor(notebook, `chat-${score.tasks + score.quiet}`, text);
      const shown = Array.from(
        out.matchAll(/\n\[(\w+)\]/g),
        ([, short]) => ids.find(([id]) => id.startsWith(short))?.[1],
      );
      const among = (wanted: string[]): number => shown.filter((id) => id && wanted.includes(id)).length;
      score[needs.length > 0 ? "tasks" : "quiet"]++;
      score.served += Number(among(needs) > 0);
      score.silent += Number(needs.length === 0 && out === "");
      score.shown += shown.length;
      score.apt += among([...needs, ...fine]);
    }
  }
  return score;
}

/** The steps of `carryover hook`, in this process, where the evaluations share one model and its vectors. */
async function givenFor(notebook: Notebook, chat: string, prompt: string): Promise<string> {
  const moment = momentIn("claude-code", { hook_event_name: "UserPromptSubmit", session_id: chat, prompt });
  if (!moment) throw new Error("The hook took a prompt for an event that needs no answer.");
  const callers = [{ caller: { agent: "claude-code", coding: true, project: "work" }, files: [] }];
  const { text, receipt } = await notebook.atMoment({ ...moment, callers });
  if (receipt) await notebook.printed(receipt);
  return text;
}

/** Gives each note's id with its label. */
async function write(
  notebook: Notebook,
  notes: Case["notes"],
  row: (typeof ROWS)[number],
): Promise<[string, string][]> {
  if (row.noise)
    await notebook.core.commit((writer) => {
      for (const { observations } of JSON.parse(readData("locomo.json")))
        for (const { text, at } of observations) writer.note({ text, at, basis: "stated", project: "work" });
    });
  const ids: [string, string][] = [];
  for (const { id, text, shelf, daysAgo, when } of notes) {
    const at = new Date(notebook.view().now - daysAgo * DAY).toISOString();
    ids.push([
      (await notebook.note({ text, shelf, at, when: row.when ? when : undefined, project: "work" })).id,
      id,
    ]);
  }
  return ids;
}

function cellsOf({
  tasks,
  served,
  quiet,
  silent,
  shown,
  apt,
}: Awaited<ReturnType<typeof scoreOf>>): string[] {
  return [`${served} of ${tasks}`, `${silent} of ${quiet}`, `${Math.round((100 * apt) / shown)}%`];
}
