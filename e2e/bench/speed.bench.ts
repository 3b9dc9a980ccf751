/** `npm run bench`: the built app in Chromium beside its peers. docs/reference/benchmarks.md has the method. */
import { cpus, totalmem } from "node:os";
import { parseArgs } from "node:util";
import { measureApp } from "./speed/app.ts";
import { corpusOf } from "./speed/corpus.ts";
import { measurePeers } from "./speed/peers.ts";
import { type Runs, report } from "./speed/report.ts";
import { setStage } from "./speed/stage.ts";

/** Importing, reopening and memory are always measured. */
const ROWS = ["fuzzy", "regex", "save", "context", "tasks", "sweep", "journal", "during-import"];

const { values } = parseArgs({
  options: {
    sizes: { type: "string", default: "1000,10000,100000,1000000" },
    rows: { type: "string", default: ROWS.join() },
    "peers-up-to": { type: "string", default: "100000" },
  },
});
const sizes = values.sizes.split(",").map(Number);
const wanted = new Set(values.rows.split(",").filter(Boolean));
if (
  !sizes.every((size) => Number.isInteger(size) && size >= 1000) ||
  ![...wanted].every((row) => ROWS.includes(row))
) {
  console.error(
    `Give --sizes as whole numbers from 1000 on, and --rows from ${ROWS.join()}, joined by commas.`,
  );
  process.exit(2);
}

const stage = await setStage();
const [app, peers]: Runs[] = [new Map(), new Map()];
try {
  for (const size of sizes) {
    console.error(`Measuring ${size.toLocaleString("en")} notes…`);
    const corpus = corpusOf(size);
    app.set(size, await measureApp(stage, size, corpus, wanted));
    if (size > 1000 && size <= Number(values["peers-up-to"]))
      peers.set(size, await measurePeers(stage, size, corpus, wanted));
  }
} finally {
  stage.close();
}
console.log(`\n${cpus().length} × ${cpus()[0].model}, ${Math.round(totalmem() / 2 ** 30)} GB\n`);
process.exit(report(app, peers) ? 0 : 1);
