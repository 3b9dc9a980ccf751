import { describe, expect, test } from "vitest";
import { currentTexts, fileOf, imported, notesIn } from "../../testing/files.ts";
import { testNotebook } from "../../testing/notebook.ts";

const told = async (notebook) =>
  (await notebook.notes()).notes.flatMap(({ status, text }) => (status === "current" ? text : [])).sort();
const idOf = async (notebook, words) => (await notesIn(notebook)).find(({ text }) => text.includes(words)).id;
const again = (notebook, name, text, options) => notebook.importFiles([fileOf(name, text)], options);
const HOUSE = "## House\n- The port is 5555\n- Sees a counsellor on Fridays\n";

test("a line that plainly succeeds a public one stays public, and any other starts private and says so", async () => {
  const { notebook } = await imported("a.md", `${HOUSE}- Bins`);
  await notebook.edit(await idOf(notebook, "counsellor"), { private: true });
  const { problems } = await again(
    notebook,
    "a.md",
    "## House\n- The port is 6060\n- Goes to therapy weekly\n- Bins",
  );
  expect(await told(notebook)).toEqual(["Bins", "The port is 6060"]);
  expect(problems).toMatchObject([{ line: 3, message: expect.stringContaining("starts private") }]);
});

test("a file that came in as private stays so, though every line changes", async () => {
  const { notebook } = await imported("a.md", HOUSE, { private: true });
  await again(notebook, "a.md", "- Owes money\n- Drinks");
  expect(await told(notebook)).toEqual([]);
});

test.each([
  ["renamed", "b.md", `${HOUSE}- Sees one on Mondays too`],
  ["renamed and reworded", "b.md", HOUSE.replace("Sees a counsellor on Fridays", "Is in therapy")],
  ["moved", "flat/a.md", HOUSE.replace("Sees a counsellor on Fridays", "Is in therapy")],
])("a file that is %s keeps what it hid", async (_, name, text) => {
  const { notebook } = await imported("home/a.md", HOUSE);
  await notebook.edit(await idOf(notebook, "counsellor"), { private: true });
  await again(notebook, name, text);
  expect(await told(notebook)).toEqual(["The port is 5555"]);
});

test("a pasted line whose nearest note is private starts private, and the others do not", async () => {
  const { notebook } = await imported("pasted.md", "- Takes sertraline daily\n- Has a dog");
  await notebook.edit(await idOf(notebook, "sertraline"), { private: true });
  await again(
    notebook,
    "pasted.md",
    "- Has been on sertraline since the spring\n- Has a dog\n- Cycles to work",
  );
  expect(await told(notebook)).toEqual(["Cycles to work", "Has a dog"]);
});

test("a file goes to its own project while another is open", async () => {
  const { notebook } = await imported("a.md", HOUSE, { project: "home" });
  await again(notebook, "a.md", `${HOUSE}- Bins go out`, { project: "work", projectIsDefault: true });
  expect((await notesIn(notebook)).map(({ project }) => project)).toEqual(["home", "home", "home"]);
});

test.each([
  "name,notes\nCy,Has a dog\n@,Allergic to peanuts",
  "who,allergy\nCy,dogs\n@,peanuts",
  "- Cy: Has a dog\n- @: Allergic to peanuts",
  "- Cy has a dog\n- @ is allergic to peanuts",
])("in %j, Eva's line does not strike Maeva's", async (text) => {
  const name = text.startsWith("-") ? "a.md" : "a.csv";
  const { notebook } = await imported(name, text.replace("@", "Maeva"));
  await again(notebook, name, text.replace("@", "Eva"));
  expect(await currentTexts(notebook)).toHaveLength(3);
});

