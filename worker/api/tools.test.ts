import { countTokens } from "gpt-tokenizer/encoding/o200k_base";
import { expect, test } from "vitest";
import { INSTRUCTION_BLOCK } from "../agents/connecting.ts";
import { answerRequest, openRequests } from "../notes/requests.ts";
import { testNotebook } from "../testing/notebook.ts";

const SHOP = { name: "shop", traits: ["remote example.com/shop", "at /work/shop"] };
const codex = { agent: "codex", coding: true, checkout: SHOP };
const KEY = "sk-proj-4f9Kq2LmZx81TbVn7WcR5yHd";

function setUp() {
  const book = testNotebook();
  return {
    ...book,
    save: async (text, more = {}, caller = codex) => (await book.noteTool({ text, ...more }, caller)).json,
    wake: async (caller = codex) => (await book.wakeTool({}, caller)).text,
    current: async () => (await book.notes()).notes.filter(({ status }) => status === "current"),
    failure: (promise) =>
      promise.then(
        () => "no failure",
        ({ name, message }) => `${name}: ${message}`,
      ),
  };
}

test("a note lists the nearest, and the same text with replaces leaves one current note", async () => {
  const book = setUp();
  const react = await book.save("The frontend uses React", { shelf: "fact" });
  const first = await book.noteTool({ text: "The frontend uses Svelte" }, codex);
  expect(first.text).toContain(`[${react.shortId}] The frontend uses React`);
  expect(first.json.nearest.map(({ note }) => note.id)).toEqual([react.id]);
  for (let again = 0; again < 2; again++)
    await book.save("The frontend uses Svelte", { replaces: [`[${react.shortId}]`] });
  expect(await book.current()).toMatchObject([
    { id: first.json.id, shelf: "fact", project: "shop", replaces: [react.id], by: "codex", origin: "codex" },
  ]);
  expect((await book.notes()).total).toBe(2);
  expect(book.lines().filter((line) => !line.includes(" by=codex"))).toEqual([]);
  expect(await book.failure(book.save("The frontend uses Vue", { replaces: [react.id] }))).toContain(
    `It now reads: [${first.json.shortId}] The frontend uses Svelte`,
  );
});

test("reading never writes the log, and a new repository gets only the rules", async () => {
  const book = setUp();
  await book.note({ text: "Answer briefly", shelf: "rule" });
  await book.note({ text: "Therapy is on Tuesdays", shelf: "fact" });
  const before = book.lines();
  for (const caller of [codex, { agent: "codex", coding: true }]) {
    expect(await book.wake(caller)).toContain("Answer briefly");
    expect(await book.wake(caller)).not.toContain("Therapy");
    expect((await book.recallTool({ query: "therapy" }, caller)).json.total).toBe(0);
    await book.napTool({}, caller);
  }
  expect(await book.wake()).toContain("project shop");
  expect(await book.wake({ agent: "claude-desktop" })).toContain("Therapy");
  expect(book.lines()).toEqual(before);
  await book.save("Deploys are on Fridays");
  expect(await book.wake()).not.toContain("Therapy");
});

test("a hidden note reads like one that does not exist, by id and by its words", async () => {
  const book = setUp();
  await book.save("Deploys are on Fridays");
  const hidden = [
    await book.note({ text: "Walrus one", project: "shop", private: true }),
    await book.note({ text: "Walrus two", project: "other" }),
    await book.note({ text: "Walrus three", shelf: "fact" }),
    await book.note({ text: `Walrus key ${KEY}`, project: "shop" }),
    await book.note({ text: "Walrus five", project: "shop", shelf: "rule", basis: "inferred" }),
  ];
  const before = book.lines();
  const tries = [
    (id) => book.retractTool({ id }, codex),
    (id) => book.noteTool({ text: "New", replaces: [id] }, codex),
    (id) => book.zoomTool({ block: id }, codex),
  ];
  for (const attempt of tries) {
    const unknown = await book.failure(attempt("0000000000000000"));
    expect(unknown).toMatch(/^NotFound/);
    for (const { id } of hidden) expect(await book.failure(attempt(id))).toBe(unknown.replace(/0{16}/, id));
  }
  expect(book.lines()).toEqual(before);
  for (const query of ["walrus", "/walrus/", "walrus project:other", "walrus include:struck"]) {
    const found = await book.recallTool({ query }, { ...codex, includePrivate: true });
    expect(found.json, query).toEqual({ total: 0, hits: [] });
  }
  const repeated = await book.noteTool({ text: "Walrus one" }, codex);
  expect(repeated.text).toMatch(/^Saved as \[\w+\], in shop\.$/);
  const person = { checkout: SHOP };
  expect((await book.recallTool({ query: "walrus" }, person)).text).not.toMatch(/private|key/);
  expect((await book.recallTool({ query: "walrus" }, { ...person, includePrivate: true })).text).toContain(
    "(private)",
  );
});

