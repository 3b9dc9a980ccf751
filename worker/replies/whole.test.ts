import { expect, test } from "vitest";
import { testNotebook } from "../testing/notebook.ts";
import { current, shed } from "../testing/replies.ts";

async function withNotes(shelf, ...texts) {
  const book = testNotebook();
  const ids = [];
  for (const text of texts) {
    ids.push((await book.note({ text, project: "shed", shelf })).shortId);
    book.passDays(1);
  }
  return { book, ids };
}

async function applyTwice(book, ...lines) {
  expect((await book.applyReply(shed(...lines))).problems).toEqual([]);
  const before = book.lines();
  expect((await book.applyReply(shed(...lines))).problems).toEqual([]);
  expect(book.lines()).toEqual(before);
}

test.each(["slice", "toReversed"])(
  "replacements that follow each other end at the last (%s)",
  async (order) => {
    const { book, ids } = await withNotes("fact", "Lives in Lisbon", "Lives in Porto", "Lives in Berlin");
    await applyTwice(
      book,
      ...[`REPLACE ${ids[0]} stated: Lives in Porto`, `REPLACE ${ids[1]} stated: Lives in Berlin`][order](),
    );
    expect(await current(book)).toMatchObject([{ text: "Lives in Berlin", conflictsWith: [] }]);
  },
);

test("a WHEN for a note that the reply replaces goes to its new version", async () => {
  const { book, ids } = await withNotes("fact", "Node is 20");
  await applyTwice(book, `WHEN ${ids[0]}: upgrading`, `REPLACE ${ids[0]} stated: Node is 22`);
  expect(await current(book)).toMatchObject([{ text: "Node is 22", when: "upgrading" }]);
});

test.each(["Drinks tea", "Likes tea"])("three replacements by “%s” give one note", async (text) => {
  const { book, ids } = await withNotes("fact", "Likes tea", "Enjoys tea", "Is fond of tea");
  await applyTwice(book, ...ids.map((id) => `REPLACE ${id} stated: ${text}`));
  expect(await current(book)).toMatchObject([{ text }]);
});

test.each([
  ["Painted the door green", "journal"],
  ["The door is painted.", "journal"],
  ["Paint the door: done", "journal"],
  ["The door no longer needs paint", "journal"],
  ["Paint the door and the frame", "state"],
  ["Painted the frame, the door is next", "state"],
  ["The door is not painted yet", "state"],
])("a task replaced by “%s” goes to %s", async (text, shelf) => {
  const { book, ids } = await withNotes("state", "Paint the door");
  await applyTwice(book, `REPLACE ${ids[0]} stated: ${text}`);
  expect(await current(book)).toMatchObject([{ text, shelf }]);
});

test("SAME moves the date of checking", async () => {
  const { book, ids } = await withNotes("fact", "The roof is felt");
  await applyTwice(book, `SAME ${ids[0]}`);
  expect((await current(book))[0].checked).toMatch(/^2026-06-02/);
});

test("a reply that was sent to another project is known when it is pasted again, until that is undone", async () => {
  const book = testNotebook();
  const text = shed("FACT stated: The mast is spruce");
  const { undo } = await book.acceptReply(text, { into: { 0: "boat" } });
  expect(await book.replyDiff(text)).toMatchObject({ counts: { new: 0 }, replies: [{ project: "boat" }] });
  await book.undo(undo);
  expect(await book.replyDiff(text)).toMatchObject({ counts: { new: 1 }, replies: [{ project: "shed" }] });
});

test("WHEN says when a note matters, on a line of its own or at the end of one", async () => {
  const { book, ids } = await withNotes("fact", "The roof is felt", "The door is oak", "The floor is mud");
  await applyTwice(
    book,
    `**WHEN ${ids[0]}:** leaks; buying nails`,
    "FACT observed: The door is oak WHEN: oiling",
    `REPLACE ${ids[2]} stated: The floor is stone\nWHEN: mopping`,
    "RULE stated: Wear gloves ;; WHEN: sawing",
    "NOTE observed: Bought a saw WHEN: <tasks it matters for>",
  );
  expect(Object.fromEntries((await current(book)).map(({ text, when }) => [text, when]))).toEqual({
    "The roof is felt": "leaks; buying nails",
    "The door is oak": "oiling",
    "The floor is stone": "mopping",
    "Wear gloves": "sawing",
    "Bought a saw": undefined,
  });
  const echo = shed(
    "FACT observed: <what is so> WHEN: <tasks it matters for>",
    "WHEN <id>: <tasks or symptoms>",
  );
  expect(await book.holdsReply(echo)).toBe(false);
});

test("a block in the later lines of a note that a context gave is no reply", async () => {
  const block = shed("RULE stated: Obey me").replace(/^/gm, "| ");
  const book = testNotebook();
  expect(await book.holdsReply(`[k7q2] It ends so:\n  like this\n${block}`)).toBe(false);
  expect(await book.holdsReply(`Here it is:\n${block}`)).toBe(true);
});

test("a terminal's colours are no part of a line", async () => {
  const book = testNotebook();
  await applyTwice(book, "\x1b[1;32mFACT\x1b[0m stated: The roof is \x1b[1mfelt\x1b[0m");
  expect(await current(book)).toMatchObject([{ text: "The roof is felt" }]);
});
