import { strFromU8, unzipSync } from "fflate";
import { describe, expect, test } from "vitest";
import { currentTexts, fileOf, filesOf, folderOf, imported, notesIn } from "../testing/files.ts";
import { testNotebook } from "../testing/notebook.ts";
import { UPDATES } from "./plan/step.ts";

const list = (name, ...lines) => [fileOf(name, lines.map((line) => `- ${line}\n`).join(""))];
const contextOf = async (notebook, project) => (await notebook.context({ project })).text;
const [KEPT, A, B] = ["Logs go to syslog", "The port is 5555", "The port is 6060"];

describe("only the same source strikes its earlier lines", () => {
  const [one, other] = ["Allergic to penicillin", "Allergic to peanuts"];
  test.each([
    ["two pastes", list("pasted.md", one), list("pasted.md", other)],
    ["two pastes that share a line", list("pasted.md", KEPT, one), list("pasted.md", KEPT, other)],
    ["two files of one name", list("MEMORY.md", one), list("MEMORY.md", other)],
    ["two files of one pattern", list("MEMORY.md", A, one), list("MEMORY.md", B, other)],
    [
      "two repositories",
      list("shop/memory/MEMORY.md", KEPT, one),
      list("blog/memory/MEMORY.md", KEPT, other),
    ],
  ])("not %s", async (_, first, second) => {
    const notebook = testNotebook();
    for (const files of [first, second]) await notebook.importFiles(files);
    expect((await notesIn(notebook)).filter(({ status }) => status !== "current")).toEqual([]);
    expect(await currentTexts(notebook)).toEqual(expect.arrayContaining([one, other]));
  });

  test("and namesakes stay apart when one of them changes", async () => {
    const notebook = testNotebook();
    for (const lines of [
      [KEPT, "CI is green"],
      ["Written in Go", A],
    ])
      await notebook.importFiles(list("MEMORY.md", ...lines));
    await notebook.importFiles(list("MEMORY.md", KEPT, "CI is green", B));
    await notebook.importFiles(list("MEMORY.md", "Written in Go", "The port is 7"));
    expect(await currentTexts(notebook)).toEqual(["CI is green", KEPT, B, "The port is 7", "Written in Go"]);
  });
});

describe("importing again", () => {
  test("a line's new version keeps what the person set, and the preview says so", async () => {
    const { notebook, notes } = await imported("a.md", `- ${KEPT}\n- ${A}`);
    const set = {
      private: true,
      pinned: true,
      shelf: "rule",
      importance: "high",
      until: "2027-01-01",
      source: "wiki",
    };
    await notebook.edit(notes[1].id, set);
    const { ticket, files } = await notebook.previewImport(list("a.md", KEPT, B));
    expect(files[0].lines.changed).toMatchObject([{ private: true, shelf: "rule", keeps: ["pinned"] }]);
    await notebook.acceptImport(ticket);
    expect((await notesIn(notebook)).find(({ text }) => text === B)).toMatchObject({
      ...set,
      replaces: [notes[1].id],
    });
  });

  test("a line stays private whose correction the person made private", async () => {
    const { notebook, notes } = await imported("a.md", `- ${KEPT}\n- ${A}`);
    await notebook.edit(notes[1].id, { text: "The port is 1", private: true });
    await notebook.importFiles(list("a.md", KEPT, B));
    expect(await contextOf(notebook)).not.toContain("port is");
  });

  test.each([
    [`[private] ${A}`, "private"],
    [`<private>${A}</private>`, "private"],
    [`~~${A}~~`, "struck"],
  ])("%s is shown, and takes effect", async (line, update) => {
    const { notebook } = await imported("a.md", `- ${KEPT}\n- ${A}`);
    const { ticket, files } = await notebook.previewImport(list("a.md", KEPT, line));
    expect(files[0].lines.updated).toMatchObject([{ text: A, updates: [UPDATES[update]] }]);
    await notebook.acceptImport(ticket);
    expect(await contextOf(notebook)).not.toContain("5555");
  });

  test("erased text comes in anew only when asked for, and then once", async () => {
    const { notebook, notes } = await imported("a.md", `- ${A}`, { project: "old" });
    await notebook.erase(notes[0].id);
    for (const project of ["new", "old"]) {
      expect((await notebook.previewImport(list("a.md", A), { project })).files[0].erased).toBe(1);
      expect((await notebook.importFiles(list("a.md", A), { project, anew: true })).added).toBe(1);
      expect(await notebook.importFiles(list("a.md", A), { project })).toEqual({
        added: 0,
        known: 1,
        problems: [],
      });
    }
  });
});

