/** fixtures/release-1.txt is what release 1 made of the first 46 folders, each in a project of its name. */
import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { currentTexts, fileOf, folderOf, notesIn } from "../../testing/files.ts";
import { testNotebook } from "../../testing/notebook.ts";

const NAMES = readdirSync(new URL("../fixtures/misread", import.meta.url)).filter((name) => name < "47");

async function importAll(notebook) {
  for (const project of NAMES)
    await notebook.importFiles(folderOf(`misread/${project}`), { project, retractGone: true });
  return notebook;
}

async function fromRelease1() {
  const notebook = testNotebook({ now: "2026-06-02T12:00:00Z" });
  await notebook.importFiles([fileOf("release-1.txt")]);
  return notebook;
}

test("the notes of a file that its folder now leaves out can be retracted", async () => {
  const [notebook, project] = [await fromRelease1(), "44-logseq-trash"];
  const files = folderOf(`misread/${project}`);
  const names = ["notes/", ...files.map(({ name }) => name)];
  const locations = Object.fromEntries(names.map((name) => [name, { path: `/${name}` }]));
  const told = async () => (await notebook.context({ project })).text;
  expect(await told()).toContain("canoe");
  await notebook.importFiles(files, { project, locations, retractGone: true });
  expect(await told()).toContain("ten gears");
  expect(await told()).not.toContain("canoe");
});

test("a file that is cut otherwise today is a file that changed: every note arrives, once", async () => {
  const [upgraded, fresh] = [await importAll(await fromRelease1()), await importAll(testNotebook())];
  const [left, wanted] = [await currentTexts(upgraded), await currentTexts(fresh)];
  expect(left.filter((text) => wanted.includes(text))).toEqual(wanted);
  // What stays came from files that are left out whole today, or was garbled past recognition.
  const others = (await notesIn(upgraded)).filter(
    ({ status, text }) => status === "current" && !wanted.includes(text),
  );
  expect(
    others
      .map(({ file }) => file)
      .filter((file) => !/logseq\/|dream|config|feedback|projects|notatki/.test(file)).length,
  ).toBe(
    (await notesIn(await fromRelease1())).filter(({ project }) => project === "written" || project === "home")
      .length,
  );
  expect((await upgraded.context({ project: "02-obsidian-comment" })).text).not.toContain("exhausting");
  const lines = upgraded.lines();
  expect((await importAll(upgraded)).lines()).toEqual(lines);
});
