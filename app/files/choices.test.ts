import { expect, test } from "vitest";
import { testNotebook } from "../../worker/testing/notebook.ts";
import { audienceOf, countOf } from "./choices.ts";

const file = (text) => [new File([text], "MEMORY.md")];

test("a line with the words of a private note comes in private, unless that is unticked", async () => {
  const book = testNotebook();
  await book.note({ text: "I take sertraline", private: true });
  const { files, ticket } = await book.previewImport(file("- I take sertraline\n- I take the bus\n"));
  const [line, other] = files[0].lines.new;
  expect([audienceOf(line, {}), audienceOf(other, {})]).toEqual(["No agent gets it", "For your chats"]);
  expect(audienceOf(line, { private: false })).toBe("For your chats");

  await book.acceptImport(ticket, { [line.id]: { private: false } });
  expect((await book.notes()).notes).toHaveLength(2);
});

test("known notes that a file now marks count as updated, unless they are unticked", async () => {
  const book = testNotebook();
  await book.importFiles(file("- The alarm is Verisure\n- Bins go out on Tuesday\n- The roof is felt\n"));
  const { files } = await book.previewImport(
    file("- The alarm is Verisure [private]\n- ~~Bins go out on Tuesday~~\n- The roof is felt\n"),
  );
  expect(countOf(files, {}, ["updated"])).toBe(2);
  expect(countOf(files, { [files[0].lines.updated[0].key]: { action: "omit" } }, ["updated"])).toBe(1);
});
