import { describe, expect, test } from "vitest";
import { currentTexts, fileOf, notesIn } from "../../testing/files.ts";
import { testNotebook } from "../../testing/notebook.ts";

const steps = (...items) => `## Releasing\n${items.map((item, at) => `${at + 1}. ${item}\n`).join("")}`;
const RELEASE = ["Bump the version", "Upload to the mirror", "Tag the commit"];
const RULES = "\n---\n- Never touch the network\n- Never use the mirror\n- Always seed the clock\n";
const PROBLEMS = ":\n- The cache is slow\n- The mirror is down\n- The build is noisy\n";

async function changed(before, act, ...later) {
  const notebook = testNotebook();
  await notebook.importFiles([fileOf("CLAUDE.md", before)]);
  await act(notebook, (await notesIn(notebook)).find(({ text }) => text.includes("mirror")).id);
  for (const text of later) await notebook.importFiles([fileOf("CLAUDE.md", text)]);
  return notebook;
}

const freshly = async (text) => currentTexts(await changed(text, () => {}));

describe.each([
  ["a step is inserted", steps(...RELEASE), steps("Pull main", ...RELEASE)],
  ["the scope grows", `---\nglobs: tests/**${RULES}`, `---\nglobs: tests/**,e2e/**${RULES}`],
  ["the lead-in is reworded", `Known problems${PROBLEMS}`, `Known open problems${PROBLEMS}`],
])("when %s", (_, before, after) => {
  test("no line doubles, and a private one stays so", async () => {
    const notebook = await changed(before, (book, id) => book.edit(id, { private: true }), after);
    expect(await currentTexts(notebook)).toEqual(await freshly(after));
    expect((await notebook.context()).text).not.toMatch(/mirror|was: 1\./);
  });

  test.each(["retract", "erase"])("no line comes back after %s", async (action) => {
    const notebook = await changed(before, (book, id) => book[action](id), after, after);
    expect(await currentTexts(notebook)).toEqual(
      (await freshly(after)).filter((text) => !text.includes("mirror")),
    );
  });
});

test("a step that is retracted under its new number stays so under its old one", async () => {
  const notebook = await changed(steps(...RELEASE), () => {}, steps("Pull main", ...RELEASE));
  await notebook.retract((await notesIn(notebook)).find(({ text }) => text.startsWith("3. Upload")).id);
  await notebook.importFiles([fileOf("CLAUDE.md", steps(...RELEASE))]);
  expect((await currentTexts(notebook)).join()).not.toContain("mirror");
});

test("the same words about someone else are another line", async () => {
  const rows = (name) => `name,notes\nCy,Has a dog\n${name},Sold the mirror`;
  const notebook = await changed(rows("Anna"), (book, id) => book.retract(id), rows("Ben"));
  expect(await currentTexts(notebook)).toEqual(["Ben: Sold the mirror", "Cy: Has a dog"]);
});
