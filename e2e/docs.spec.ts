import { readFileSync } from "node:fs";
import { REFUSALS } from "../worker/refusal.ts";
import { examplesIn } from "./support/docs.ts";
import { expect, test } from "./support/fixtures.ts";

test("the scripting example gives what its comments say", async ({ app }) => {
  const [example] = examplesIn("docs/reference/scripting.md", "js");
  const recorded = example.replace(/^(.+); \/\/ (.+)$/gm, "claims.push([$1, $2]);");
  const claims = await app.evaluate(`(async () => { const claims = []; ${recorded}; return claims; })()`);
  expect(claims).toHaveLength(3);
  for (const [actual, stated] of claims) expect(actual).toEqual(stated);

  const manual = readFileSync("docs/reference/scripting.md", "utf8");
  const offered = await app.evaluate(() => Object.keys(window.carryover));
  expect([...offered, ...REFUSALS].filter((name) => !manual.includes(`\`${name}`))).toEqual([]);
});

test("the format's example is a log, and exports as it stands", async ({ app }) => {
  const [example] = examplesIn("docs/reference/format.md", "log");
  const { report, notes, exported } = await app.evaluate(
    async (log) => ({
      report: await window.carryover.importFiles([new File([log], "example.txt")]),
      notes: (await window.carryover.notes()).notes,
      exported: await (await window.carryover.exportLog()).text(),
    }),
    example,
  );
  expect(report).toEqual({ added: 2, known: 0, problems: [] });
  expect(notes).toMatchObject([
    { status: "replaced" },
    { status: "current", importance: "high", occurrences: 2 },
  ]);
  expect(exported).toBe(example);
});
