import { expect, test } from "vitest";
import { testNotebook } from "../testing/notebook.ts";

test("a line that was given without an id is named by its place once it is private or erased", async () => {
  const book = testNotebook();
  const imported = { shelf: "rule", imported: true, via: "file", file: "AGENTS.md" };
  const { result: ids } = await book.core.act((writer) =>
    Array.from(
      { length: 20 },
      (_, i) => writer.note({ ...imported, line: `${i}`, text: `Keep habit ${i}.` }).id,
    ),
  );
  await book.store.local.set("start-tokens-codex", 230);
  const at = async (kind) => {
    const callers = [{ caller: { agent: "codex" }, files: [] }];
    const moment = { kind, callers, chat: "one", prompt: "thanks", size: { most: 10_000, inBytes: false } };
    const { text, receipt } = await book.atMoment(moment);
    if (receipt) await book.printed(receipt);
    return text;
  };
  expect(await at("start")).toContain("- Keep habit 4.\n- Keep habit 5.\n");
  for (const id of [ids[0], ids[5]]) await book.edit(id, { private: true });
  await book.erase(ids[6]);
  expect((await at("prompt")).split("disregard: ")[1]).toBe(
    "(note number 1 of all that you were given) (the note 1 place after “Keep habit 4.”) (the note 2 places after “Keep habit 4.”)",
  );
  expect(await at("prompt")).toBe("");
});