test("the preview shows every cell that is saved, and a changed cell is a change", async () => {
  const rows = (salary) => `name,notes,salary\nAnna,Likes calls,${salary}\nBen,Has a dog,1`;
  const { notebook, notes } = await imported("a.csv", rows(50));
  expect(notes[0].source).toBe("a.csv:2");
  const { files } = await notebook.previewImport([fileOf("a.csv", rows(60))]);
  expect(files[0].lines.changed).toMatchObject([{ text: "Anna: Likes calls; salary: 60" }]);
});

test("the same correction in the app and in the file is known, and can change again", async () => {
  const { notebook } = await imported("a.md", HOUSE);
  await notebook.edit(await idOf(notebook, "5555"), { text: "The port is 6060" });
  for (const _ of [1, 2])
    expect((await again(notebook, "a.md", HOUSE.replace("5555", "6060"))).added).toBe(0);
  await again(notebook, "a.md", HOUSE.replace("5555", "7"));
  expect(await currentTexts(notebook)).toEqual(["Sees a counsellor on Fridays", "The port is 7"]);
});

test("an erased row stays out with a full stop added", async () => {
  const { notebook } = await imported("a.csv", "name,notes\nAnna,Is ill\nBen,Has a dog");
  await notebook.erase(await idOf(notebook, "ill"));
  expect((await again(notebook, "a.csv", "name,notes\nAnna,Is ill.\nBen,Has a dog")).added).toBe(0);
});

test("steps that hold a retracted line wait for a tick", async () => {
  const { notebook } = await imported(
    "CLAUDE.md",
    "- Bump the version\n- Upload to the mirror\n- Tag the commit",
  );
  await notebook.retract(await idOf(notebook, "mirror"));
  const steps = [fileOf("CLAUDE.md", "1. Bump the version\n2. Upload to the mirror\n3. Tag the commit")];
  const { ticket, files } = await notebook.previewImport(steps);
  const [line] = files[0].lines.changed;
  expect(line).toMatchObject({ private: true, was: ["Bump the version", "Tag the commit"] });
  await notebook.acceptImport(ticket, { [line.id]: { private: false } });
  expect(await told(notebook)).toEqual([line.text]);
});

test("a line under another heading takes it, unless the person chose its section", async () => {
  const { notebook, notes } = await imported("a.md", HOUSE);
  await notebook.edit(notes[1].id, { section: "Mine" });
  for (const heading of ["Flat", "Shed"]) await again(notebook, "a.md", HOUSE.replace("House", heading));
  expect((await notesIn(notebook)).map(({ section }) => section)).toEqual(["Shed", "Mine"]);
});

test("a long text has ordered parts, and leaves none behind when it shrinks", async () => {
  const steps = (count) =>
    Array.from({ length: count }, (_, at) => `${at + 1}. Do thing${at} ${"well ".repeat(40)}`.trim()).join(
      "\n",
    );
  const { notebook, texts } = await imported("CLAUDE.md", steps(25));
  expect([texts.length, texts.join("\n")]).toEqual([3, steps(25)]);
  await again(notebook, "CLAUDE.md", steps(12));
  expect((await currentTexts(notebook)).join("\n")).toBe(steps(12));
});

describe.each(["markdown", "json", "csv"])(
  "in our own %s export, a mark that is typed into a note",
  (format) => {
    test.each(["[private] $&", "$& #private", "$& <!-- private -->", "~~$&~~"])(
      "as %s takes it from agents",
      async (typed) => {
        const notebook = testNotebook();
        for (const text of ["The port is 5555", "Use #private fields"])
          await notebook.note({ text, shelf: "fact" });
        const text = await (await notebook.exportNotes(format)).blob.text();
        await again(notebook, "notes", text.replace("The port is 5555", typed));
        expect([await told(notebook), (await notesIn(notebook)).length]).toEqual([
          ["Use #private fields"],
          2,
        ]);
      },
    );
  },
);

