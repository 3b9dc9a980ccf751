import { describe, expect, test } from "vitest";
import { imported } from "../../testing/files.ts";
import { testNotebook } from "../../testing/notebook.ts";

const md = (text, name = "notes.md") => imported(name, text);

test("MEMORY.md gives a note per bullet or paragraph, with its heading, date and line", async () => {
  const { notes, problems } = await imported("MEMORY.md");
  expect(notes.map((n) => [n.section, n.shelf, n.at, n.status, n.text])).toEqual([
    ["Overview", "fact", undefined, "current", "Birdwatching app for the café crowd.\nAndroid first."],
    ["Dev setup", "fact", undefined, "current", "The default port is 5555"],
    ["Dev setup", "fact", undefined, "current", "Model `finch-4-5-20251001` tags the calls"],
    ["Dev setup", "fact", undefined, "current", "Entry point: src/__init__.py, coloured #ff8800"],
    ["Recent changes (2026-03-09)", "fact", "2026-03-09", "current", "Added the map filter"],
    ["Recent changes (2026-03-09)", "fact", "2026-03-09", "current", "Replaced the geocoder"],
    ["Decisions", "fact", "2026-04-11", "replaced", "Storage is SQLite."],
    ["Decisions", "fact", "2026-05-19", "replaced", "Storage is MySQL."],
    ["Decisions", "fact", "2026-05-20", "current", "Storage is Postgres."],
    ["Rules", "rule", undefined, "current", "feedback_tests.md — run the tests before calling a change done"],
  ]);
  expect(notes[1]).toMatchObject({
    source: "MEMORY.md:8",
    origin: "MEMORY.md (Warbler memory)",
    imported: true,
  });
  expect(notes[6].source).toBe("MEMORY.md:17 (superseded 2026-04-12 (planning))");
  expect(notes[8]).toMatchObject({ basis: "stated", kind: "decision", replaces: [notes[7].id] });
  expect(problems).toEqual([]);
});

test("a topic file is one rule with its reason, and its front matter is no problem", async () => {
  const { notes, skipped } = await imported("feedback_tests.md");
  expect(notes.map(({ shelf, text }) => [shelf, text])).toEqual([
    [
      "rule",
      "When a route changes:\n- write a test that calls it\n- leave the models alone\nWhy: Model tests broke on every refactor.\nHow to apply: Start in `tests/routes/`.",
    ],
  ]);
  expect(skipped).toEqual([]);
});

test("a daily log keeps dates, checkboxes, column names and commands", async () => {
  const { notes, problems } = await imported("2026-02-11-0930.md");
  expect(notes.map(({ at, text }) => `${at} ${text}`)).toEqual([
    "2026-02-11 今天把服务器迁移到了法兰克福机房",
    "2026-02-11 待办： [x] 更新域名解析",
    "2026-02-11 待办： [ ] 通知客服团队",
    "2026-02-09 Резервные копии теперь делаются каждую ночь",
    "2026-02-11 프론트엔드는 Svelte로 바꾸기로 했다",
    "2026-02-11 Service: gateway; Port: 8443",
    "2026-02-11 Service: metrics; Port: 9102",
    "2026-02-11 The old host stays up until March.",
    "2026-02-11 Restart with:\n```sh\nsystemctl restart gateway\n```",
  ]);
  expect(problems).toEqual([]);
});

test("a basic-memory note gives kinds, checkboxes and relations", async () => {
  const { notes } = await imported("basic-memory-note.md");
  expect(notes.map(({ kind, text }) => [kind, text])).toEqual([
    ["observation", "method: A cold overnight proof gives a better crust #bread"],
    ["decision", "Use 75% hydration for the weekday loaf"],
    ["observation", "[x] Buy rye flour"],
    ["observation", "Sourdough pairs with Lentil soup"],
  ]);
  expect(notes[0].section).toBe("Sourdough › Observations");
});

describe("a list from a chat", () => {
  test("ChatGPT's keeps sub-lists, strikes nothing, and reports the greeting and the sign-off", async () => {
    const { notes, skipped } = await imported("chatgpt-list.txt");
    expect(notes.map(({ at, status }) => `${at} ${status}`)).toEqual(
      ["2024-03-11", "2024-06-02", "2025-01-19", "2025-09-30"].map((at) => `${at} current`),
    );
    expect(notes[2].text).toMatch(
      /^User is building .* parts:\n- an offline field guide\n- a call recorder$/,
    );
    expect(skipped).toEqual([1, 13]);
  });

  test("Claude's is unwrapped, and its instructions are rules", async () => {
    const { notes } = await imported("claude-export.md");
    expect(notes.map(({ at, shelf, text }) => [at, shelf, text])).toEqual([
      ["2025-02-14", "rule", "Give the answer first, then the reasoning."],
      [undefined, "rule", "Never use emoji in commit messages."],
      [undefined, "fact", "Marine surveyor; speaks Estonian and English."],
      ["2026-01-08", "fact", "Warbler: birdwatching app, in closed beta."],
    ]);
  });

  test.each([
    "Has a dog\nLives in Graz",
    "• Has a dog\n• Lives in Graz",
    "Of course! Here’s what I know:\n\n**About you**\n- Has a dog\n- Lives in Graz\n\nWant me to change anything?",
    "Das habe ich bisher über dich gespeichert:\n\n1. [2025-01-02] Has a dog\n2. [2025-01-03] Lives in Graz\n\nSag Bescheid.",
    "[2025-01-02]: Has a dog\n[unknown]: Lives in Graz",
    "Voilà.\n```text\n- Has a dog\n- Lives in Graz\n```",
    "Here you go:\n```\n- Has a dog\n- Lives in Graz",
  ])("%j", async (text) => expect((await md(text)).texts).toEqual(["Has a dog", "Lives in Graz"]));
});

