import { describe, expect, it } from "vitest";
import { testNotebook } from "../testing/notebook.ts";

const ID = "7kq2m9xw41bc5dte";
const line = (attributes, text) => `2026-05-01T09:00:00.000Z note ${ID} n=0 ${attributes} | ${text}`;

describe("moving a note", () => {
  it("never makes a replaced text true again", async () => {
    const notebook = testNotebook();
    const old = await notebook.note({ text: "Port is 80", shelf: "fact" });
    await notebook.note({ text: "Port is 81", shelf: "fact", replaces: [old.id] });
    const before = notebook.lines();
    for (const patch of [{ project: "shop" }, { at: "2026-01-01" }, { shelf: "journal" }])
      await expect(notebook.edit(old.id, patch)).rejects.toMatchObject({ name: "InvalidInput" });
    expect(notebook.lines()).toEqual(before);
  });

  it("keeps it from agents if it has an attribute that must be understood", async () => {
    const notebook = testNotebook();
    await notebook.merge([line("shelf=fact !audience=family", "The key is under the mat")]);
    await notebook.edit(ID, { project: "home" });
    expect((await notebook.context({ project: "home" })).text).not.toContain("mat");
  });

  it("does not pass the day of its import off as its date", async () => {
    const notebook = testNotebook();
    await notebook.merge([line("imported=yes", "Met Ada")]);
    await notebook.edit(ID, { project: "home" });
    expect((await notebook.context({ project: "home" })).text).toContain("imported on 2026-05-01");
  });

  it("keeps a state current that was met again", async () => {
    const notebook = testNotebook();
    const state = { text: "Attachments are next", shelf: "state" };
    const { id } = await notebook.note(state);
    notebook.passDays(10);
    await notebook.note(state);
    notebook.passDays(10);
    await notebook.edit(id, { project: "mail" });
    expect((await notebook.notes({ project: "mail" })).notes).toMatchObject([{ status: "current" }]);
  });
});

it("retracts a note whose source is longer than one may type", async () => {
  const notebook = testNotebook();
  await notebook.merge([line(`source=${"x".repeat(3000)}`, "From elsewhere")]);
  await notebook.retract(ID);
  expect((await notebook.notes()).notes).toMatchObject([{ status: "retracted" }]);
});

it("leaves no erased words behind in the source of their correction", async () => {
  const notebook = testNotebook();
  const { id } = await notebook.note({ text: "PIN is 4711", source: "Said in chat: PIN is 4711" });
  await notebook.edit(id, { text: "The PIN is in the safe" });
  await notebook.erase(id);
  expect(notebook.lines().join("\n")).not.toContain("4711");
});

it.each([0, 1])("retracts and restores text %i of two under one id, and leaves the other", async (index) => {
  const notebook = testNotebook();
  await notebook.merge([line("shelf=fact", "Port is 80"), line("shelf=fact", "Port is 81")]);
  const current = async () => (await notebook.notes()).notes.filter(({ status }) => status === "current");
  const both = await current();
  await notebook.retract(both[index].id);
  expect(await current()).toMatchObject([{ text: both[1 - index].text, conflictsWith: [] }]);
  await notebook.edit(both[index].id, { retracted: false });
  expect(await current()).toHaveLength(2);
});
