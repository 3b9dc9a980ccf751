/** Do ten planted faults come first in Review? docs/reference/review.md gives the method. */
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { checkoutAt } from "../../cli/checkout.ts";
import { DAY } from "../../worker/language/time.ts";
import { nodeCheckouts } from "../../worker/platform/node/checkouts.ts";
import type { Findings } from "../../worker/review/card-types.ts";
import { readData } from "./data.ts";
import { notebookFor } from "./recall.model.ts";
import { printTable } from "./table.ts";

interface Planted {
  /** The id of a note, and an unlinked newer one that outdates or contradicts it. */
  changes: [string, string][];
  /** Files that a commit deletes. */
  gone: string[];
  tasks: string[];
}

/** Model-written. */
const PLANTED: Record<string, Planted> = JSON.parse(
  readFileSync(new URL("planted.json", import.meta.url), "utf8"),
);
const TARGET = 7;

export default async function evaluate(): Promise<boolean> {
  const rows: (string | number)[][] = [
    ["Notebook", "", "Cards without faults", "Faults in the first ten cards"],
  ];
  let holds = true;
  for (const [name, planted] of Object.entries(PLANTED))
    for (const withModel of [false, true]) {
      const [before, found] = await review(name, planted, withModel);
      rows.push([name, withModel ? "With the model" : "By words", before, found]);
      holds &&= found >= TARGET;
    }
  printTable(rows);
  return holds;
}

async function review(
  name: string,
  { changes, gone, tasks }: Planted,
  withModel: boolean,
): Promise<number[]> {
  const { notes, files }: { notes: Record<string, never>[]; files: string[] } = JSON.parse(
    readData(`prompts/${name}.json`),
  );
  const notebook = await notebookFor(withModel);
  const today = notebook.view().now;
  const dateOf = (daysAgo: number): string => new Date(today - daysAgo * DAY).toISOString();
  const home = mkdtempSync(join(tmpdir(), "carryover-faults-"));
  const root = join(home, name);
  const git = (daysAgo: number, ...args: string[]): unknown =>
    execFileSync("git", ["-c", "user.name=test", "-c", "user.email=test@example.com", ...args], {
      cwd: root,
      env: { PATH: process.env.PATH, GIT_COMMITTER_DATE: dateOf(daysAgo) },
      stdio: "pipe",
    });
  for (const file of files) {
    mkdirSync(dirname(join(root, file)), { recursive: true });
    writeFileSync(join(root, file), `${files.indexOf(file)}\n`);
  }
  for (const args of [["init"], ["add", "."], ["commit", "-m", "Start"]]) git(1000, ...args);
  notebook.core.platform.checkouts = async () => nodeCheckouts(home);
  const caller = { checkout: checkoutAt(root) };

  const write = async (text: string, shelf: string, daysAgo: number): Promise<void> => {
    notebook.setTime(dateOf(daysAgo));
    await notebook.noteTool({ text, shelf } as never, caller);
  };
  const cards = async (): Promise<string[][]> => {
    notebook.setTime(dateOf(0));
    await notebook.indexed();
    const found = (await notebook.askOfCheckouts("findings")) as Findings;
    return (await notebook.reviewQueue({ found })).cards.map((card) => card.notes.map(({ text }) => text));
  };
  for (const { text, shelf, daysAgo } of notes.toSorted((a, b) => b.daysAgo - a.daysAgo))
    await write(text, shelf, daysAgo);
  const before = (await cards()).length;

  for (const text of tasks) await write(text, "state", 12);
  for (const [, text] of changes) await write(text, "fact", 2);
  for (const args of [
    ["rm", ...gone],
    ["commit", "-m", "Take files out"],
  ])
    git(1, ...args);
  const dealt = await cards();
  rmSync(home, { recursive: true });
  const found = [
    ...tasks.map((task) => dealt.some(([text]) => text === task)),
    ...gone.map((path) => dealt.some(([text, newer]) => text.includes(path) && !newer)),
    ...changes.map(([id, change]) =>
      dealt.some(([text, newer]) => text === notes.find((note) => note.id === id)?.text && newer === change),
    ),
  ];
  return [before, found.filter(Boolean).length];
}
