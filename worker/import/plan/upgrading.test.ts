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

test("a file that is cut otherwise today is a file that changed: every note arrives, once", async () => {
  const [upgraded, fresh] = [await importAll(await fromRelease1()), await importAll(testNotebook())];
  const [left, wanted] = [await currentTexts(upgraded), await currentTexts(fresh)];
  expect(left.filter((text) => wanted.includes(text))).toEqual(wanted);
  const others = (await notesIn(upgraded)).filter(
    ({ status, text, project }) => status === "current" && project !== "written" && !wanted.includes(text),
  );
  expect(others.map(({ project, text }) => `${project}: ${text}`)).toEqual([]);
  const lines = upgraded.lines();
  expect((await importAll(upgraded)).lines()).toEqual(lines);
});
