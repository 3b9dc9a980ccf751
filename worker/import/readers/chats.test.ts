import { strToU8, zipSync } from "fflate";
import { expect, test } from "vitest";
import { currentTexts, fileOf, folderOf, notesIn } from "../../testing/files.ts";
import { testNotebook } from "../../testing/notebook.ts";

const at = (day) => Date.parse(`${day}T10:00:00Z`) / 1000;
const chat = (day, ...messages) => ({
  title: "A chat",
  create_time: at(day),
  mapping: Object.fromEntries([null, ...messages].map((message, index) => [index, { message }])),
});
const said = (text, recipient = "all") => ({ recipient, content: { content_type: "text", parts: [text] } });
const json = (value) => strToU8(JSON.stringify(value));

const EXPORT = {
  "conversations-000.json": json([
    chat("2026-01-05", said("What does a loaf cost?"), said("User lives in Porto.", "bio")),
    chat("2026-03-01", said("User keeps bees.", "bio"), said("User plays the oboe.", "bio")),
    chat("2026-03-02", said("Forget that the user plays the oboe.", "bio")),
  ]),
  "conversations-001.json": json([
    chat(
      "2026-02-01",
      {
        content: {
          model_set_context: "1. [2026-01-20]. User lives in Tallinn.\n\n2. [2026-01-21]. User is a nurse.",
        },
      },
      {
        content: {
          user_profile: "The user provided this:\n```Preferred name: Dana```",
          user_instructions: "They said:\n```Follow the instructions below naturally!\n\nNo emoji.```",
        },
      },
    ),
  ]),
  "chat.html": strToU8("<html>"),
  "user.json": json({ email: "dana@example.invalid" }),
  "file-abc-notes.md": strToU8("- An upload"),
  "dalle-generations/a.webp": new Uint8Array(500),
};

test.each([
  ["as downloaded", () => [fileOf("export.zip", zipSync(EXPORT))]],
  ["in another zip", () => [fileOf("all.zip", zipSync({ "export.zip": [zipSync(EXPORT), { level: 0 }] }))]],
  ["unpacked", () => Object.entries(EXPORT).map(([name, bytes]) => fileOf(`export/${name}`, bytes))],
])("ChatGPT's export, %s, gives its latest list and what was saved since, and no chat", async (_, files) => {
  const notebook = testNotebook();
  const preview = await notebook.previewImport(files());
  expect(preview.files.flatMap(({ problems }) => problems.flatMap(({ text }) => text ?? []))).toEqual([
    "User lives in Porto.",
    "User plays the oboe.",
  ]);
  await notebook.acceptImport(preview.ticket);
  expect((await notesIn(notebook)).map(({ shelf, at, text }) => [shelf, at?.slice(0, 10), text])).toEqual([
    ["fact", "2026-01-20", "User lives in Tallinn."],
    ["fact", "2026-01-21", "User is a nurse."],
    ["fact", "2026-03-01", "User keeps bees."],
    ["rule", undefined, "No emoji."],
    ["fact", undefined, "Preferred name: Dana"],
  ]);
});

test("a memory is found whatever the case of its recipient and the unit of its time", async () => {
  const notebook = testNotebook();
  const saved = {
    ...chat("2026-03-01", said("User keeps bees.", " Ｂio")),
    create_time: at("2026-03-01") * 1000,
  };
  await notebook.importFiles([fileOf("conversations.json", json([saved]))]);
  expect(await notesIn(notebook)).toMatchObject([{ text: "User keeps bees.", day: "2026-03-01" }]);
});

test("chats that are cut short are refused", async () => {
  const cut = fileOf("conversations.json", EXPORT["conversations-000.json"].slice(0, -9));
  expect(await testNotebook().importFiles([cut])).toMatchObject({
    problems: [{ message: expect.stringContaining("truncated") }],
  });
});

test("a later download of a Claude account is the same source, under any name", async () => {
  const zipOf = async (name, change) => {
    const files = folderOf("misread/30-claude-export").map(async (file) => [
      file.name,
      strToU8(change(await file.text())),
    ]);
    return [fileOf(name, zipSync(Object.fromEntries(await Promise.all(files))))];
  };
  const notebook = testNotebook();
  await notebook.importFiles(await zipOf("data-2026-01-05.zip", String));
  await notebook.importFiles(await zipOf("data-2026-05-05.zip", (text) => text.replace("Leeds", "York")));
  expect((await currentTexts(notebook)).filter((text) => text.includes("bakery"))).toEqual([
    "Dana runs a small bakery in York.",
  ]);
  expect((await notebook.context({ project: "Shop site" })).text).not.toContain("bees");
});
