/** Tasks and quiet prompts through the real prompt hook. docs/reference/hooks.md has the method. */
import { cpSync, readFileSync } from "node:fs";
import { Computer } from "../../cli/testing/computer.ts";
import { warmHost } from "../../cli/testing/host.ts";
import { modelFolder } from "../../scripts/model.ts";
import { Core } from "../../worker/api/core.ts";
import { DAY } from "../../worker/language/time.ts";
import { openNotebook } from "../../worker/notebook.ts";
import { nodePlatform } from "../../worker/platform/node/platform.ts";
import { readData } from "./data.ts";
import { printTable } from "./table.ts";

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
  for (const row of ROWS.filter(({ model }) => !model || !process.env.EVAL_QUICK)) {
    const own = await scoreOf(tuned, row);
    const other = cellsOf(await scoreOf([heldOut], row));
    first ||= own.served;
    const { served = first - MOST_LOST, silent = 0, apt = 0 } = row;
    holds &&= own.served >= served && own.silent >= silent && own.apt >= apt * own.shown;
    const target = [served, silent || "", apt ? `${100 * apt}%` : ""].filter(Boolean).join(", ");
    table.push([row.name, ...cellsOf(own), target, ...other]);
  }
  await noisy?.remove();
  printTable(table);
  return holds;
}

async function scoreOf(cases: Case[], row: (typeof ROWS)[number]) {
  const score = { tasks: 0, served: 0, quiet: 0, silent: 0, shown: 0, apt: 0 };
  for (const { notes, prompts, quiet } of cases) {
    const computer = new Computer();
    try {
      const cwd = computer.repository("work");
      const ids = await write(computer, notes, row);
      await computer.ok(["link", "work"], { cwd });
      if (row.model) await computer.ok(["model", "use", await modelInUse()]);
      await warmHost(computer);
      for (const { text, needs, fine } of [
        ...prompts,
        ...quiet.map((text) => ({ text, needs: [], fine: [] })),
      ]) {
        const input = {
          hook_event_name: "UserPromptSubmit",
          session_id: `chat-${score.tasks + score.quiet}`,
          cwd,
          prompt: text,
        };
        const out = await computer.ok(["hook", "claude-code"], { input: JSON.stringify(input) });
        const shown = Array.from(
          out.matchAll(/\\n\[(\w+)\]/g),
          ([, short]) => ids.find(([id]) => id.startsWith(short))?.[1],
        );
        const among = (wanted: string[]): number => shown.filter((id) => id && wanted.includes(id)).length;
        score[needs.length > 0 ? "tasks" : "quiet"]++;
        score.served += Number(among(needs) > 0);
        score.silent += Number(needs.length === 0 && out === "");
        score.shown += shown.length;
        score.apt += among([...needs, ...fine]);
      }
    } finally {
      await computer.remove();
    }
  }
  return score;
}

/** Gives each note's id with its label. */
async function write(
  { home }: Computer,
  notes: Case["notes"],
  row: (typeof ROWS)[number],
): Promise<[string, string][]> {
  if (row.noise) cpSync(await amongObservations(), home, { recursive: true });
  const notebook = openNotebook(nodePlatform(home));
  const ids: [string, string][] = [];
  for (const { id, text, shelf, daysAgo, when } of notes) {
    const at = new Date(Date.now() - daysAgo * DAY).toISOString();
    ids.push([
      (await notebook.note({ text, shelf, at, when: row.when ? when : undefined, project: "work" })).id,
      id,
    ]);
  }
  await notebook.close();
  return ids;
}

let noisy: Computer | undefined;

/** A home with LoCoMo's observations and their vectors, which take longer than all the prompts. */
async function amongObservations(): Promise<string> {
  if (noisy) return noisy.home;
  noisy = new Computer();
  const core = new Core(nodePlatform(noisy.home));
  await core.commit((writer) => {
    for (const { observations } of JSON.parse(readData("locomo.json")))
      for (const { text, at } of observations) writer.note({ text, at, basis: "stated", project: "work" });
  });
  await noisy.ok(["model", "use", await modelInUse()]);
  return noisy.home;
}

async function modelInUse(): Promise<string> {
  return process.env.EVAL_MODEL ?? modelFolder();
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
