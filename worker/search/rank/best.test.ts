import { expect, test } from "vitest";
import { testNotebook } from "../../testing/notebook.ts";
import { seeded } from "../../testing/random.ts";
import { Best, compareScored } from "./best.ts";

test("the best few are the start of all notes sorted, also among equal scores and times", async () => {
  const [notebook, random] = [testNotebook(), seeded(1)];
  for (let i = 0; i < 200; i++)
    await notebook.note({ text: `Note ${i}`, at: `2026-01-0${1 + Math.floor(4 * random())}` });
  const { entries } = notebook.ledger.state;
  for (const count of [0, 1, 2, 7, 50, 199, 200, 201, Number.POSITIVE_INFINITY]) {
    const all = [...entries].map((entry) => ({ entry, score: Math.floor(5 * random()) }));
    const best = new Best(entries, count);
    for (const { entry, score } of all) if (score >= best.floor) best.offer(entry.seq, score);
    expect(best.sorted()).toEqual(all.sort(compareScored).slice(0, count));
  }
});
