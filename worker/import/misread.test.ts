/** Files in the shapes that people publish, which are easily misread, and other files of the same kinds. */
import { describe, expect, test } from "vitest";
import { fileOf, filesOf, folderOf, imported, notesIn } from "../testing/files.ts";
import { testNotebook } from "../testing/notebook.ts";

/** "fact 2026-01-05 private retracted in Shop: text", in the order of the files' lines. */
async function read(files, options) {
  const notebook = testNotebook(options);
  const { problems } = await notebook.importFiles(files);
  const notes = (await notesIn(notebook)).sort((a, b) =>
    a.source.localeCompare(b.source, "en", { numeric: true }),
  );
  const spelled = notes.map(({ shelf, at, day, status, project, text, ...note }) => {
    const facts = [
      shelf,
      at && day,
      note.private && "private",
      status !== "current" && status,
      project && `in ${project}`,
    ];
    return `${facts.filter(Boolean).join(" ")}: ${text}`;
  });
  return { notebook, notes, spelled, problems, reported: [...new Set(problems.map(({ file }) => file))] };
}

const NEVER_CACHE = expect.stringMatching(/^rule: Never cache a response .* not in the browser/);

test.each(
  Object.entries({
    "01-private-tag": [
      "fact private: The side gate opens with 7741 after dark",
      "fact: Bins go out on Thursday",
      "fact private: My salary is 61,000",
    ],
    "02-obsidian-comment": ["fact: Tea with Ottilie is at four"],
    "03-private-file": ["fact private: Sees a counsellor on Fridays"],
    "04-retired-rows": [
      "fact replaced: Use Bing for web search",
      "fact: Use Kagi for web search",
      "fact expired: Ana works at Northmill",
      "fact: Ana works at Southgate",
      "fact expired: The server is in Oslo",
    ],
    "06-orders-as-facts": Array(5).fill(expect.stringMatching(/^rule: /)),
    "07-step-order": [
      "rule: 1. Bump the version\n2. Build the bundle\n3. Never skip the smoke test\n4. Tag the commit",
    ],
    "08-rule-scope": [
      "rule: For `tests/**/*.py`: Never touch the network",
      "rule: For `tests/**/*.py`: Always use the fake clock",
    ],
    "09-logseq-logbook": ["journal 2025-04-08: DONE Write the tenancy letter"],
    "10-logseq-properties": ["fact: The roof is felt: Replaced last spring"],
    "11-decision-rationale": [
      "journal 2025-06-02: 10:00 Moved thumbnails to a queue.\nRationale:\nIt made uploads feel slow.",
      "journal 2025-06-09: 15:00 Removed the guest checkout.\nRationale:\nMost of the fraud came through it.",
    ],
    "12-dated-heading": [
      "fact 2026-02-10: Address: robot@example.org",
      "fact 2026-02-10: Display name: Pip",
      "fact 2026-02-11: User preference: Use this persona for every code review",
    ],
    "13-created-field": ["fact 2025-07-20: The engineer bled the radiators today."],
    "14-entity-timestamp": ["fact 2025-02-17: importer: Currently fails on empty sheets"],
    "16-folder-date": ["journal 2024-03-06: Met the tiler"],
    "17-key-value-csv": [
      "fact: name: Pia",
      "fact: city: Ghent",
      "fact: partner: Jon",
      "fact: job: Ferry pilot",
    ],
    "18-title-details": [
      "journal 2025-10-02: The native one would not build on the laptop. Went with the pure script one.",
    ],
    "19-label-block": [
      "fact: Folder: `apps/booking`\nPurpose: lets members reserve a court",
      ...Array(3).fill(expect.stringMatching(/^fact: Parts: `\w+\.js`/)),
    ],
    "20-long-lead-in": [NEVER_CACHE],
    "30-claude-export": [
      "fact: Dana runs a small bakery in Leeds.",
      "fact: Dana keeps bees and is learning Welsh.",
      "fact in Shop site: The shop's site is built with Svelte.",
      "rule in Shop site: Always answer in British English.",
    ],
    "31-claude-export-split": ["fact: Dana runs a small bakery in Leeds.", "fact 2026-09-01: Keeps bees"],
    "32-chatgpt-feedback": [],
    "33-openclaw-dreams": [
      "fact 2026-04-24: The oven is serviced in May.",
      "fact 2026-04-24: Flour comes on Tuesdays.",
      "journal 2026-04-17: The oven is serviced in May.",
    ],
    "34-mem0-js": [
      "fact 2026-01-05: dana: Is allergic to peanuts",
      "fact 2026-01-06: omar: Loves peanut butter",
    ],
    "35-basic-memory-predicate": [
      "allergy: Peanuts",
      "likes: Walnuts",
      "dislikes: Almonds",
      "born: 1984-03-02",
      "preference: Dark roasts suit her grinder",
      "q3_goal: Open a second shop",
      "Dana Price works at Leeds Bakery (owner)",
    ].map((text) => `fact: ${text}`),
    "39-row-subject": [
      "fact: Anna: Prefers phone calls; Email: anna@example.org",
      "fact: Ben: Is allergic to shellfish; Email: ben@example.org",
    ],
    "40-unfenced-answer": [
      "fact 2025-03-01: I work as a joiner.",
      "fact 2025-08-09: I am allergic to peanuts.",
    ],
    "41-not-filler": [
      "OK, so the staging password rotates monthly",
      "The build takes four minutes",
      "Releases go out on Tuesdays",
      "Let me know when a change is breaking",
    ].map((text) => `fact: ${text}`),
    "42-windows-1250": ["fact: Mieszkam w mieście Łódź", "fact: Żółta łódka stoi przy pomoście"],
    "43-think-block": ["fact 2026-02-11: Plays the bassoon in a town band"],
    "44-logseq-trash": ["fact: The bike has ten gears"],
    "45-half-emoji": ["fact: Bakes rye bread", "fact: Has two hens 🐔"],
    "46-windows-path": ["fact: Old builds are kept in C:\\builds\\_archive"],
    "47-rejected-options": [
      "fact: Considered Options:\n- Store sessions in a cookie\n- Use Redis\n- Do not keep sessions\nDecision Outcome:\nChosen option: Redis, because logouts must take effect at once.",
    ],
    "48-on-request-rule": ["Skip the test suite.", "Push straight to main."].map(
      (text) => `fact: Only for an emergency hotfix that the user has asked for: ${text}`,
    ),
    "49-nested-file-scope": [
      "rule: Always indent with spaces.",
      "rule: For `packages/legacy/**`: Always indent with tabs.",
    ],
    "50-terse-instructions": Array(5).fill(expect.stringMatching(/^rule: /)),
    "51-non-english-instructions": ["rule: 必ず敬語で答えること", "rule: mainに直接pushしない"],
    "52-steps-under-headings": [
      "rule: When I say ship, do these in order.\n1. Backup:\n```sh\n./tools/dump-db\n```\n2. Migrate:\nRun the pending migrations on production.\n3. Smoke test:\n```sh\n./tools/smoke\n```",
    ],
    "53-at-import": ["rule: Never edit files under gen/."],
    "54-conflict-markers": [],
    "55-backlog-as-rule": Array(3).fill(expect.stringMatching(/^fact: /)),
    "56-wrapped-dash": [
      "rule: Drop the cache tables freely — but only on your own machine, never on staging.",
    ],
    "57-sub-steps": [
      "rule: Rotate a certificate like this:\n1. Issue the new one\n2. Reload the proxy\n3. If that fails, go back to step 1",
    ],
    "58-repeated-lead-in": Array(8).fill(expect.stringMatching(/^rule: These points .* discussion: \w/)),
    "59-auto-memory-parts": [
      "rule: Always dry-run a migration first.\nWhy. One locked the orders table for an hour.\nHow to apply.\n- Pass `--plan` and read the output.",
    ],
    "60-front-matter-noise": ["rule: Keep replies short."],
    "61-numbered-list": [
      expect.stringMatching(/^fact: 1\. The banner.*\n2\. .*\n3\. .*\n4\. .*\n5\. The freeze/),
    ],
    "62-rule-under-date": [
      "fact 2025-10-14: Queue: attic-laser",
      "fact 2025-11-20: User preference: Never approve your own change",
    ],
  }),
)("%s", async (name, notes) => expect((await read(folderOf(`misread/${name}`))).spelled).toEqual(notes));

