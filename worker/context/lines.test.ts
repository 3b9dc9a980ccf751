import { strFromU8, unzipSync } from "fflate";
import { describe, expect, test } from "vitest";
import { PASTED } from "../notes/pasted.ts";
import { testNotebook } from "../testing/notebook.ts";

describe("what a general rule replaced", () => {
  const PERSONAL = "I earn 84k";
  const RULE = "Never mention my pay";
  const ways = {
    "written as a rule": (book, id) => book.note({ text: RULE, shelf: "rule", replaces: [id] }),
    "made a rule later": async (book, id) =>
      book.edit((await book.edit(id, { text: RULE })).result, { shelf: "rule" }),
    "linked later": async (book, id) =>
      book.edit((await book.note({ text: RULE, shelf: "rule" })).id, { replaces: [id] }),
  };

  test.each(Object.keys(ways))("stays out of work if it was a personal fact: %s", async (way) => {
    const book = testNotebook();
    await book.createProject("work");
    await ways[way](book, (await book.note({ text: PERSONAL, shelf: "fact" })).id);
    const { blob: zip } = await book.projectZip({ project: "work" });
    for (const { text } of [
      await book.context({ project: "work" }),
      await book.replyAnswer("CARRYOVER work abc\nSEARCH pay ;;\nEND 1", {}),
      await book.recallTool({ query: "pay" }, { agent: "codex", project: "work" }),
      {
        text: Object.values(unzipSync(new Uint8Array(await zip.arrayBuffer())))
          .map((file) => strFromU8(file))
          .join(),
      },
    ]) {
      expect(text).toContain(RULE);
      expect(text).not.toContain(PERSONAL);
    }
  });

  test("goes along if it was a rule too, and so does the past of a project's own rule", async () => {
    const book = testNotebook();
    await book.createProject("work");
    await book.edit((await book.note({ text: "Use tabs", shelf: "rule" })).id, { text: "Use spaces" });
    const { id } = await book.note({ text: "CI is slow", shelf: "fact", project: "work" });
    await book.note({ text: "Skip CI for docs", shelf: "rule", project: "work", replaces: [id] });
    const { text } = await book.context({ project: "work" });
    expect(text).toContain("was: Use tabs");
    expect(text).toContain("was: CI is slow");
  });
});

test("a project's preview counts the personal notes that it holds", async () => {
  const book = testNotebook();
  await book.note({ text: "Be brief", shelf: "rule" });
  await book.note({ text: "I earn 84k", shelf: "fact" });
  await book.note({ text: "Saw the dentist" });
  await book.note({ text: "The API is in Go", shelf: "fact", project: "old" });
  await book.setProject("old", { general: "all" });
  await book.createProject("new");
  const personalIn = async (project) => (await book.contextPreview({ project })).personal;
  expect([await personalIn("old"), await personalIn("new"), await personalIn(null)]).toEqual([2, 0, 0]);
});

test("pasted text is named as no file, and a real file is", async () => {
  const book = testNotebook();
  await book.importFiles([new File(["[2025-03-02] - Has a cat\n[unknown] - Lives in Leeds\n"], PASTED)]);
  await book.importFiles([new File(["- The port is 5555\n"], "MEMORY.md")]);
  const { text } = await book.context();
  expect(text).toContain("Has a cat (last checked 2025-03-02)");
  expect(text).toContain("MEMORY.md");
  expect(text).not.toContain(PASTED);
  expect((await book.recall("cat")).hits[0].note.from).toBe("pasted text");
});
