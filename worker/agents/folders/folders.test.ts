import fc from "fast-check";
import { encode } from "gpt-tokenizer/encoding/o200k_base";
import { expect, test } from "vitest";
import { storedHandoffs } from "../../context/handoffs/store.ts";
import { notebookForFolders, testFolder } from "../../testing/linked-folder.ts";
import { seeded } from "../../testing/random.ts";
import { ANSWERS_FILE, CONTEXT_FILE, INBOX_FILE } from "./files.ts";
import { Folders } from "./folders.ts";

const block = (...lines) =>
  `CARRYOVER shed r4k\n${lines.map((line) => `${line} ;;\n`).join("")}END ${lines.length}\n`;

async function linked(options = {}) {
  const [book, folder] = [notebookForFolders(), testFolder(options)];
  await book.opened();
  let folders = new Folders(book.ledger, book.core.platform, () => {});
  await folders.link(folder.handle, "shed", { tokens: 1000 });
  const status = () => folders.statuses[0];
  return {
    book,
    folder,
    status,
    folders: () => folders,
    restart() {
      folders = new Folders(book.ledger, book.core.platform, () => {});
    },
    async rounds(count = 1) {
      for (let round = 0; round < count; round++) {
        book.passDays(2 / 86_400);
        await folders.round();
      }
    },
    async accept() {
      const { id, letters } = status();
      for (const { text } of letters) await book.applyReply(text);
      await folders.settle(
        id,
        letters.map(({ key }) => key),
      );
    },
  };
}

test("CARRYOVER.md follows the notebook within its budget, and what it held is recorded outside the log", async () => {
  const { book, folder, rounds } = await linked();
  const first = await book.note({ text: "Wear goggles", project: "shed", shelf: "rule" });
  await rounds();
  for (let count = 0; count < 150; count++)
    await book.note({ text: `Cut plank ${count} to length`, project: "shed" });
  await rounds();
  expect(folder.text(CONTEXT_FILE)).toMatch(/Wear goggles.*plank 149.*CARRYOVER shed/s);
  expect(encode(folder.text(CONTEXT_FILE)).length).toBeLessThanOrEqual(1000);
  expect(book.lines().filter((line) => line.includes("key=handoff"))).toEqual([]);
  const [given] = await storedHandoffs(book.store.local);
  expect(given).toMatchObject({ agent: "work", kind: "folder", notes: expect.arrayContaining([first.id]) });

  const [lines, file] = [book.lines(), folder.files.get(CONTEXT_FILE)];
  await rounds(3);
  expect(book.lines()).toEqual(lines);
  expect(folder.files.get(CONTEXT_FILE)).toBe(file);
  folder.files.delete(CONTEXT_FILE);
  await rounds();
  expect(folder.text(CONTEXT_FILE)).toBe(file.text);
});

test("a reply waits until it is accepted, also over a restart, and erased text then leaves every file", async () => {
  const { book, folder, rounds, status, accept, restart } = await linked();
  folder.append(INBOX_FILE, `\`\`\`\n${block("FACT stated: The gate code is zebra")}\`\`\`\n`);
  await rounds(4);
  restart();
  await rounds();
  expect(status().letters).toMatchObject([{ isReply: true }]);
  expect((await book.notes()).total).toBe(0);
  await accept();
  folder.append(INBOX_FILE, block("SEARCH zebra") + block("NOTE stated: Still waiting"));
  await rounds();
  expect(folder.text(ANSWERS_FILE)).toContain("The gate code is zebra");
  restart();
  await rounds();
  expect(folder.text(ANSWERS_FILE)).toContain("The gate code is zebra");

  await book.erase((await book.notes()).notes[0].id);
  await rounds(4);
  expect(folder.all()).not.toContain("zebra");
  expect(status().letters).toMatchObject([{ text: expect.stringContaining("Still waiting") }]);
  await accept();
  await rounds(3);
  expect([...folder.files.keys()].sort()).toEqual([ANSWERS_FILE, INBOX_FILE, CONTEXT_FILE]);
  expect(folder.text(INBOX_FILE)).toBe("");
});

test("a reply that was accepted can wait again, also once it has left the inbox", async () => {
  const { folder, folders, rounds, status, restart } = await linked();
  folder.append(INBOX_FILE, block("NOTE stated: Sanded the door"));
  await rounds();
  const { id, letters } = status();
  for (const roundsBetween of [0, 4]) {
    await folders().settle(id, [letters[0].key]);
    await rounds(roundsBetween);
    expect([status().letters, folder.all().includes("Sanded")]).toEqual([[], roundsBetween === 0]);
    await folders().reopen(id, letters);
    restart();
    await rounds(4);
    expect(status().letters).toEqual(letters);
  }
});