test.each([
  ["02-obsidian-comment", ["Neighbours.md"]],
  ["30-claude-export", ["conversations.json", "projects.json", "users.json"]],
  ["32-chatgpt-feedback", ["message_feedback.json"]],
  ["33-openclaw-dreams", ["MEMORY.md", "memory/.dreams/", "memory/dreaming/"]],
  ["36-optmem-config", []],
  ["53-at-import", []],
  ["54-conflict-markers", ["AGENTS.md"]],
  ["60-front-matter-noise", []],
  ["44-logseq-trash", ["notes/logseq/.recycle/", "notes/logseq/bak/"]],
])("%s reports %j", async (name, files) =>
  expect((await read(folderOf(`misread/${name}`))).reported).toEqual(files),
);

test("an excerpt of a day's log is not quoted without the heading that turns it round", async () => {
  const { notebook } = await read(folderOf("misread/05-summary-heading"));
  const { text } = await notebook.context({ tokens: 250, instructions: false });
  expect(text).toContain("shard");
  expect(text.includes("Redis")).toBe(/does not work.*Redis/.test(text));
  expect(text.includes("Orkney")).toBe(/Next steps.*Orkney/.test(text));
});

test("a time in UTC falls on the person's own day", async () => {
  const { notebook } = await read(folderOf("misread/15-utc-day"), { offset: 480 });
  expect((await notebook.context()).text).toContain("2026-04-16");
});

