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
  expect(await book.tidyGroups()).toEqual([{ project: "home", groups: 1 }]);

  const { text, handed } = await book.tidyPrompt({ project: "home" });
  expect(text.match(/^\[\w+\] .*/gm)).toEqual(
    [old, moved].map((note) => `[${note.shortId}] 2026-06-01 ${note.text}`),
  );
  expect(parseReplies(text)).toEqual([]);
  await book.recordCopy(handed);
  await book.applyReply(reply(`home ${handed.stamp}`, `REPLACE ${old.shortId} stated: ${moved.text}`));
  expect((await current(book)).filter((note) => note.text === moved.text)).toMatchObject([
    { replaces: [old.id] },
  ]);
  await expect(book.tidyPrompt({ project: "home" })).rejects.toThrow("nothing to tidy up");
});