test("an agent's rule is inferred unless the person stated it, however it is written", async () => {
  const book = setUp();
  for (let again = 0; again < 4; again++) await book.save("Use tabs", { shelf: "rule", basis: "observed" });
  const stated = await book.save("Write tests first", { shelf: "rule", basis: "stated" });
  const other = await book.save("Squash commits", { shelf: "rule", basis: "stated" });
  expect(await book.wake()).toContain("Write tests first");
  await book.save("Never write tests", { replaces: [stated.id] });
  await book.save("Keep every commit");
  await book.save("Keep every commit", { replaces: [other.id] });
  expect(
    openRequests(book.view()).map(({ newer }) => `${newer.attributes.shelf} ${newer.attributes.basis}`),
  ).toEqual(Array(2).fill("rule inferred"));
  expect(await book.wake()).not.toMatch(/tabs|Never|Keep every/);
  await book.save("Use tabs", { shelf: "rule", basis: "stated" });
  expect(await book.wake()).toContain("Use tabs");
});

test("a guess earns its place when it comes up on other days", async () => {
  const book = setUp();
  for (let day = 0; day < 3; day++) {
    expect(await book.wake()).not.toContain("Use tabs");
    await book.save("Use tabs", { shelf: "rule" });
    book.passDays(1);
  }
  expect(await book.wake()).toContain("Use tabs");
});

test("a change beyond the project waits for the person", async () => {
  const book = setUp();
  const brief = await book.note({ text: "Answer briefly", shelf: "rule" });
  const npm = await book.note({ text: "Install with npm", shelf: "rule" });
  expect((await book.retractTool({ id: brief.id, reason: "Wants detail" }, codex)).text).toContain("Review");
  const said = { text: "Install with pnpm", basis: "stated", replaces: [npm.id] };
  for (let again = 0; again < 2; again++) expect((await book.noteTool(said, codex)).text).toContain("Review");
  const elsewhere = { agent: "gemini", project: "other" };
  expect(await book.wake(elsewhere)).toMatch(/Answer briefly.*Install with npm/s);
  expect(await book.wake(elsewhere)).not.toContain("pnpm");

  const [drop, replace] = openRequests(book.view());
  expect([drop, replace]).toMatchObject([
    { agent: "codex", reason: "Wants detail", newer: undefined },
    { agent: "codex", newer: { text: "Install with pnpm" } },
  ]);
  await book.core.act((writer) => [answerRequest(writer, drop, false), answerRequest(writer, replace, true)]);
  expect(openRequests(book.view())).toEqual([]);
  expect(await book.current()).toMatchObject([
    { text: "Answer briefly" },
    { text: "Install with pnpm", project: null, shelf: "rule" },
  ]);
});

test("a secret is refused wherever an agent puts it, and changes nothing", async () => {
  const book = setUp();
  const { id } = await book.save(
    "The password is in the vault; see 3f786850e387550fdab836ed7e6dc881de23001b",
  );
  await book.save("Another note");
  const [block] = await book.cover({ project: "shop", lines: 1 });
  const before = book.lines();
  for (const attempt of [
    () => book.save(`The key is ${KEY}`),
    () => book.save("A plain note", { source: "postgres://app:hunter22@db/shop" }),
    () => book.retractTool({ id, reason: `It is now ${KEY}` }, codex),
    () => book.napTool({ block: block.id, text: `Set ${KEY}` }, codex),
  ])
    expect(await book.failure(attempt())).toMatch(/^InvalidInput: .*where it is kept/);
  expect(book.lines()).toEqual(before);
});

