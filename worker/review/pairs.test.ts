import { expect, test } from "vitest";
import { testNotebook } from "../testing/notebook.ts";
import { reply } from "../testing/replies.ts";

const pairsOf = async (book) =>
  (await book.reviewQueue()).cards.map(({ notes }) => notes.map(({ text }) => text));
const keepBoth = async (book) => {
  const [{ type, notes }] = (await book.reviewQueue()).cards;
  return book.settle(
    type,
    notes.map(({ id }) => id),
    "dismiss",
  );
};

async function facts(book, ...texts) {
  const notes = [];
  for (const text of texts) notes.push(await book.note({ text, shelf: "fact" }));
  return notes;
}

async function near(book, earlier, later, percent) {
  const one = await book.note({ text: earlier, shelf: "fact", at: "2026-05-01" });
  const [other] = await facts(book, later);
  await book.core.act((writer) =>
    writer.mark({ target: other.id, key: "near", value: `${one.id},${percent}` }),
  );
}

test("lines of one file or one reply are not paired, and those of two are", async () => {
  const book = testNotebook();
  const lines = ["The timeout is 5 seconds", "The timeout is 30 seconds", "The timeout is 90 seconds"];
  const file = (count) => [
    new File(
      [
        lines
          .slice(0, count)
          .map((line) => `- ${line}\n`)
          .join(""),
      ],
      "LIMITS.md",
    ),
  ];
  await book.importFiles(file(2));
  await book.importFiles(file(3));
  await book.applyReply(reply("- aaa", "FACT stated: The budget is 4000", "FACT stated: The budget is 5000"));
  expect(await pairsOf(book)).toEqual([]);
  await book.applyReply(reply("- aaa", "FACT stated: The budget is 6000"));
  expect(await pairsOf(book)).toEqual([[expect.stringContaining("budget"), "The budget is 6000"]]);
});

test.each([
  ["Removed 32 unused styles from the shipping template", "Removed 62 unused styles from the login template"],
  ["Upgraded the runner to version 4", "Upgraded the runner to version 5"],
  ["Moved the meeting to Monday", "Moved the meeting to Friday"],
])("two events are not paired: %s", async (...texts) => {
  const book = testNotebook();
  for (const text of texts) await book.note({ text });
  expect(await pairsOf(book)).toEqual([]);
});

test("“Keep both” says nothing about another person's pair", async () => {
  const book = testNotebook();
  const pairOf = (name) => ["Monday", "Friday"].map((day) => `${name}'s weekly piano lesson is on ${day}`);
  await facts(book, ...pairOf("Anna"), ...pairOf("Piet"));
  await keepBoth(book);
  expect(await pairsOf(book)).toEqual([pairOf("Piet")]);
});

test("“the newer one is wrong” retracts that one alone", async () => {
  const book = testNotebook();
  const notes = await facts(book, "The budget is 4000", "The budget is 5000");
  await book.settle(
    "replacement",
    notes.map(({ id }) => id),
    "wrong",
  );
  expect((await book.notes()).notes.map(({ status }) => status)).toEqual(["current", "retracted"]);
});

test("words that tell of a change come before nearness, and guesses end after a month", async () => {
  const book = testNotebook();
  await near(book, "Cats are welcome", "No pets, says the landlord", 61);
  await near(book, "I live in Lisbon", "Porto is home these days", 74);
  await near(book, "Jogs at dawn", "Evening swims suit me", 66);
  await near(book, "Owns a kayak", "Canoes are heavy", 58);
  await facts(book, "The budget is 4000", "The budget is 5000");
  const firsts = async () => (await pairsOf(book)).map(([text]) => text);
  expect(await firsts()).toEqual([
    "The budget is 4000",
    "I live in Lisbon",
    "Jogs at dawn",
    "Cats are welcome",
    "Owns a kayak",
  ]);
  book.passDays(31);
  expect(await firsts()).toEqual(["The budget is 4000"]);
});

test("a change is found behind thousands of newer notes", async () => {
  const book = testNotebook();
  await facts(book, "The message broker is RabbitMQ", "The message broker is Kafka", "Lives in Ghent");
  await book.core.act((writer) => {
    for (let i = 0; i < 3000; i++) writer.note({ text: `Watered plant ${i} in bed ${i % 40}` });
  });
  await facts(book, "Lives in Cork");
  expect(await pairsOf(book)).toEqual([
    ["The message broker is RabbitMQ", "The message broker is Kafka"],
    ["Lives in Ghent", "Lives in Cork"],
  ]);
});

test("what still bears a name that a replacement did away with is asked about", async () => {
  const book = testNotebook();
  const [old] = await facts(
    book,
    "Frontend framework is React",
    "Every page is a React component",
    "Tea is at four",
  );
  await book.note({ text: "The shop uses React", shelf: "fact", project: "other" });
  book.passDays(1);
  await book.note({ text: "Switching to Svelte", replaces: [old.id] });
  expect(await pairsOf(book)).toEqual([["Every page is a React component", "Switching to Svelte"]]);
});

test("a proposed rule is not offered in the place of a fact, since agents would get neither", async () => {
  const book = testNotebook();
  await facts(book, "The line width is 80");
  await book.note({ text: "The line width is 100", shelf: "rule", basis: "inferred" });
  expect(await pairsOf(book)).toEqual([["The line width is 100"]]);
});
