/** Each importer in a process of its own, so that none inherits garbage or compiled code from another. */
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { serialize } from "node:v8";
import { type Corpus, corpusOf } from "./corpus.ts";
import { IMPORTERS } from "./import-files.ts";
import type { Task } from "./importer-process.ts";
import type { Figures, Stage } from "./stage.ts";

export function importerProbes(
  { medians }: Pick<Stage, "medians">,
  corpus: Corpus,
): Record<string, () => Promise<Figures>> {
  const probes = Object.entries(IMPORTERS).map(([name, contentsOf]) => [
    name,
    async (): Promise<Figures> => {
      const task: Task = {
        small: await contentsOf(corpusOf(200, 2)),
        first: await contentsOf(corpus),
        edited: await contentsOf(edited(corpus)),
      };
      const folder = mkdtempSync(join(tmpdir(), "carryover-bench-"));
      const path = join(folder, "task");
      writeFileSync(path, serialize(task));
      const args = [
        ...process.execArgv,
        "--expose-gc",
        join(import.meta.dirname, "importer-process.ts"),
        path,
      ];
      return medians(async () =>
        JSON.parse(execFileSync(process.execPath, args, { encoding: "utf8" })),
      ).finally(() => rmSync(folder, { recursive: true }));
    },
  ]);
  return Object.fromEntries(probes);
}

/** One note in twenty gets another last word. */
function edited(corpus: Corpus): Corpus {
  let count = 0;
  const parts = corpus.parts.map((part) =>
    part.replace(/\w+\.$/gm, (word) => (++count % 20 ? word : "instead.")),
  );
  return { ...corpus, parts };
}
