/** Each attribute in the table, and so any new one, goes through every door with no code of its own. */
import { describe, expect, test } from "vitest";
import { testNotebook } from "../../testing/notebook.ts";
import { attributesWhere, isWorded } from "./attributes.ts";

const SAMPLES = {
  words: "zebra, “stripes”",
  lines: ["src/{a,zebra}.ts", "docs/**"],
  time: "2030-01-02",
  flag: true,
};
const only = async (book) => (await book.notes({ includePrivate: true })).notes.at(-1);

describe.each(attributesWhere(({ internal, fixed }) => !internal && !fixed))("%s", (name, attribute) => {
  const value = SAMPLES[attribute.type] ?? attribute.type[2];

  test("is saved, marked, cleared and inherited as declared", async () => {
    const book = testNotebook();
    const { id, ...plain } = await book.note({ text: "One" });
    await book.edit(id, { [name]: value });
    expect((await only(book))[name]).toEqual(value);
    const newer = await book.note({ text: "Two", replaces: [id] });
    expect(newer[name]).toEqual(attribute.inherited ? value : plain[name]);
    await book.edit(newer.id, { [name]: null });
    if (name !== "shelf") expect((await only(book))[name]).toBe(attribute.default);
  });

  test.each(["markdown", "json", "csv"])("comes back from %s", async (format) => {
    const [book, other] = [testNotebook(), testNotebook()];
    await book.note({ text: "One", [name]: value });
    await other.importFiles([
      new File([(await book.exportNotes(format, { includePrivate: true })).blob], "notes"),
    ]);
    expect((await only(other))[name]).toEqual(value);
  });

  test.runIf(isWorded(attribute))("is reached by erasing and by the check for secrets", async () => {
    const book = testNotebook();
    const { id } = await book.note({ text: "One" });
    await book.edit(id, { [name]: value });
    await book.erase(id);
    expect(book.lines().join()).not.toContain("zebra");
    const secret = "postgres://app:t0psecret@db/main";
    expect((await book.note({ text: "Two", [name]: Array.isArray(value) ? [secret] : secret })).held).toBe(
      "secret",
    );
  });
});
