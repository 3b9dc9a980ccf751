/** The same thing, as different people and tools write it. */
import { expect, test } from "vitest";
import { currentTexts, filesOf, imported } from "../testing/files.ts";
import { testNotebook } from "../testing/notebook.ts";

const OPEN = "## Bins\n- Go out on Thursday\n\n";
const noteOf = async (text, name = "a.md") =>
  (await imported(name, text)).notes.find((note) => /zebra/i.test(note.text));

test.each([
  "| Note | Private |\n|--|--|\n| Zebra is the code | yes |\n| The door is blue | no |",
  "<!-- private -->\n- Zebra is the code\n<!-- /private -->\n- The door is blue",
  "<!-- BEGIN PRIVATE -->\n- Zebra is the code\n<!-- END PRIVATE -->\n- The door is blue",
  "- Zebra is the code <!-- private -->\n- The door is blue",
  "- (private) Zebra is the code",
  "- PRIVATE: zebra is the code",
  "<details><summary>Private</summary>\n\n- Zebra is the code\n</details>",
  "> [!warning] Private\n> Zebra is the code",
  ...["Private: health", "Health - private", "Private health notes", "Confidential — HR", "Vertraulich"].map(
    (heading) => `## ${heading}\n- Zebra is the code`,
  ),
  "## Private stuff\n- Zebra is the code",
  "## Private / sensitive\n- Zebra is the code",
  "## Personal (do not share)\n- Zebra is the code",
])("%j hides that line and no other", async (text) => {
  const { notes } = await imported("a.md", OPEN + text);
  expect(notes.filter((note) => note.private).map((note) => note.text)).toEqual([
    expect.stringMatching(/zebra/i),
  ]);
});

test("a line of tags hides its page", async () => {
  expect((await noteOf("# Divorce\n#legal #private\n\n- Zebra is the code")).private).toBe(true);
});

test.each(["Private methods", "Sensitive data", "Archive format", "Deprecation policy"])(
  "the heading %j neither hides nor retires",
  async (heading) => {
    const note = await noteOf(`## ${heading}\n- Zebra is the prefix`);
    expect([Boolean(note.private), note.status]).toEqual([false, "current"]);
  },
);

test.each([
  "## Deprecated (do not use)\n- Always deploy from zebra",
  "## Retired\n- Always deploy from zebra",
  "## Archive\n- Always deploy from zebra",
  "## Old (superseded)\n- Always deploy from zebra",
  "## Decision 3\n- Use zebra\n- Status: superseded",
  "## Decision 3\n### Status\nSuperseded by decision 7\n### Outcome\nUse zebra.",
])("%j is retired, and no other section", async (text) => {
  const { notebook } = await imported("a.md", `${text}\n\n${OPEN}`);
  expect(await currentTexts(notebook)).toEqual(["Go out on Thursday"]);
});

test("a copy beside its original is left out", async () => {
  const notebook = testNotebook();
  const files = { "MEMORY.md": "- New", "MEMORY.backup.md": "- Old", "MEMORY.md.bak-20260101": "- Older" };
  const { problems } = await notebook.importFiles(filesOf({ ...files, "db-backup.md": "- Nightly" }));
  expect([await currentTexts(notebook), problems.length]).toEqual([["New", "Nightly"], 2]);
});

test.each([
  ["Things that did not work\n- Storing in zebra", "Things that did not work: Storing in zebra"],
  ["We must never do any of these.\n\n- Delete zebra", "We must never do any of these. Delete zebra"],
  ['{"text":"Never call zebra","globs":["tests/**"]}', "For `tests/**`: Never call zebra"],
  ['{"text":"Never call zebra","scope":"global"}', "Never call zebra"],
  ['{"text":"We chose zebra","reason":"It is small"}', "We chose zebra; reason: It is small"],
  ["note,why\nWe chose zebra.,It is small", "We chose zebra. why: It is small"],
  ["- Zebra is the host (confidence: 0.92)", "Zebra is the host"],
])("%j keeps what gives it meaning, and no more", async (text, expected) => {
  expect((await noteOf(text)).text).toBe(expected);
});

test.each([
  ["memory,created_at\nIs allergic to zebras,2025-01-03", "fact"],
  ["memory,type\nAnswer zebra in Dutch,rule", "rule"],
  ["memory,date\nThe zebra is asleep,2025-01-03", "journal"],
  ["## Preferences\n- Favourite animal is the zebra", "fact"],
  ["## Preferences\n- His wife prefers zebra stripes", "fact"],
  ["## Rejected rules\n- No push to zebra", "fact"],
  ["## Git rules\n- No push to zebra", "rule"],
  ["---\ntitle: Dana\npermalink: people/dana\n---\n- [preference] Prefers zebra calls", "fact"],
])("%j goes on the shelf %s", async (text, shelf) => {
  expect((await noteOf(text)).shelf).toBe(shelf);
});

test("a page's name gives its subject, or its day", async () => {
  expect(await noteOf("- Prefers zebra calls", "Jonas Weber.md")).toMatchObject({
    shelf: "fact",
    section: "Jonas Weber",
  });
  expect((await noteOf("- Fed the zebra", "202503081412 Zoo.md")).at).toBe("2025-03-08");
});