test.each(["markdown", "json", "csv"])(
  "our own %s export takes a value after a strike, and marks anywhere",
  async (format) => {
    const [home, other] = [testNotebook(), testNotebook()];
    for (const text of ["Port is 80", "Owes money", "Lives in Graz"])
      await home.note({ text, shelf: "fact" });
    const text = await (await home.exportNotes(format)).blob.text();
    await again(home, "notes", text.replace("Port is 80", "~~$&~~ Port is 81"));
    expect(await told(home)).toEqual(["Lives in Graz", "Owes money", "Port is 81"]);
    await again(
      other,
      "notes",
      text.replace("Owes money", "$& [private]").replace("Lives in Graz", "~~$&~~"),
    );
    expect(await told(other)).toEqual(["Port is 80"]);
  },
);

describe.each([
  ["private", (notebook, id) => notebook.edit(id, { private: true })],
  ["erased", (notebook, id) => notebook.erase(id)],
])("beside a note that is %s", (_, hide) => {
  test.each([
    ["Never do this", ["Push to main"]],
    ["Client Zorblax", []],
  ])("a line takes the new heading %j", async (section, open) => {
    const { notebook, notes } = await imported("a.md", "## Me\n- Zorblax\n## Allowed\n- Push to main");
    await hide(notebook, notes[0].id);
    await again(notebook, "a.md", `## ${section}\n- Push to main`);
    expect(await told(notebook)).toEqual(open);
    expect((await notesIn(notebook)).at(-1)).toMatchObject({ section });
  });

  test("its words stay hidden when they move to another file, and later lines there do not", async () => {
    const notebook = testNotebook();
    const bring = (index, people) =>
      notebook.importFiles([
        fileOf("m/MEMORY.md", `- Bins${index}`),
        fileOf("m/people.md", `- Ben rows${people}`),
      ]);
    await bring("\n- Anna has diabetes", "");
    await hide(notebook, await idOf(notebook, "Anna"));
    await bring("", "\n- She takes insulin");
    expect(await told(notebook)).toEqual(["Ben rows", "Bins"]);
    await notebook.importFiles([fileOf("m/MEMORY.md", "- Bins"), fileOf("m/shed.md", "- The roof is felt")]);
    expect(await told(notebook)).toContain("The roof is felt");
  });
});

test("a line that moves to another file, heading or list replaces its note", async () => {
  const notebook = testNotebook();
  const bring = (a, b) =>
    notebook.importFiles([
      fileOf("m/a.md", `## Stack\n- Bins${a}`),
      fileOf("m/b.md", `## Infra\n- Rows${b}`),
    ]);
  await bring("\n- The database is Postgres\n- The cache is Redis", "");
  await bring("", "\n- The database is Postgres\n\nMind these:\n- The cache is Redis");
  expect(await told(notebook)).toEqual([
    "Bins",
    "Mind these: The cache is Redis",
    "Rows",
    "The database is Postgres",
  ]);
});

test.each(["- Marta has a burnout", "- Team\n  - Priya leads platform\n  - Marta has a burnout"])(
  "a line that is cut out of a private note stays private in another import: %j",
  async (text) => {
    const { notebook } = await imported("a.md", "- People\n  - Marta has a burnout\n  - Kenji is on a plan", {
      private: true,
    });
    await again(notebook, "b.md", "- Bins\n- Team\n  - Priya leads platform");
    await again(notebook, "b.md", `- Bins\n${text}`);
    expect((await told(notebook)).join()).not.toContain("Marta");
  },
);

test("an erased line is followed out of a file whose notes have since got its place in the repository", async () => {
  const notebook = testNotebook();
  const bring = (a, b, place) =>
    notebook.importFiles(
      [fileOf("m/a.md", `- Bins\n\nMind these:\n- Rows${a}`), fileOf("m/b.md", `- Shed${b}`)],
      {
        locations: Object.fromEntries(
          ["m/a.md", "m/b.md"].map((name) => [name, { path: `/${name}`, file: place && `./${name}` }]),
        ),
      },
    );
  await bring("\n- Owes money", "");
  await notebook.erase(await idOf(notebook, "money"));
  await bring("\n- Owes money", "", true);
  await bring("", "\n- Owes money", true);
  expect((await told(notebook)).join()).not.toContain("money");
});

