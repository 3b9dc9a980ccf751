/** `npm run bench`: the built app and command beside their peers. docs/benchmarks.md has the method. */
import { cpus, totalmem } from "node:os";
import { parseArgs } from "node:util";
import { probesOn } from "./speed/probes.ts";
import { isMet, type Outcomes, printFigures, printTargets } from "./speed/report.ts";
import { setStage } from "./speed/stage.ts";
import { targetsOf } from "./speed/targets.ts";

const { values } = parseArgs({
  options: {
    rows: { type: "string" },
    "no-million": { type: "boolean", default: false },
    runs: { type: "string", default: "3" },
  },
});
const [runs, withMillion, wanted] = [Number(values.runs), !values["no-million"], values.rows?.split(",")];

const stage = await setStage(runs);
const probes = probesOn(stage, runs);
const tables = targetsOf(probes, withMillion);
const rows = new Set(tables.flat().map(({ row }) => row));
const outcomes: Outcomes = new Map();
if (!Number.isInteger(runs) || runs < 1 || runs > 30 || wanted?.some((row) => !rows.has(row))) {
  console.error(`Give --runs as a whole number from 1 to 30, and --rows from ${[...rows].join()}.`);
  stage.close();
  process.exit(2);
}

for (const target of tables.flat()) {
  if ((wanted && !wanted.includes(target.row)) || (target.needsMillion && !withMillion)) continue;
  // One failure should not cost the rest of a long run.
  const outcome = await target.measure().catch((error: Error) => error);
  if (outcome instanceof Error) console.error(outcome);
  outcomes.set(target, outcome);
}
stage.close();

console.log(`\n${cpus().length} × ${cpus()[0].model}, ${Math.round(totalmem() / 2 ** 30)} GB\n`);
printFigures(probes.measured);
for (const targets of tables) printTargets(targets, outcomes);
process.exit([...outcomes].every(([target, outcome]) => isMet(target, outcome)) ? 0 : 1);