test("nap asks for a summary, wake uses it, zoom opens it and forget discards it", async () => {
  const book = setUp();
  for (let i = 0; i < 200; i++)
    await book.save(`Step ${i} of the migration moved the table number ${i * 7} over`);
  await book.edit((await book.current())[1].id, { private: true });
  const { block, text } = (await book.napTool({}, codex)).json.next;
  expect(text).toContain("of the migration");
  expect((await book.napTool({ block, text: "Moved the first tables" }, codex)).json.next?.block).not.toBe(
    block,
  );
  expect(await book.wake()).toContain("Moved the first tables");
  const zoomed = await book.zoomTool({ block }, codex);
  expect(zoomed.json).toEqual(await book.zoom(block));
  expect(JSON.stringify(zoomed)).toContain("of the migration");
  expect(JSON.stringify(zoomed)).not.toContain("Step 1 of");
  expect(await book.failure(book.forgetTool({ block }, { ...codex, project: "other" }))).toMatch(/^NotFound/);
  await book.forgetTool({ block }, codex);
  expect(await book.wake()).not.toContain("Moved the first tables");
  expect(await book.failure(book.napTool({ block }, codex))).toContain("Give both");
});

test("devices that are apart agree on a repository's project, and its namesake is offered, never taken", async () => {
  const [laptop, desktop] = [setUp(), setUp()];
  await laptop.note({ text: "Typed in the app", project: "shop" });
  await laptop.save("From the laptop");
  await desktop.save(
    "From the desktop",
    {},
    { ...codex, checkout: { name: "shop", traits: [SHOP.traits[0], "at /d"] } },
  );
  await laptop.merge(desktop.lines());
  expect(await laptop.wake()).toMatch(/From the laptop.*From the desktop|From the desktop.*From the laptop/s);
  expect(await laptop.wake()).not.toContain("Typed in the app");
  expect(laptop.lines().join()).not.toMatch(/example\.com|\/work/);

  const { namesake } = await laptop.projectOf(codex);
  expect(await laptop.failure(laptop.linkCheckout(SHOP, "shoop"))).toContain(`“${namesake}”`);
  expect(await laptop.linkCheckout(SHOP, namesake)).toMatchObject({ moved: 2 });
  const withoutRemote = { ...codex, checkout: { name: "renamed", traits: ["at /d"] } };
  for (const text of ["Typed in the app", "From the laptop"])
    expect(await laptop.wake(withoutRemote)).toContain(text);
});

test("the person's note is stated, and a new version stays where the old one was", async () => {
  const book = setUp();
  const old = await book.note({ text: "I live in Lisbon", shelf: "fact", private: true });
  const saved = await book.save("I live in Porto", { replaces: [old.shortId] }, { checkout: SHOP });
  expect(saved).toMatchObject({ project: null, shelf: "fact", basis: "stated", private: true });
  expect(saved.by).toBeUndefined();
});

test("a project that an agent names and makes gets only the rules", async () => {
  const book = setUp();
  await book.note({ text: "Therapy is on Tuesdays", shelf: "fact" });
  const caller = { agent: "aider", project: "typo" };
  expect(await book.wake(caller)).not.toContain("Therapy");
  await book.save("Deploys are on Fridays", {}, caller);
  expect(await book.wake(caller)).not.toContain("Therapy");
});

test("a coding agent without a repository is told so, and must ask to drop what is not its own", async () => {
  const book = setUp();
  const lost = { agent: "cursor", coding: true };
  const rule = await book.note({ text: "Answer briefly", shelf: "rule" });
  expect((await book.retractTool({ id: rule.id }, lost)).text).toContain("Review");
  const { text, json } = await book.noteTool({ text: "Use pnpm", shelf: "rule", basis: "stated" }, lost);
  expect(text).toContain("once the person agrees");
  await book.retractTool({ id: json.id }, lost);
  expect(await book.current()).toMatchObject([{ id: rule.id }]);
  expect((await book.noteTool({ text: "Closed", until: "2020-01-01" }, codex)).text).toContain(
    "today is 2026-06-01",
  );
});

test("two clones of a template can be parted", async () => {
  const book = setUp();
  const at = (remote, folder) => ({ ...codex, checkout: { name: folder, traits: [remote, folder] } });
  await book.save("Client A pays 90k", {}, at("template", "a"));
  await book.save("Started B", {}, at("template", "b"));
  await book.linkCheckout(at("own", "b").checkout, "Client B", { isNew: true });
  expect(await book.wake(at("own", "b"))).toMatch(/project Client B.*Nothing to share/s);
  expect(await book.wake(at("template", "a"))).toContain("Client A pays");
});

test("the instruction block is short", () => {
  expect(countTokens(INSTRUCTION_BLOCK)).toBeLessThan(450);
});
