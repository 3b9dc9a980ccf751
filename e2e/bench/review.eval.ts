/** Which pairs Review asks about, and how soon. docs/reference/review.md gives the method. */
import type { NewNote } from "../../worker/notes/note.ts";
import { readData } from "./data.ts";
import { notebookFor } from "./recall.model.ts";
import { printTable } from "./table.ts";

const NOTEBOOKS = ["dev1", "dev2", "life1", "life3"];

type Labelled = NewNote & { id: string };

export default async function evaluate(): Promise<boolean> {
  const rows: (string | number)[][] = [
    ["", "Pairs before any change", "Pairs after", "Of these, right", "Changes in a group to tidy"],
  ];
  let holds = true;
  for (const withModel of [false, true]) {
    let [before, after, right, grouped, all] = [0, 0, 0, 0, 0];
    for (const name of NOTEBOOKS) {
      const { notes, changes }: Record<string, Labelled[]> = JSON.parse(readData(`notebooks/${name}.json`));
      const notebook = await notebookFor(withModel);
      const pairs = async (): Promise<string[][]> => {
        await notebook.indexed();
        return (await notebook.reviewQueue()).cards.map((card) => card.notes.map(({ text }) => text));
      };
      for (const { text, shelf } of notes) await notebook.note({ text, shelf });
      before += (await pairs()).length;
      notebook.passDays(7);
      for (const { text } of changes) await notebook.note({ text, shelf: "fact" });
      const outdated = ({ replaces = [] }: Labelled): string[] =>
        notes.filter(({ id }) => replaces.includes(id)).map(({ text }) => text);
      const dealt = await pairs();
      after += dealt.length;
      right += dealt.filter(([older, newer]) =>
        changes.some((change) => change.text === newer && outdated(change).includes(older)),
      ).length;
      const groups = (await notebook.chorePrompt("tidy")).text.split("\n\n");
      grouped += changes.filter((change) =>
        groups.some(
          (group) => group.includes(change.text) && outdated(change).some((text) => group.includes(text)),
        ),
      ).length;
      all += changes.length;
    }
    rows.push([withModel ? "With the model" : "By words", before, after, right, `${grouped} of ${all}`]);
    holds &&= 2 * right >= after;
  }
  printTable(rows);
  return holds;
}
