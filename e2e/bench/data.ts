import { existsSync, readFileSync } from "node:fs";
import { resolve } from "node:path";

const FOLDER = process.env.EVAL_DATA ?? resolve(import.meta.dirname, "../../../shared/eval");

/** Outside data, whose licences keep it out of this repository. */
export function readData(name: string): string {
  const path = resolve(FOLDER, name);
  if (!existsSync(path))
    throw new Error(
      `${path} is missing. Set EVAL_DATA to the folder that holds it; see docs/reference/evaluation.md.`,
    );
  return readFileSync(path, "utf8");
}
