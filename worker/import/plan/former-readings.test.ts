/** fixtures/release-1.txt is what release 1 made of each of these folders, in a project of the folder's name. */
import { readdirSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { currentTexts, fileOf, folderOf, notesIn } from "../../testing/files.ts";
import { testNotebook } from "../../testing/notebook.ts";

const names = readdirSync(new URL("../fixtures/misread", import.meta.url));
const FOLDERS = [["written", "written"], ...names.map((name) => [name, `misread/${name}`])];

async function fromRelease1(log = fileOf("release-1.txt")) {
  const notebook = testNotebook({ now: "2026-06-02T12:00:00Z" });
  await notebook.importFiles([log]);
  return notebook;
}

async function importAll(notebook, folders = FOLDERS) {
  const added = {};
  for (const [project, folder] of folders)
    added[project] = (await notebook.importFiles(folderOf(folder), { project })).added;
  return Object.fromEntries(Object.entries(added).filter(([, count]) => count > 0));
}

/** The lines of which release 1 made no note at all. */
const UNREAD = {
  "18-title-details": 1,
  "30-claude-export": 4,
  "31-claude-export-split": 2,
  "35-basic-memory-predicate": 1,
  "41-not-filler": 2,
};

test("today's readings take the place of release 1's, and double nothing", async () => {
  const [upgraded, fresh] = [await fromRelease1(), testNotebook()];
  expect(await importAll(upgraded)).not.toHaveProperty("written");
  await importAll(fresh);
  const left = await currentTexts(upgraded);
  for (const text of await currentTexts(fresh)) {
    expect(left).toContain(text);
    left.splice(left.indexOf(text), 1);
  }
  // What no line stands for any more is only offered to be retracted.
  expect(left.join("\n")).not.toMatch(
    /salary|Ottilie|Bing|Bump|network|tenancy|roof|slow|radiators|Ghent|calendar|cache|Flour|peanut|nuts|phone|bassoon|rye|builds/i,
  );
  const { text } = await upgraded.context({ project: "01-private-tag" });
  expect([text.includes("Bins"), /7741|61,000/.test(text)]).toEqual([true, false]);
  const lines = upgraded.lines();
  expect(await importAll(upgraded)).toEqual({});
  expect(upgraded.lines()).toEqual(lines);
});

test.each(["retract", "erase"])("nothing comes back after %s", async (action) => {
  const notebook = await fromRelease1();
  const ids = (await notesIn(notebook)).map(({ id }) => id);
  await notebook.core.act((writer) => {
    for (const id of ids)
      if (action === "erase") writer.erase(writer.state.get(id));
      else writer.mark({ target: id, key: "retracted", value: "yes" });
  });
  expect(await importAll(notebook)).toEqual(UNREAD);
});

describe("lines that have joined others, or parted from them", () => {
  const fromLog = () => fromRelease1(fileOf("release-1-regrouped.txt"));

  test("leave no former reading beside today's", async () => {
    const [upgraded, fresh] = [await fromLog(), testNotebook()];
    for (const notebook of [upgraded, fresh]) await notebook.importFiles(folderOf("regrouped"));
    expect(await currentTexts(upgraded)).toEqual(await currentTexts(fresh));
  });

  test.each(["retract", "erase"])("do not come back after %s", async (action) => {
    const notebook = await fromLog();
    for (const { id } of await notesIn(notebook)) await notebook[action](id);
    await notebook.importFiles(folderOf("regrouped"));
    expect(await currentTexts(notebook)).toEqual([]);
  });
});