test("an inbox that is accepted by itself follows the rules for agents, and what is undone stays undone", async () => {
  const { book, folder, folders, rounds, status, restart } = await linked();
  const general = await book.note({ text: "Answer in English", shelf: "rule" });
  const current = async () =>
    (await book.notes()).notes
      .filter((note) => note.status === "current")
      .map(({ text }) => text)
      .sort();
  folder.append(INBOX_FILE, block("FACT stated: The roof is slate", `DROP ${general.id}`));
  folder.append(INBOX_FILE, block("FACT stated: The door is oak", "FACT stated: The password is hunter2!x9"));
  await rounds();
  expect(status().letters).toHaveLength(2);
  await folders().change(status().id, { acceptsInbox: true });
  expect(await current()).toEqual(["Answer in English", "The door is oak", "The roof is slate"]);
  expect(status().letters).toMatchObject([{ text: expect.stringContaining("password") }]);

  const { rows } = await book.activity({ show: "changes" });
  expect(rows.map(({ agent, kind }) => `${agent} ${kind}`).sort()).toEqual([
    "work requested",
    "work wrote",
    "work wrote",
  ]);
  await book.undoDeed(rows.find(({ note }) => note.text === "The door is oak").id);
  restart();
  await rounds(2);
  expect(await current()).toEqual(["Answer in English", "The roof is slate"]);
});

test("no line is lost, whenever an agent appends it", async () => {
  await fc.assert(
    fc.asyncProperty(fc.nat(), fc.boolean(), async (seed, canRename) => {
      const random = seeded(seed);
      const { book, folder, rounds, accept, status } = await linked({ canRename });
      const facts = Array.from({ length: 12 }, (_, at) => `Fact number ${at}`);
      // Line by line, so that the app also meets blocks that are half written.
      const lines = facts.flatMap((fact) => block(`FACT stated: ${fact}`).split(/(?<=\n)/));
      let open = null;
      folder.meanwhile = () => {
        if (open) open.text += lines.shift();
        open = lines.length > 0 && random() < 0.15 ? folder.append(INBOX_FILE, "") : null;
      };
      while (lines.length > 0 || status().letters.length > 0) {
        await rounds();
        if (random() < 0.6) await accept();
      }
      await rounds();
      await accept();
      await rounds(5);
      expect((await book.notes()).notes.map(({ text }) => text).sort()).toEqual(facts.sort());
      expect(status()).toMatchObject({ state: "linked", letters: [], inboxStays: !canRename });
      if (canRename) expect(folder.files.size).toBe(3);
    }),
    { numRuns: 25 },
  );
}, 60_000);

test("bare lines are a reply, a torn one is not taken for whole, and other text is shown", async () => {
  const { book, folder, rounds, status, accept } = await linked();
  folder.append(
    INBOX_FILE,
    `Ran out of time.\n${block("NOTE stated: One")}NOTE stated: Two ;;\nNOTE stated: Thr`,
  );
  await rounds();
  expect(status().letters.map(({ isReply }) => isReply)).toEqual([false, true, true]);
  expect(await book.applyReply(status().letters[2].text)).toMatchObject({ added: 1, problems: [{}] });
  folder.append(INBOX_FILE, "ee ;;\n");
  await rounds();
  await accept();
  expect((await book.notes({ project: "shed" })).notes.map(({ text }) => text)).toEqual([
    "Two",
    "One",
    "Three",
  ]);
});

test("without permission it says so, and catches up once it has it again", async () => {
  const { book, folder, rounds, status } = await linked();
  const { id } = await book.note({ text: "Spare key under the pot", project: "shed" });
  await rounds();
  folder.permission = "prompt";
  await book.edit(id, { private: true });
  folder.append(INBOX_FILE, block("NOTE stated: Meanwhile"));
  await rounds();
  expect(status()).toMatchObject({ state: "needs-permission", letters: [] });
  expect(folder.all()).toContain("Spare key");
  folder.permission = "granted";
  await rounds();
  expect(status()).toMatchObject({ state: "linked", letters: [{}] });
  expect(folder.all()).not.toContain("Spare key");
});

test("someone else's file is never overwritten, and unlinking takes only the app's own", async () => {
  const { folder, folders, status, rounds } = await linked();
  const other = testFolder();
  other.append(CONTEXT_FILE, "My own notes");
  await expect(folders().link(other.handle, null, { tokens: 1000 })).rejects.toThrow("did not write");
  expect(other.all()).toBe("My own notes");

  await folders().link(folder.handle, "boat", { tokens: 1000 });
  expect(folders().statuses).toMatchObject([{ project: "boat" }]);
  folder.append(INBOX_FILE, block("NOTE stated: Waiting"));
  await rounds();
  expect(await folders().unlink(status().id)).toBe(true);
  expect(folder.all()).toBe(block("NOTE stated: Waiting"));
});

test("a password is held back from the files, and one that release 1 stored gets a warning", async () => {
  const { book, folder, rounds, status } = await linked();
  await book.note({ text: "The router password is hunter2!x9", project: "shed" });
  await rounds();
  expect([status().holdsSecret, folder.all().includes("hunter2")]).toEqual([false, false]);
  await book.merge([
    "2026-05-01T12:00:00.000Z note 2222222222222222 n=0 project=shed | The password is tiger7!q2",
  ]);
  await rounds();
  expect(status().holdsSecret).toBe(true);
});
