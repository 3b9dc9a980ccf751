/** What an agent is told of an imported file, at any budget, beside what the file said. */
import { expect, test } from "vitest";
import { fileOf, imported } from "../testing/files.ts";

const bullets = (word, count) =>
  Array.from({ length: count }, (_, at) => `- ${word}${at} must be checked by a second person first`).join(
    "\n",
  );
const contextOf = async (notebook, tokens) => (await notebook.context({ tokens, instructions: false })).text;
const BUDGETS = [200, 230, 260, 320, 450, 2000];

test.each([
  ["CLAUDE.md", `## Review\n${bullets("item", 30)}\n\nNichts davon gilt für Hotfixes.`],
  ["CLAUDE.md", `## Review\nMind these:\n${bullets("item", 30)}\n\nAusnahmen:\n- Hotfixes\n- Docs`],
  ["CLAUDE.md", `## Review\nNur für Hotfixes.\n### Git\n${bullets("item", 30)}`],
  ["CLAUDE.md", `<important if="Hotfixes">\n\nSkip it.\n\n${bullets("item", 30)}\n\n</important>`],
  ["MEMORY.md", `## Review\nNur für Hotfixes.\n### Git\n${bullets("item", 30)}`],
  ["MEMORY.md", `## Review\n${bullets("item", 30)}\n\nNone of this holds for Hotfixes.`],
])("no item of a list in %s arrives without what qualifies it: %#", async (name, text) => {
  const { notebook, added } = await imported(name, `${text}\n## Other\n- Zebra`);
  expect(added).toBeGreaterThan(30);
  const texts = [];
  for (const tokens of BUDGETS) texts.push(await contextOf(notebook, tokens));
  const { hits } = await notebook.relevant("Must item29 be checked by a second person?");
  expect(hits.length).toBeLessThanOrEqual(5);
  for (const told of [...texts, JSON.stringify(hits)]) expect(told).toMatch(/^(?=.*item\d)(?=.*Hotfixes)/s);
});

test("an exception goes along in the person's correction, and not once it is private", async () => {
  const { notebook, notes } = await imported("CLAUDE.md", `${bullets("item", 30)}\n\nExcept on Mondays.`);
  const { result: id } = await notebook.edit(notes.at(-1).id, { text: "Except on Fridays." });
  expect(await contextOf(notebook, 200)).toMatch(/^(?=.*item\d)(?=.*Fridays)/s);
  await notebook.edit(id, { private: true });
  expect(await contextOf(notebook, 200)).toMatch(/^(?=.*item\d)(?!.*Except)/s);
});

test.each([
  ["description: Only for an emergency hotfix\nalwaysApply: false", "Only for an emergency hotfix"],
  ["globs: legacy/**", "legacy/**"],
])("the condition in %j is said once, above all headings", async (matter, condition) => {
  const body = "## Git\nMind these:\n- Push\n- Tag\n## Tests\n- Skip\n### Slow\n- Drop";
  const { notebook } = await imported("a.mdc", `---\n${matter}\n---\n${body}`);
  await notebook.importFiles([fileOf("CLAUDE.md", "## Tests\n- Always")]);
  const [before, after, again] = (await contextOf(notebook, 2000)).split(condition);
  expect([before, again]).toEqual([expect.not.stringContaining("Push"), undefined]);
  expect(after).toMatch(/› Git.*\nMind these:\n.*Push\n.*Tag\n› Tests.*\n.*Skip\n›.* Slow.*\n.*Drop/);
});

test("a file that is imported again is given in its new order, and one that only grew gets no marks", async () => {
  const { notebook } = await imported("CLAUDE.md", "## A\n- w1\n## B\n- w2\n- w3");
  const again = async (text) => {
    await notebook.importFiles([fileOf("CLAUDE.md", text)]);
    return (await contextOf(notebook, 2000)).match(/\bw\d\b|^[AB]:$/gm).join(" ");
  };
  expect(await again("\n## A\n- w1\n## B\n- w2\n- w3\n- w4")).toBe("A: w1 B: w2 w3 w4");
  expect(notebook.lines().filter((line) => line.includes(" mark "))).toEqual([]);
  expect(await again("## A\n- w5\n- w6\n- w7\n- w1\n## B\n- w4\n- w2\n- w3")).toBe(
    "A: w5 w6 w7 w1 B: w4 w2 w3",
  );
});

test("a pair of tags is the heading of all between them, and of nothing after", async () => {
  const text = `# Ops\n<when task="hotfix">\n- Push\n# Inner\n- Tag\n</when>\n- Open a PR
<details>\n<summary>On Windows</summary>\n\n- No links\n\nReboot.\n</details>\n\n- [deprecated] APIs are banned\n## Git\n- Rebase`;
  expect(
    (await imported("CLAUDE.md", text)).notes.map((note) => `${note.status} ${note.section}: ${note.text}`),
  ).toEqual(
    [
      'Ops › when task="hotfix": Push',
      'Ops › when task="hotfix" › Inner: Tag',
      "Ops: Open a PR",
      "Ops › On Windows: No links",
      "Ops › On Windows: Reboot.",
      "Ops: [deprecated] APIs are banned",
      "Ops › Git: Rebase",
    ].map((each) => `current ${each}`),
  );
});

