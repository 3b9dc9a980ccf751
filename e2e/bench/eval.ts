/** `npm run eval [name…]`: runs each *.eval.ts beside this file, and fails if any misses a target. */
import { readdirSync } from "node:fs";

const SUFFIX = ".eval.ts";
/** Starting git costs more as this process grows. `recall` keeps every core busy, so none idles at the end. */
const TURNS: Record<string, number> = { outgrown: -2, faults: -1, recall: 1 };
const known = readdirSync(import.meta.dirname)
  .filter((file) => file.endsWith(SUFFIX))
  .map((file) => file.slice(0, -SUFFIX.length))
  .sort((a, b) => (TURNS[a] ?? 0) - (TURNS[b] ?? 0) || a.localeCompare(b));
const asked = process.argv.slice(2);
const unknown = asked.find((name) => !known.includes(name));
if (unknown) {
  console.error(`There is no evaluation “${unknown}”. Choose among: ${known.join(", ")}.`);
  process.exit(2);
}

const failed: string[] = [];
for (const name of asked.length > 0 ? asked : known) {
  console.log(`\n## ${name}\n`);
  try {
    const { default: evaluate } = await import(`./${name}${SUFFIX}`);
    if (!(await evaluate())) failed.push(name);
  } catch (error) {
    console.error(error);
    failed.push(name);
  }
}
console.log(failed.length > 0 ? `\nBelow target or broken: ${failed.join(", ")}.` : "\nAll targets hold.");
process.exit(failed.length > 0 ? 1 : 0);
