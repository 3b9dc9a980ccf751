/** Imports files into a notebook in memory, then an edited version of them, and prints what that took. */
import { readFileSync } from "node:fs";
import { deserialize } from "node:v8";
import { testNotebook } from "../../../worker/testing/notebook.ts";
import type { Contents } from "./import-files.ts";

/** `small` goes into another notebook first, so that loading the reader is no part of any figure. */
export type Task = Record<"small" | "first" | "edited", Contents>;

function filesOf(contents: Contents): File[] {
  return Object.entries(contents).map(([name, content]) => new File([content as BlobPart], name));
}

/** The processor's time, which other processes hardly change. */
async function timeOf(work: () => Promise<unknown>): Promise<number> {
  const before = process.cpuUsage();
  await work();
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1000;
}

const task: Task = deserialize(readFileSync(process.argv[2]));
const [small, first, edited] = [task.small, task.first, task.edited].map(filesOf);
const [other, notebook] = [testNotebook(), testNotebook()];
await other.previewImport(small);
await other.importFiles(small);
gc?.();

const held = ({ heapUsed, external } = process.memoryUsage()): number => heapUsed + external;
const before = held();
let most = before;
// An import breathes between its slices, and a timer gets its turn there.
const watching = setInterval(() => (most = Math.max(most, held())), 1);
const time = await timeOf(async () => {
  const report = await notebook.importFiles(first);
  most = Math.max(most, held());
  if (report.added === 0) throw new Error(`Nothing came in: ${JSON.stringify(report.problems[0])}`);
});
clearInterval(watching);
const again = await timeOf(async () => notebook.acceptImport((await notebook.previewImport(edited)).ticket));
console.log(JSON.stringify({ time, again, memory: most - before }));