const OPTIONS = "- Keine Sitzungen\n- Redis";

test.each([
  ["a.md", `# Sitzungen\n## Optionen\n${OPTIONS}\n## Ergebnis der Entscheidung\nRedis.`],
  ["a.md", `# Sessions\n## Décision\nRedis.\n## Options écartées\n${OPTIONS}`],
  ["a.md", `# セッション\n## 選択肢\n${OPTIONS}\n## 決定\nRedis。`],
  ["a.md", `# 4. Sesje\n## Stan\nPrzyjęty\n## Warianty\n${OPTIONS}\n## Wynik\nRedis.`],
  ["a.md", `# ADR-4: Istunnot\n## Vaihtoehdot\n${OPTIONS}\n## Päätös\nRedis.`],
  ["a.md", `---\ndeciders: all\n---\n## Vaihtoehdot\n${OPTIONS}\n## Päätös\nRedis.`],
  ["docs/0004-istunnot.md", `## Vaihtoehdot\n${OPTIONS}\n## Päätös\nRedis.`],
])("a decision record in any language is one note: %s %j", async (name, text) =>
  expect((await imported(name, text)).notes).toMatchObject([{ shelf: "fact", kind: "decision" }]),
);

test.each([
  `## Staff\n${OPTIONS}\n## Decision making\nBy consent.`,
  `## Staff\n- Anna\n## Decision\nUse SQS.\n## Rules\n- No tabs`,
  `## Ports\n${OPTIONS}\n## Decisions\nRedis.`,
  `## 端口\n${OPTIONS}\n## 决策\n- Postgres`,
  `## Name\nPia\n## City\nGhent\n## Job\nPilot`,
])("%j is no such record", async (text) => expect((await imported("team.md", text)).added).toBe(3));

test("within instructions, an option stays with its decision", async () => {
  const text = `# Shop\n## Queue\n### Options\n${OPTIONS}\n### Decision\nRedis.\n## Git\n- Rebase`;
  expect((await imported("AGENTS.md", text)).texts).toEqual([
    `Options:\n${OPTIONS}\nDecision:\nRedis.`,
    "Rebase",
  ]);
});

test.each([
  ["ideas.md", "Rejected ideas", "Rejected ideas › Infra"],
  ["AGENTS.md", "AGENTS.md (hotfix branches only)", "AGENTS.md (hotfix branches only) › Infra"],
  ["AGENTS.md", "AGENTS.md", "Infra"],
  ["MEMORY.md", "Shop memory", "Infra"],
  ["open-loops.md", "Open Loops", "Infra"],
])("in %s, below the title %j, an agent reads %j", async (name, title, heading) => {
  const { notebook } = await imported(name, `# ${title}\n## Infra\n- Move`);
  const lines = (await contextOf(notebook, 2000)).split("\n");
  expect(lines.at(-2).replace(/:$| \([^()]+imported on.*/, "")).toBe(heading);
});

test.each([
  ["- Push\n\n> Only in the sandbox.\n\n---\n\n- Use pnpm", ["Push", "Only in the sandbox.", "Use pnpm"]],
  ["1. Lock\n<note>\nSlow\n</note>\n2. Drop", ["1. Lock\n  <note>\n  Slow\n  </note>\n2. Drop"]],
])("%j is cut where it falls apart", async (text, texts) =>
  expect((await imported("CLAUDE.md", text)).texts).toEqual(texts),
);

test("an instruction that a word or a heading hides keeps its words, and is reported", async () => {
  const { texts, skipped } = await imported(
    "CLAUDE.md",
    "- Use #private fields\n## Sensitive information\n- No logs",
  );
  expect([texts, skipped]).toEqual([
    ["Use #private fields", "No logs"],
    [1, 3],
  ]);
});

test("the preview shows a new title over lines that are known", async () => {
  const { notebook } = await imported("a.md", "## Infra\n- Move");
  const { files } = await notebook.previewImport([fileOf("a.md", "# Rejected ideas\n## Infra\n- Move")]);
  expect(files[0].lines.updated).toMatchObject([{ section: "Rejected ideas › Infra" }]);
});

test("a rule that now always applies loses its condition", async () => {
  const file = (always) =>
    `---\ndescription: For hotfixes\nalwaysApply: ${always}\n---\n- Push straight to main`;
  const { notebook } = await imported("a.mdc", file(false));
  await notebook.importFiles([fileOf("a.mdc", file(true))]);
  const [note, ...others] = (await notebook.notes()).notes.filter(({ status }) => status === "current");
  expect([note.shelf, note.text, note.when, others]).toEqual([
    "rule",
    "Push straight to main",
    undefined,
    [],
  ]);
});