test.each([
  [
    "## Next\n* Keep in sync\n[2025-07-31] - Wired it\n[2025-08-02] - Merged",
    ["Keep in sync", "Wired it", "Merged"],
  ],
  [
    "## Decision\nA\n## Log\n[2025-07-31] - Wired it\n[2025-08-02] - Merged\n\n- B",
    ["A", "Wired it", "Merged", "B"],
  ],
  ["Ports:\n- 80\n- 443", ["Ports: 80", "Ports: 443"]],
  ["- Alice\n  - likes tea\n    - green\n  - has a cat", ["Alice\n- likes tea\n  - green\n- has a cat"]],
  ["- Build:\n  ```\n  make\n  make test\n  ```", ["Build:\n```\nmake\nmake test\n```"]],
  ["# A\nRestart with:\n```\nup\n```", ["Restart with:\n```\nup\n```"]],
  ["Restart with:\n```\nup\n```", ["Restart with:\n```\nup\n```"]],
  ["- Use tabs\n- **Why:** the linter wants them", ["Use tabs\nWhy: the linter wants them"]],
  [
    "- See [the docs](https://example.com/a_(b)) and *this*",
    ["See the docs (https://example.com/a_(b)) and this"],
  ],
  [
    "- Globs src/**/*.ts, 2*3*4, Vec<String>, C:\\new\\.git and `**x**`",
    ["Globs src/**/*.ts, 2*3*4, Vec<String>, C:\\new\\.git and `**x**`"],
  ],
  ["A full sentence.\n---\nAnother one.", ["A full sentence.", "Another one."]],
  ["<!-- a\nb -->\n- kept <!-- c -->\n***\n> [!note]\n> quoted", ["kept", "quoted"]],
  ["<details><summary>More</summary>\n\n- inside\n</details>", ["More: inside"]],
  ["| a | b |\n|---|---|\n| x \\| y | `p|q` |", ["a: x | y; b: `p; q`"]],
  ["Steps:\n1. Build\n\n- Unrelated", ["Steps:\n1. Build", "Unrelated"]],
  ["# Day\n09:41 fixed it\n10:02 deployed", ["09:41 fixed it", "10:02 deployed"]],
  ["**History**\n\n*Recent months*\n\nBuilt Warbler.", ["Built Warbler."]],
  ["Holidays:\n- 2026-01-02", ["Holidays: 2026-01-02"]],
  ["    - indented", ["indented"]],
  [
    "This paragraph was wrapped by an editor at a fixed\nwidth, and is one note.",
    ["This paragraph was wrapped by an editor at a fixed width, and is one note."],
  ],
  ["- The API is ~~REST~~ tRPC", ["The API is tRPC"]],
  [
    "No mocks.\n\n**Why:**\n- they lied\n\n**How to apply:**\n- use Docker\n- ask",
    ["No mocks.\nWhy:\n- they lied\nHow to apply:\n- use Docker\n- ask"],
  ],
  ["No mocks.\n\nRelated: [[testing]]", ["No mocks.\nRelated: testing"]],
  ["## Stack\nBackend\n- Go\n- Postgres", ["Backend: Go", "Backend: Postgres"]],
  ["## Desk\n**Editor**: Vim\n**Shell:** zsh", ["Editor: Vim\nShell: zsh"]],
  ["## Ops\n> [!warning] Staging\n> shares the bucket", ["Staging:\nshares the bucket"]],
  ["- **Hosts:**\n  - alpha", ["Hosts: alpha"]],
  ["---\ntitle: Coffee\npermalink: coffee\n---\n- [[Tea]]", ["Coffee links to Tea"]],
])("each note stands alone: %j", async (text, texts) => expect((await md(text)).texts).toEqual(texts));

test.each([
  ["- Installed（2026-02-10安装）", "2026-02-10"],
  ["- Shipped *(2026-04-13)*", "2026-04-13"],
  ["- **Feb 23, 2026** - Shipped", "2026-02-23"],
  ["- Live – 2026-03-10.", "2026-03-10"],
  ["- The key was rotated on 2026-03-10.", undefined],
  ["# 2026\n## 21 февраля\n- Поход", "2026-02-21"],
  ["## 21 февраля\n- Поход", undefined],
  ["- 2026-03-01\n  - Shipped", "2026-03-01"],
  ["2026-03-01\nShipped", "2026-03-01"],
  ["---\ndate: 2026-01-05\n---\nShipped", "2026-01-05"],
  ["| Date | What |\n|-|-|\n| 2026-01-05 | Shipped |", "2026-01-05"],
  ["- The passport expires 2031-04-01", undefined],
  ["# 2026\n- May 5 is a holiday", undefined],
  ["- Tax return (due 2026-07-31)", undefined],
  ["- See memory/2026-03-01.md and (v3.11.10)", undefined],
  ["## Deadline 2026-09-01\n- Send the form", undefined],
])("the date of %j is %s", async (text, at) =>
  expect((await md(text)).notes.map((note) => note.at)).toEqual([at]),
);