describe("a preview", () => {
  test("is not accepted once the notebook would make something else of it", async () => {
    const notebook = testNotebook();
    const { ticket } = await notebook.previewImport(list("a.md", KEPT, B));
    await notebook.importFiles(list("a.md", KEPT, A));
    await expect(notebook.acceptImport(ticket)).rejects.toThrow(/changed since this preview/);
    expect(await currentTexts(notebook)).toEqual([KEPT, A]);
  });

  test("gives every note what was chosen for the text", async () => {
    const notebook = testNotebook();
    const chosen = { private: true, project: "home", importance: "high", until: "2027-01-01" };
    await notebook.acceptImport((await notebook.previewImport(list("pasted.md", KEPT, A), chosen)).ticket);
    expect(await notesIn(notebook)).toMatchObject([chosen, chosen]);
  });

  test("shows skipped text, and takes it when it is ticked", async () => {
    const notebook = testNotebook();
    const files = [fileOf("a.md", "- Tea is at four %%bring cake%%"), fileOf(".trash/b.md", "- Old")];
    const [{ problems }, bin] = (await notebook.previewImport(files)).files;
    expect([problems, bin.question]).toMatchObject([[{ line: 1, text: "bring cake" }], { about: "leftOut" }]);
    const answers = { "a.md": { kept: problems }, [bin.name]: { wanted: true } };
    const report = await notebook.acceptImport((await notebook.previewImport(files, { answers })).ticket);
    expect([report.problems, await currentTexts(notebook)]).toEqual([
      [],
      ["Old", "Tea is at four", "bring cake"],
    ]);
  });

  test("lets a line replace a note that the person ticks, and keeps it private", async () => {
    const notebook = testNotebook();
    const { id } = await notebook.note({
      text: "The dentist is Dr Patel in Leeds",
      shelf: "fact",
      private: true,
    });
    const { ticket, files } = await notebook.previewImport(
      list("a.md", "Changed dentist, away from Dr Patel"),
    );
    const [line] = files[0].lines.new;
    await notebook.acceptImport(ticket, { [line.id]: { replaces: [id] } });
    expect(await notesIn(notebook)).toMatchObject([{ status: "replaced" }, { private: true }]);
  });

  test("asks about a secret, which is held back until it is answered", async () => {
    const notebook = testNotebook();
    const secrets = ["one", "two", "three"].map((word) => `DB_PASSWORD=s3cret-${word}`);
    const { ticket, files } = await notebook.previewImport(
      list("a.md", ...secrets, "The password is in the vault"),
    );
    const lines = files[0].lines.new;
    expect(lines.map(({ secret }) => Boolean(secret))).toEqual([true, true, true, false]);
    const { problems } = await notebook.acceptImport(ticket, {
      [lines[0].id]: { private: true },
      [lines[1].id]: { share: true },
    });
    expect([(await contextOf(notebook)).match(/s3cret-\w+/g), problems]).toMatchObject([
      ["s3cret-two"],
      [{ line: 3 }],
    ]);
    expect(await notebook.held()).toMatchObject([{ note: { text: secrets[2] } }]);
  });

  test("keeps a chat's personal facts out of the projects that got them all", async () => {
    const notebook = testNotebook();
    await notebook.setProject("work", { general: "all" });
    const { ticket, open, files } = await notebook.previewImport(folderOf("misread/38-chat-memories"));
    expect([open, files[0].fromChat]).toEqual([{ projects: ["work"], inUse: false }, true]);
    const phone = files[0].lines.new.find(({ text }) => text.includes("iPhone"));
    await notebook.acceptImport(ticket, { [phone.id]: { shelf: "rule" } }, { onlyRulesFor: open.projects });
    expect((await contextOf(notebook, "work")).match(/metric|iPhone|therapist|euros/g).sort()).toEqual([
      "iPhone",
      "metric",
    ]);
  });

  test.each([
    [
      {
        "code/AGENTS.md": "- Top",
        "code/shop/.git": "",
        "code/shop/web/AGENTS.md": `- ${A}`,
        "code/blog/.git/HEAD": "",
        "code/blog/a.md": `- ${B}`,
      },
    ],
    [{ "code/shop/CLAUDE.md": `- ${A}`, "code/blog/.cursor/rules/a.mdc": `- ${B}` }],
    [
      {
        "projects/-home-dana-shop/memory/MEMORY.md": `- ${A}`,
        "projects/-home-dana-blog/memory/MEMORY.md": `- ${B}`,
      },
    ],
  ])("offers a project for each repository in %j", async (files) => {
    const notebook = testNotebook();
    await notebook.note({ text: "Lives in Graz", shelf: "fact" });
    await notebook.acceptImport((await notebook.previewImport(filesOf(files))).ticket);
    expect((await contextOf(notebook, "shop")).match(/5555|6060|Graz/g)).toEqual(["5555"]);
    expect((await contextOf(notebook, "blog")).match(/5555|6060|Graz/g)).toEqual(["6060"]);
  });
});