test("once a private line has left, a public one may grow again", async () => {
  const { notebook, notes } = await imported(
    "CLAUDE.md",
    "- Owes money\n- Bins\n- Run the tests before you push",
  );
  await notebook.edit(notes[0].id, { private: true });
  for (const more of ["", " and the linter"])
    await again(notebook, "CLAUDE.md", `- Bins\n- Run the tests${more} before you push`);
  expect(await told(notebook)).toEqual(["Bins", "Run the tests and the linter before you push"]);
});

describe("a list that is pasted again", () => {
  test("adds and revives nothing under other dates and headings", async () => {
    const { notebook, notes } = await imported(
      "pasted.md",
      "[2025-01-01] - Lives in Leeds\n[2025-01-01] - Has a dog",
    );
    await notebook.retract(notes[0].id);
    const { added } = await again(
      notebook,
      "pasted.md",
      "## Identity\n[unknown] - Lives in Leeds.\n[unknown] - Has a dog",
    );
    expect([added, await told(notebook)]).toEqual([0, ["Has a dog"]]);
  });

  test("holds its new lines back if one of its lines was erased", async () => {
    const { notebook, notes } = await imported("pasted.md", "- Has bipolar disorder\n- Has a dog");
    await notebook.erase(notes[0].id);
    await again(notebook, "pasted.md", "- User has bipolar disorder\n- Has a dog");
    expect(await told(notebook)).toEqual(["Has a dog"]);
  });
});

test("what a pasted list says of the person is proposed as no rule", async () => {
  const { notes } = await imported("pasted.md", "- User is diabetic\n- User never drinks\n- Never use emoji");
  expect(notes.map(({ shelf }) => shelf)).toEqual(["fact", "fact", "rule"]);
});

test("a later export of an account is its source, however much is reworded", async () => {
  const exported = (memory) => JSON.stringify([{ conversations_memory: memory, account_uuid: "a1" }]);
  const { notebook } = await imported("d1/memories.json", exported("Ruta lives in Bergen."));
  await again(notebook, "d2/memories.json", exported("Has moved to Oslo."), { retractGone: true });
  expect(await told(notebook)).toEqual(["Has moved to Oslo."]);
});

describe("our own Markdown export, edited", () => {
  async function edited(...changes) {
    const notebook = testNotebook();
    await notebook.note({ text: "The port is 5555", shelf: "fact", project: "shop" });
    const text = await (await notebook.exportNotes("markdown")).blob.text();
    for (const change of changes) await again(notebook, "notes.md", change(text));
    return notebook;
  }

  test.each([
    ["a tag", (text) => text.replace("- The", "- [private] The")],
    ["a field", (text) => text.replace('{"', '{"private":true,"')],
    ["a heading", (text) => text.replace("- The", "### Private\n- The")],
    ["a strike", (text) => text.replace("The port is 5555", "~~$&~~")],
  ])("takes a note from agents by %s", async (_, change) => {
    const notebook = await edited(change);
    expect([await told(notebook), (await notesIn(notebook)).length]).toEqual([[], 1]);
  });

  test("changes one line twice", async () => {
    const notebook = await edited(
      ...["6060", "7070"].map((port) => (text) => text.replace("is 5555", `is 5555 or ${port}`)),
    );
    expect(await told(notebook)).toEqual(["The port is 5555 or 7070"]);
  });

  test("adds a rule to the project that it stands under", async () => {
    const notebook = await edited((text) => `${text}\n## Rules\n\n- No tabs\n`);
    expect((await notesIn(notebook)).find(({ text }) => text === "No tabs")).toMatchObject({
      shelf: "rule",
      project: "shop",
    });
  });
});