test.each([
  ["- ~~Fix the login~~ done\n- Fix the logout", ["retracted", "current"]],
  ["- ~~Office is in Graz~~ (2026-02-01)\n- Coffee is free", ["expired", "current"]],
  ["- ~~Fix the login~~ Done\n- Fix the logout", ["retracted", "current"]],
  ["- ~~Das Büro ist in Graz~~ ersetzt am 2026-02-01", ["expired"]],
  ["- ~~Rent is 900~~ (now 950)", ["replaced", "current"]],
  ["- ~~Package manager is npm~~ pnpm", ["replaced", "current"]],
  ["- ~~修复登录~~ 已完成", ["retracted"]],
  ["- ~~Port is 80~~ now 8080", ["replaced", "current"]],
  ["- ~~npm~~ pnpm", ["replaced", "current"]],
  ["- ~~We build with React~~ Svelte", ["replaced", "current"]],
  ["- ~~REST~~ → GraphQL (2026-01-05)", ["replaced", "current"]],
  ["- Public API is tRPC\n- ~~Public API is REST~~ superseded 2026-04-12", ["current", "replaced"]],
  ["## A\n- ~~Port is 1~~ superseded 2026-04-12\n## B\n- Port is 2", ["expired", "current"]],
])("a struck line is never current: %j", async (text, statuses) => {
  const { notes } = await md(text);
  const inFile = notes.sort((a, b) => text.indexOf(a.text) - text.indexOf(b.text));
  expect(inFile.map(({ status }) => status)).toEqual(statuses);
});

test("long text is split at sentences and never cut", async () => {
  const text = Array.from({ length: 200 }, (_, index) => `Sentence number ${index} is here.`).join(" ");
  const { texts } = await md(`- ${text}`);
  expect(texts.length).toBe(3);
  expect(texts.join(" ")).toBe(text);
});

test("a long list and a long table keep their lead-in, column names and line numbers", async () => {
  const rows = (spell) => Array.from({ length: 350 }, (_, index) => spell(index)).join("\n");
  const { notes } = await md(
    `Hosts:\n${rows((i) => `- h${i}`)}\n\n| Name | Port |\n|--|--|\n${rows((i) => `| s${i} | ${i} |`)}`,
  );
  expect(notes.length).toBe(700);
  expect(notes[349]).toMatchObject({ text: "Hosts: h349", source: "notes.md:351" });
  expect(notes[699]).toMatchObject({ text: "Name: s349; Port: 349", source: "notes.md:704" });
});

test.each([
  "_Last updated: 2026-03-14_",
  "*(none yet)*",
  "- **Pronouns:**",
  "![diagram](a.png)",
  "[docs]: https://example.org",
  "- [Setup](#setup)",
])("%j is reported, and no note", async (line) => {
  const { texts, skipped } = await md(`# Memory\n\n${line}\n\n## Setup\n- Port is 80`);
  expect({ texts, skipped }).toEqual({ texts: ["Port is 80"], skipped: [3] });
});

test.each([
  ["- We decided to launch on 2026-02-03", "fact", undefined],
  ["- The launch is scheduled on 2026-02-03", "fact", undefined],
  ["## Servers (updated 2026-03-20)\n- Port is 80", "fact", "2026-03-20"],
  ["## Facts\n- [inferred] Always green before a release", "fact", undefined],
  ["## Roadmap for 2026-06-01\n- Maps", "fact", undefined],
])("%j stands on the %s shelf, dated %s", async (text, shelf, at) => {
  expect((await md(text)).notes.map((note) => [note.shelf, note.at])).toEqual([[shelf, at]]);
});

test("headings that lost their marks in a copy are still headings", async () => {
  const { notes } = await md("Work context\nSam is a nurse.\n\nInstructions\n[unknown] - Short answers");
  expect(notes.map(({ section, shelf, text }) => [section, shelf, text])).toEqual([
    ["Work context", "fact", "Sam is a nurse."],
    ["Instructions", "rule", "Short answers"],
  ]);
});

test("a project's memory folder gives its notes, and none of its index", async () => {
  const notebook = testNotebook();
  const notes = [
    ["Be brief", "rule"],
    ["Port is 80", "fact"],
    ["Shipped", "journal"],
  ];
  for (const [text, shelf] of notes) await notebook.note({ text, shelf, project: "warbler" });
  const { blob, name } = await notebook.projectZip({ project: "warbler" });
  expect((await imported(name, blob)).notes.map(({ text, shelf }) => [text, shelf]).sort()).toEqual(notes);
});