test("a project's zip holds ends, sources and the general rules, and reads back", async () => {
  const notebook = testNotebook();
  await notebook.createProject("shed");
  await notebook.note({ text: "Be brief", shelf: "rule" });
  await notebook.note({ text: "Lives in Graz", shelf: "fact" });
  await notebook.note({
    text: "The permit is valid",
    shelf: "fact",
    project: "shed",
    until: "2027-01-01",
    source: "the letter",
  });
  const { blob, name } = await notebook.projectZip({ project: "shed" });
  const text = Object.values(unzipSync(new Uint8Array(await blob.arrayBuffer())))
    .map((bytes) => strFromU8(bytes))
    .join("\n");
  expect(text).toContain("The permit is valid {true until 2027-01-01; source: the letter}");
  expect((await imported(name, blob)).notes.map(({ text, until }) => [text, until]).sort()).toEqual([
    ["Be brief", undefined],
    ["The permit is valid", "2027-01-01"],
  ]);
});

test("a line that one of two files hides is private", async () => {
  const notebook = testNotebook();
  await notebook.importFiles([...list("a.md", A), ...list("b.md", `[private] ${A}`)]);
  expect(await notesIn(notebook)).toMatchObject([{ private: true }]);
});

test("a chat's memories stay out of a project that is only the one at hand", async () => {
  const notebook = testNotebook();
  const files = [...folderOf("misread/40-unfenced-answer"), ...list("a.md", A)];
  await notebook.importFiles(files, { project: "work", projectIsDefault: true });
  expect((await notesIn(notebook)).map(({ project }) => project)).toEqual([null, null, "work"]);
});

test("a file's new date of saving revives and replaces nothing", async () => {
  const file = (day, ...more) => [
    fileOf("a.md", `---\nupdated: ${day}\n---\n- Fixed the car\n- ${[A, ...more].join("\n- ")}`),
  ];
  const notebook = testNotebook();
  await notebook.importFiles(file("2025-01-01"));
  for (const { id } of await notesIn(notebook)) await notebook.retract(id);
  await notebook.importFiles(file("2025-02-01", KEPT));
  expect(await currentTexts(notebook)).toEqual([KEPT]);
});

test("a host that knows where files lie tells namesakes apart, and hears what was replaced", async () => {
  const notebook = testNotebook();
  const bring = (place, line) =>
    notebook.importFiles(list("api/a.md", KEPT, line), {
      locations: { "api/a.md": { path: `${place}/api/a.md` } },
      reportChanges: true,
    });
  await bring("/work", A);
  expect((await bring("/home", B)).problems).toEqual([]);
  expect((await bring("/work", "The port is 7")).problems).toMatchObject([
    { line: 2, message: expect.stringContaining("replaces") },
  ]);
  expect(await currentTexts(notebook)).toEqual([KEPT, B, "The port is 7"]);
});

test("a cancelled preview that reaches the importer last does not displace the wanted one", async () => {
  const notebook = testNotebook();
  const { ticket } = await notebook.previewImport(list("a.md", KEPT), { project: "shed" });
  const late = notebook.previewImport(list("a.md", KEPT), { job: "late" });
  await notebook.cancel("late");
  await expect(late).rejects.toMatchObject({ name: "Cancelled" });
  expect((await notebook.acceptImport(ticket)).added).toBe(1);
});
