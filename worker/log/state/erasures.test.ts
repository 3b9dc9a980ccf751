import { describe, expect, it } from "vitest";
import { START } from "../../platform/ports.ts";
import { testNotebook } from "../../testing/notebook.ts";

const stored = async ({ store }) => (await store.read(START)).chunks.join("");

async function summarise(notebook, text, first, last) {
  const { state } = notebook.ledger;
  const range = { project: null, first: state.get(first.id), last: state.get(last.id) };
  await notebook.ledger.commit((writer) => writer.summary({ ...range, digest: "0", from: [], text }));
}

describe("erasing", () => {
  it("takes the words out of the note, its marks, its signals and the summaries over it, for good", async () => {
    const notebook = testNotebook();
    const old = await notebook.note({ text: "The door has no code" });
    const secret = await notebook.note({
      text: "SECRET code",
      replaces: [old.id],
      source: "SECRET source",
      topic: "SECRET topic",
    });
    const [third, fourth] = [await notebook.note({ text: "Third" }), await notebook.note({ text: "Fourth" })];
    await notebook.note({ text: "SECRET code", origin: "SECRET chat" });
    await notebook.edit(secret.id, { section: "SECRET section" });
    await summarise(notebook, "SECRET summary", old, third);
    await summarise(notebook, "Innocent summary", third, fourth);
    await notebook.store.cache.set("index", "SECRET");
    const backup = notebook.lines();

    await notebook.erase(secret.id);
    const erased = notebook.lines();
    await notebook.merge(backup);

    expect(notebook.lines()).toEqual(erased);
    expect(await stored(notebook)).not.toContain("SECRET");
    expect(await stored(notebook)).toContain("Innocent summary");
    expect(await notebook.store.cache.get("index")).toBeUndefined();
    expect((await notebook.notes()).notes.map(({ status }) => status)).toEqual([
      "replaced",
      "current",
      "current",
    ]);
  });

  it("keeps a summary that was written afterwards", async () => {
    const notebook = testNotebook();
    const [first, second] = [await notebook.note({ text: "One" }), await notebook.note({ text: "Two" })];
    await notebook.erase(first.id);
    await summarise(notebook, "Only two", first, second);
    const other = testNotebook();
    await other.merge(notebook.lines());
    expect(await stored(other)).toContain("Only two");
  });

  it("reaches another tab before its next write", async () => {
    const one = testNotebook();
    const two = testNotebook({ store: one.store });
    const { id } = await one.note({ text: "SECRET" });
    await two.opened();
    await one.erase(id);
    await two.note({ text: "Next" });
    expect(two.lines().join()).not.toContain("SECRET");
    expect(two.lines()[1]).toContain(" n=1 ");
  });
});
