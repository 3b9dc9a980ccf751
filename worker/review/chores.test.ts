import { expect, test } from "vitest";
import { parseReplies } from "../replies/parse.ts";
import { testNotebook } from "../testing/notebook.ts";
import { current, reply } from "../testing/replies.ts";

test("tidying copies one project's near notes, and the chat's reply links them", async () => {
  const book = testNotebook();
  const fact = (text, more) => book.note({ text, shelf: "fact", project: "home", ...more });
  const old = await fact("The dentist is on Elm Street");
  await fact("Bins go out on Monday");
  await fact("The dentist owes me 40 euros", { private: true });
  await fact("The dentist of the office is Lee", { project: "work" });
  const moved = await fact("Our dentist has a new practice by the station");

  const { text, handed } = await book.chorePrompt("tidy");
  expect(text.match(/^\[\w+\] .*/gm)).toEqual(
    [old, moved].map((note) => `[${note.shortId}] 2026-06-01 ${note.text}`),
  );
  expect(parseReplies(text)).toEqual([]);
  await book.recordCopy(handed);
  await book.applyReply(reply(`home ${handed.stamp}`, `REPLACE ${old.shortId} stated: ${moved.text}`));
  expect((await current(book)).filter((note) => note.text === moved.text)).toMatchObject([
    { replaces: [old.id] },
  ]);
  await expect(book.chorePrompt("tidy", { project: "home" })).rejects.toThrow("nothing to tidy up");
});

test.each(["LIMITS.md", "pasted.md"])(
  "the lines of %s that contradict each other are groups",
  async (name) => {
    const book = testNotebook();
    const lines = [
      "I live in Lisbon",
      "The timeout is 5 seconds",
      "I live in Porto",
      "The timeout is 30 seconds",
    ];
    await book.importFiles([new File([lines.map((line) => `- ${line}\n`).join("")], name)]);
    const groups = (await book.chorePrompt("tidy")).text
      .split("\n\n")
      .filter((part) => part.startsWith("Group"));
    expect(groups.map((group) => group.match(/Lisbon|Porto|\d+ seconds/g).sort()).sort()).toEqual([
      ["30 seconds", "5 seconds"],
      ["Lisbon", "Porto"],
    ]);
  },
);

test("a batch for `when` holds no private note, and none that has its answer", async () => {
  const book = testNotebook();
  const fact = (text, more) => book.note({ text, shelf: "fact", project: "shop", ...more });
  const open = await fact("Labels are cut at 35 characters");
  await fact("Carts expire", { when: "an empty cart" });
  await fact("Salary is 50k", { private: true });
  const { text } = await book.chorePrompt("when");
  expect(text.match(/^\[\w+\] .*/gm)).toEqual([`[${open.shortId}] 2026-06-01 ${open.text}`]);
  expect(parseReplies(text)).toEqual([]);
});
