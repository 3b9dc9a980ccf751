/** Public files that may not be copied into the project. Without them, these checks are skipped. */
import { existsSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { fileOf, folderOf } from "../testing/files.ts";
import { testNotebook } from "../testing/notebook.ts";

const SAMPLES = new URL("../../../shared/samples/", import.meta.url);
const read = (path) => readFileSync(new URL(path, SAMPLES), "utf8");

test.skipIf(!existsSync(SAMPLES))("real memory files give their results", async () => {
  const notebook = testNotebook();
  const counts = {
    "MEMORY.md": 31,
    "PROJECT.md": 9,
    "feedback_testing.md": 1,
    "project_document_parser.md": 1,
    "mem0_export.json": 4,
  };
  for (const [project, added] of Object.entries(counts)) {
    const files = [fileOf(project, read(`real/${project}`))];
    expect(await notebook.importFiles(files, { project })).toMatchObject({ added });
    expect(await notebook.importFiles(files, { project })).toMatchObject({ added: 0, known: added });
  }
  for (const [project, added] of [
    ["optmem-store", 70],
    ["real/optmem-hand-edited", 16],
  ]) {
    const files = folderOf(new URL(project, SAMPLES).href);
    expect(await notebook.importFiles(files, { project })).toEqual({ added, known: 0, problems: [] });
  }
  const vector = read("../vectors/optmem-store-16-lines.txt").trim().split("\n");
  expect((await notebook.cover({ project: "optmem-store", lines: 16 })).map(({ text }) => text)).toEqual(
    vector.map((line) => line.replace(/^#\d+(?:-\d+| [\d-]{10}) /, "").trim()),
  );
  expect((await notebook.cover({ project: "real/optmem-hand-edited", lines: 4 }))[0]).toMatchObject({
    count: 8,
    written: true,
  });
});

/** The fixture is release 1's log of these files after it erased each note, so it has their ids and none of their words. */
test.skipIf(!existsSync(SAMPLES))(
  "what an earlier release imported and erased reaches no agent",
  async () => {
    const notebook = testNotebook();
    await notebook.importFiles([fileOf("release-1-public.txt")]);
    for (const project of ["real", "optmem-store"])
      await notebook.importFiles(folderOf(new URL(project, SAMPLES).href), { project });
    expect((await notebook.notes()).notes).toEqual([]);
  },
);
