/** How often `similar` names a pair's relation. docs/reference/review.md gives the method. */
import { readFileSync } from "node:fs";
import { testNotebook } from "../../worker/testing/notebook.ts";
import { readData } from "./data.ts";
import { printTable } from "./table.ts";

/** The least shares of replacements and repeats found, and the greatest of false alarms. */
const TARGET = { replaces: 8 / 16, repeats: 1, none: 0 };
/** The project's own pairs hold paraphrases, which take more than comparing words. */
const OWN_TARGET = { ...TARGET, replaces: 0.4, repeats: 0.8 };

type Label = keyof typeof TARGET;

export default async function evaluate(): Promise<boolean> {
  const own = (name: string): string =>
    readFileSync(new URL(`../../worker/review/fixtures/${name}`, import.meta.url), "utf8");
  const sets = [
    ["updates.tsv", readData("updates.tsv"), TARGET],
    ["own, held out", own("pairs-held-out.tsv"), OWN_TARGET],
    ["own, tuned on", own("pairs-tuning.tsv"), OWN_TARGET],
  ] as const;
  const rows = [["Model-labelled pairs", "Replacements found", "Repeats found", "False alarms", "Target"]];
  let holds = true;
  for (const [name, pairs, target] of sets) {
    const { replaces, repeats, none } = await outcomesOf(pairs);
    const share = (outcomes: boolean[]): number => outcomes.filter(Boolean).length / outcomes.length;
    const met =
      share(replaces) >= target.replaces && share(repeats) >= target.repeats && share(none) <= target.none;
    const counts = [replaces, repeats, none].map((all) => `${all.filter(Boolean).length} of ${all.length}`);
    rows.push([name, ...counts, met ? "met" : "MISSED"]);
    holds &&= met;
  }
  printTable(rows);
  console.log(`On running prose: ${await suggestedInProse()} LoCoMo observations drew a suggestion.`);
  return holds;
}

/** For each label, whether its pairs got that relation; for `none`, whether they got any. */
async function outcomesOf(pairs: string): Promise<Record<Label, boolean[]>> {
  const outcomes: Record<Label, boolean[]> = { replaces: [], repeats: [], none: [] };
  for (const line of pairs.trim().split(/\r?\n/).slice(1)) {
    const [label, earlier, later] = line.split("\t");
    const notebook = testNotebook();
    await notebook.note({ text: earlier });
    const [found] = await notebook.similar(later);
    outcomes[label as Label].push(label === "none" ? found !== undefined : found?.relation === label);
  }
  return outcomes;
}

/** These notes hardly ever replace each other, so nearly every suggestion is a false alarm. */
async function suggestedInProse(): Promise<string> {
  const conversations: { observations: { text: string }[] }[] = JSON.parse(readData("locomo.json"));
  let [suggested, written] = [0, 0];
  for (const { observations } of conversations) {
    const notebook = testNotebook();
    for (const { text } of observations) {
      if ((await notebook.similar(text)).length > 0) suggested++;
      await notebook.note({ text });
      written++;
    }
  }
  return `${suggested} of ${written.toLocaleString("en")}`;
}