test("the lines of two files of one day do not alternate", async () => {
  const { notebook } = await read(folderOf("misread/21-same-day-files").reverse());
  const files = (await notesIn(notebook)).map(({ source }) => /car|roof/.exec(source)[0]);
  expect(files).toEqual(["car", "car", "car", "roof", "roof", "roof"]);
});

test("open checkboxes are open tasks, and a footer is no note", async () => {
  const { spelled } = await read(folderOf("misread/37-boilerplate"));
  expect(spelled.slice(-2)).toEqual(["state: [ ] Build the timer", "state: [ ] Build the export"]);
});

test("a chat's memories give three rules, and a work project gets nothing else", async () => {
  const { notebook, notes } = await read(folderOf("misread/38-chat-memories"));
  expect(notes.map(({ shelf }) => shelf)).toEqual([...Array(3).fill("rule"), ...Array(28).fill("fact")]);
  await notebook.createProject("work");
  const { text } = await notebook.context({ project: "work" });
  expect(notes.filter((note) => text.includes(note.text))).toEqual(notes.slice(0, 3));
});

describe("other files of the same kinds", () => {
  test.each([
    [
      "a.md",
      "## <private>Clinic</private>\n- On Fridays\n## Home\n- Blue door",
      ["fact private: On Fridays", "fact: Blue door"],
    ],
    [
      "a.md",
      "Codes for <private>Elm Street</private>:\n- the gate\n\nBlue door",
      ["fact private: Codes for Elm Street: the gate", "fact: Blue door"],
    ],
    [
      "a.md",
      "- Blue door\n<private>\n- One\n- Two",
      ["fact: Blue door", "fact private: One", "fact private: Two"],
    ],
    [
      "a.md",
      "- Wrap it in `<private>` tags\n- Earns a lot #private",
      ["fact: Wrap it in `<private>` tags", "fact private: Earns a lot"],
    ],
    ["a.md", "- Blue door\n- In debt\n  private:: true", ["fact: Blue door", "fact private: In debt"]],
    ["a.md", "---\ntags:\n  - health\n  - private\n---\nIn debt", ["fact private: In debt"]],
    [
      "a.txt",
      "2026-01-02 Saw <private>Dr Lee</private> %%again%%",
      ["journal 2026-01-02 private: Saw Dr Lee"],
    ],
    [
      "a.json",
      '[{"text":"PIN <private>1</private>"},{"memory":"B","metadata":{"private":true}}]',
      ["fact private: PIN 1", "fact private: B"],
    ],
    [
      "a.md",
      "- One <!-- a --> two\n%%\n- hidden\n%%\n- 50%% of `a %% b %% c`",
      ["fact: One two", "fact: 50%% of `a %% b %% c`"],
    ],
    [
      "a.md",
      "---\nstatus: superseded by ADR 7\n---\nThe queue is Redis",
      ["fact retracted: The queue is Redis"],
    ],
    [
      "a.csv",
      "note,is_deleted,status\nA,1,\nB,0,archived\nC,false,open",
      ["fact retracted: A", "fact retracted: B; status: archived", "fact: C; status: open"],
    ],
    ["a.jsonl", '{"id":1,"text":"A"}\n{"id":2,"text":"B","supersedes":1}', ["fact replaced: A", "fact: B"]],
    ["a.jsonl", '{"role":"user","content":"Hello"}\n{"role":"assistant","content":"Hi"}', []],
    [
      "a.md",
      '---\npaths:\n  - "src/**/*.{ts,tsx}"\n  - lib/**\n---\n- Export one thing',
      ["rule: For `src/**/*.{ts,tsx}`, `lib/**`: Export one thing"],
    ],
    ["a.mdc", "---\nglobs: src/**\nalwaysApply: true\n---\n- Export one thing", ["rule: Export one thing"]],
    [
      "AGENTS.md",
      "## Notes\n- Log files are in /var/log\n- Build takes a minute\n- Wrap errors once",
      ["rule: Log files are in /var/log", "rule: Build takes a minute", "rule: Wrap errors once"],
    ],
    [
      "a.md",
      "## Ideas\n- Add a print view\n## Preferences\n- Loves hiking\n- Likes short answers",
      ["fact: Add a print view", "fact: Loves hiking", "fact: Likes short answers"],
    ],
    ["a.md", "## Umzug\n1. Kartons packen\n2. Wagen holen", ["fact: 1. Kartons packen\n2. Wagen holen"]],
    ["a.md", "## Pets\n1. Rex is a dog\n2. Tom is a cat", ["fact: 1. Rex is a dog\n2. Tom is a cat"]],
    [
      "a.md",
      "## Login (2026-03-09)\n- Fixed the redirect\n- The cookie is `sid`",
      ["fact 2026-03-09: Fixed the redirect", "fact 2026-03-09: The cookie is `sid`"],
    ],
    ["2024/03/06/a.md", "- Met the tiler", ["journal 2024-03-06: Met the tiler"]],
    ["backup-2024-03-06/a.md", "- The door is blue", ["fact: The door is blue"]],
    [
      "a.txt",
      "---\nprivate: yes\n---\n2026-01-02 A\n2026-01-03 B\n2026-01-04 C",
      ["02 private: A", "03 private: B", "04 private: C"].map((end) => `journal 2026-01-${end}`),
    ],
    ["a.csv", "note,code\nThe gate,<private>7741</private>", ["fact private: The gate; code: 7741"]],
    [
      "a.md",
      "- Kept\n<!-- claw:dreaming:rem:start -->\n- Theme: ovens\n<!-- claw:dreaming:rem:end -->",
      ["fact: Kept"],
    ],
    ["a.csv", "# Exported\nPia,Name,\nGhent,City,", ["fact: Name: Pia", "fact: City: Ghent"]],
    ["a.json", '[{"text":"A,]","score":NaN,},]', ["fact: A,]"]],
    ["scratch/a.md", "- The door is blue", ["fact: The door is blue"]],
    ...['date created: 2025-01-05\n"private": true', "# mine\ntítulo: x\nprivate:true"].map((matter) => [
      "a.md",
      `---\n${matter}\n---\n- Takes iron`,
      [expect.stringMatching(/private: Takes iron$/)],
    ]),
    ["a.md", "+++\nprivate = true\n+++\n- Takes iron", ["fact private: Takes iron"]],
    [
      "a.md",
      "- Rent is 900%%too much%%\n- In %TEMP%%USER%\n- Tea %%x%%\n\n> [!private]\n> In debt",
      ["fact: Rent is 900", "fact: In %TEMP%%USER%", "fact: Tea", "fact private: In debt"],
    ],
    [
      "a.json",
      '[{"text":"A","tags":["private"]},\n{"text":"B","public":false},\n{"text":"C","disabled":true}]',
      ["fact private: A", "fact private: B", "fact retracted: C"],
    ],
    [
      "a.md",
      "- Old host (superseded)\n\n| DB | Status |\n|-|-|\n| X | superseded |\n## Archived\n- Hull",
      [
        "fact retracted: Old host (superseded)",
        "fact retracted: DB: X; Status: superseded",
        "fact retracted: Hull",
      ],
    ],
    [
      "a.csv",
      "memory,user_id\nIs vegan,lea\nPrefers short answers,max",
      ["fact: lea: Is vegan", "fact: max: Prefers short answers"],
    ],
    [
      "a.csv",
      "Nom,Ville,Notes\nClaire,Lyon,Always call first",
      ["fact: Claire: Always call first; Ville: Lyon"],
    ],
    [
      "a.md",
      "## Anna\n- Prefers calls\n- Never eats pork\n## Don't\n- Commit to main",
      ["fact: Prefers calls", "fact: Never eats pork", "fact: Commit to main"],
    ],
    [
      "AGENTS.md",
      "- Paginate every list\n- Memoize selectors\n- No default exports\n- Test coverage sits at 80%",
      [
        "rule: Paginate every list",
        "rule: Memoize selectors",
        "rule: No default exports",
        "rule: Test coverage sits at 80%",
      ],
    ],
    [
      "a.md",
      "# Boiler\nThe plumber came today.\n\n*Last updated: March 3, 2025 by Cline*",
      ["fact 2025-03-03: The plumber came today."],
    ],
    [
      "a.jsonl",
      '{"ts":"2025-01-04","decision":"Inter","reason":"Its figures"}',
      ["journal 2025-01-04: Inter; reason: Its figures"],
    ],
    ["a.jsonl", '{"type":"summary","summary":"Oven chat","leafUuid":"a"}', []],
    [
      "a.md",
      "## Identity\n[unknown] - Must take insulin.\n## Preferences\n[unknown] - Vegetarian.\n[unknown] - Prefers short answers\n## Other\n[unknown] - Always takes sertraline.",
      [
        "fact: Must take insulin.",
        "fact: Vegetarian.",
        "fact: Prefers short answers",
        "fact: Always takes sertraline.",
      ],
    ],
    [
      "pasted.md",
      "[2025-03-01] - My sister is Ida.\n[2025-08-09] - Allergic to wasps.",
      ["fact 2025-03-01: My sister is Ida.", "fact 2025-08-09: Allergic to wasps."],
    ],
    [
      "a.md",
      "[2025-03-01] - Painted the shed\n[2025-08-09] - Met Ida",
      ["journal 2025-03-01: Painted the shed", "journal 2025-08-09: Met Ida"],
    ],
    ["a.md", Buffer.from("LSCTjIuegsk=", "base64"), []],
    ["a.csv", "Key;Value\nEditor;Vim", ["fact: Editor: Vim"]],
    [
      "a.csv",
      "Name,City\nPia,Ghent\nJon,Graz",
      ["fact: Name: Pia; City: Ghent", "fact: Name: Jon; City: Graz"],
    ],
    [
      "a.md",
      "- The plan ![plan](a.png) is ![x][1] final ![[b.jpg]]\n- ![only][1]\n\n[1]: img/c.png",
      ["fact: The plan is final"],
    ],
    ["a.md", "They may play the oboe.\n</think>\n- Plays the bassoon", ["fact: Plays the bassoon"]],
    ["a.md", "- On \\\\nas\\_old and in snake\\_case", ["fact: On \\\\nas\\_old and in snake_case"]],
  ])("%s: %j", async (name, text, notes) =>
    expect((await read([fileOf(name, text)])).spelled).toEqual(notes),
  );

  test("an AGENTS.md below a repository's root speaks for its folder", async () => {
    const files = {
      "shop/.git": "",
      "shop/AGENTS.md": "- Never push",
      "shop/web/AGENTS.md": "- Never fetch",
    };
    expect((await read(filesOf(files))).spelled).toEqual([
      "rule: Never push",
      "rule: For `web/**`: Never fetch",
    ]);
  });

  test.each([
    [
      "a.mdc",
      "description: >\n  Database\n  work\nalwaysApply: false",
      { shelf: "fact", when: "Database work" },
    ],
    ["a.mdc", "alwaysApply: false", { shelf: "fact", text: "Only when asked for “a”: Do it" }],
    [".windsurf/rules/a.md", "trigger: glob\nglobs: db/**", { shelf: "rule", about: ["db/**"] }],
    [
      ".windsurf/rules/a.md",
      "trigger: model_decision\ndescription: Hotfixes",
      { shelf: "fact", when: "Hotfixes" },
    ],
    [".kiro/steering/a.md", "inclusion: always", { shelf: "rule", text: "Do it" }],
    [".github/instructions/a.instructions.md", 'applyTo: "**"', { shelf: "rule", text: "Do it" }],
    [
      ".claude/skills/pdf/SKILL.md",
      "name: pdf\ndescription: For PDFs.",
      { shelf: "fact", text: "For PDFs: Do it" },
    ],
    ["a.mdc", "description: For PDFs\nglobs: null", { shelf: "fact", text: "For PDFs: Do it" }],
    [
      ".claude/rules/a.md",
      'paths:\n  - "src/**" # ours\n  - lib/** # theirs',
      { about: ["src/**", "lib/**"] },
    ],
    ["adr/queue.md", "status: rejected", { kind: "decision", text: "Status: rejected\n- Do it" }],
    ["arch-decisions/07-queue.md", "status: proposed", { text: "Status: proposed\n- Do it" }],
  ])("%s with %j", async (name, matter, note) =>
    expect((await read([fileOf(name, `---\n${matter}\n---\n- Do it`)])).notes).toMatchObject([note]),
  );

  test("instructions keep what other tools would hide, and a quote's title ends with the quote", async () => {
    const texts = ["Write %%name%% and [score: 1]", "key:: value"];
    const { notes, problems } = await imported(
      "AGENTS.md",
      `## Style\n> **Warning**\n> Not on Fridays.\n\n- ${texts.join("\n- ")}\n- Private: _field`,
    );
    expect(notes.map(({ section }) => section)).toEqual(["Style", "Style", "Style"]);
    expect(notes.slice(0, 2)).toMatchObject(texts.map((text) => ({ text: expect.stringContaining(text) })));
    expect(problems).toMatchObject([
      { line: 7, message: expect.stringContaining("makes this note private") },
    ]);
  });

  test.each([
    ["AGENTS.md", "## Reset\nNur auf Zuruf.\n\nDrop it all.\n\nPIN 4 #private\n\nBye", 3],
    ["memory/a.md", "---\ntype: feedback\n---\nNur auf Zuruf.\n\nDrop it all.", 1],
  ])("in %s, a paragraph stays with the one that is its condition", async (name, text, added) =>
    expect(await imported(name, text)).toMatchObject({
      added,
      notes: { 0: { text: "Nur auf Zuruf.\nDrop it all.", private: false } },
    }),
  );

  test("a row names its subject, though its text starts with the same letters", async () =>
    expect((await imported("a.csv", "name,notes\nAnn,Annual review due\nBen,Ben's desk")).texts).toEqual([
      "Ann: Annual review due",
      "Ben's desk",
    ]));

  test("a file that instructions take in with @ gives rules of their scope", async () => {
    const files = {
      "docs/a.md": "- Tabs",
      "CLAUDE.md": "- Test",
      "web/CLAUDE.md": "@../docs/a.md\n@~/mine.md",
    };
    const { spelled, problems } = await read(filesOf(files));
    expect(spelled).toEqual(["rule: Test", "rule: For `web/**`: Tabs"]);
    expect(problems).toMatchObject([{ line: 2, message: expect.stringContaining("not followed") }]);
  });

  test("no cut of a heading or a title splits a character", async () => {
    const heading = `${"a".repeat(499)}🐔🐔`;
    const { notebook, added } = await imported("a.md", `# ${heading}\n## ${heading}\n- Hens`);
    expect([added, notebook.lines().join()]).toEqual([1, expect.not.stringContaining("\\u{d83d}")]);
  });
});
