import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { testNotebook } from "../testing/notebook.ts";

const page = readFileSync(new URL("../../docs/reference/replies.md", import.meta.url), "utf8");
const example = (name) => new RegExp(`^\`\`\`${name}\n(.*?)\n\`\`\`$`, "ms").exec(page)[1];

test("the examples of docs/reference/replies.md hold", async () => {
  const book = testNotebook({ now: "2026-06-01T12:00:00Z" });
  for (const [, id, text] of example("context").matchAll(/\[(\w+)\] (.*)/g)) {
    const note = { id: id.padEnd(16, "0"), text, project: "shed", shelf: "fact", basis: "stated" };
    await book.core.act((writer) => writer.note(note));
  }
  expect(await book.applyReply(example("reply"))).toEqual(JSON.parse(example("report")));
  expect((await book.replyAnswer(example("reply"))).text).toBe(example("answer"));
});
