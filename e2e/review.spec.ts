import { testNotebook } from "../worker/testing/notebook.ts";
import { button, clipboardText, expect, seed, switchProject, test } from "./support/fixtures.ts";
import { axeViolations } from "./support/looks.ts";
import { restore } from "./support/week.ts";

const daysAgo = (days) => new Date(Date.now() - days * 86_400_000).toISOString();
const go = (page, path) => page.evaluate((hash) => location.assign(`#${hash}`), path);
/** The one card, once it takes an answer. */
const cardOf = (page) => page.locator(".review-card[aria-busy=false]");
const notesOf = async (page, scope) => (await page.evaluate((o) => carryover.notes(o), scope)).notes;
const contextOf = async (page) => (await page.evaluate(() => carryover.context())).text;
const currentTexts = async (page, scope) =>
  (await notesOf(page, scope)).filter(({ status }) => status === "current").map(({ text }) => text);

test("notes score and fade as designed, a sweep reports it, and the policy changes it", async ({ app }) => {
  const three = [
    { text: "Never ship on a Friday again", kind: "correction", importance: "critical" },
    { text: "Chose oak for the floor", kind: "decision", importance: "high" },
    { text: "Saw a heron" },
  ];
  const fresh = await seed(app, three);
  expect(fresh.map(({ salience }) => salience.toFixed(2))).toEqual(["13.18", "4.39", "0.77"]);
  const later = await notesOf(app, { asOf: daysAgo(-42) });
  expect(later.map(({ tier }) => tier)).toEqual(["cold", "cold", "forgotten"]);

  await go(app, `/note/${fresh[0].id}`);
  await app.locator("summary", { hasText: "Details" }).click();
  const score = app.getByRole("region", { name: "Strength" });
  await expect(score).toContainText(/Strength 13\.18, hot\. It will fade on \d+ \w+ \d{4}/);
  await expect(score).toContainText("a correction weighs 3, critical importance 4");

  await seed(app, [
    { text: "Saw an otter", project: "river", at: daysAgo(42) },
    { text: "The ford floods", project: "river", at: daysAgo(20.5) },
  ]);
  await go(app, "/review?more=yes");
  await switchProject(app, "river");
  await expect(app.locator(".review-fading")).toContainText(/^The ford floods\d days left/);
  await button(app, "Keep “The ford floods”").click();
  await expect(app.locator(".review-fading > li")).toHaveCount(0);
  const log = () => app.evaluate(async () => (await carryover.exportLog()).text());
  const before = await log();
  const decay = app.getByRole("region", { name: "Fading" });
  await expect(decay).toContainText("Looked at");
  await decay.getByRole("button", { name: "See what has faded" }).click();
  await decay.getByText("1 note from warm to faded").click();
  await expect(decay.getByRole("link", { name: "Saw an otter" })).toBeVisible();
  expect(await log()).toBe(before);

  const found = () => app.evaluate(async () => (await carryover.recall("otter")).total);
  expect(await found()).toBe(1);
  await decay.getByText("How notes in river fade").click();
  await decay.getByLabel("Leave faded notes out").check();
  await expect.poll(found).toBe(0);
  const halfLife = decay.getByLabel("Half-life in days");
  await halfLife.fill("0");
  await halfLife.press("Enter");
  await expect(decay.getByRole("alert")).toContainText("from 0.1 to 3650");
  await halfLife.fill("21");
  await halfLife.press("Enter");
  await expect.poll(found).toBe(1);
  await decay.getByRole("combobox").selectOption("knowledge");
  await expect(halfLife).toHaveValue("30");
});

test("a replaced note is current nowhere, and what still mentions it is offered", async ({ app }) => {
  const [react] = await seed(app, [
    { text: "Frontend framework is React", at: daysAgo(9) },
    { text: "Every page is a React component", at: daysAgo(8) },
    { text: "Ordered a new desk", at: daysAgo(7) },
  ]);
  const [svelte] = await seed(app, [{ text: "Switching to Svelte", replaces: [react.id] }]);
  await go(app, "/review");
  await expect(cardOf(app)).toContainText("Every page is a React component");
  await cardOf(app).getByRole("button", { name: "Replace" }).click();
  await expect(cardOf(app)).toHaveCount(0);

  const { hits } = await app.evaluate(() => carryover.recall("frontend"));
  expect(hits.map(({ note }) => note.text)).toEqual([svelte.text]);
  expect(hits[0].earlier).toContainEqual(expect.objectContaining({ id: react.id, status: "replaced" }));
  const context = await contextOf(app);
  expect(context).toContain("Switching to Svelte");
  expect(context.replace(/was:.*/g, "")).not.toContain("React");
  for (const lines of [1, 2, 4]) {
    const blocks = await app.evaluate((lines) => carryover.cover({ lines }), lines);
    expect(blocks.map(({ text }) => text.replace(/was:.*/, "")).join()).not.toContain("React");
  }
});

test("the review links a chain of three, which then answers for any past date", async ({ app }) => {
  const versions = [
    { text: "The partner API is SOAP", at: "2024-01-10" },
    { text: "The partner API is REST", at: "2024-04-12" },
    { text: "The partner API is gRPC", at: "2024-08-20" },
  ];
  await seed(app, versions);
  await go(app, "/review");
  for (const { text } of versions.slice(1)) {
    await expect(cardOf(app)).toContainText(text);
    await cardOf(app).getByRole("button", { name: "Replace" }).click();
  }
  await expect.poll(() => currentTexts(app)).toEqual([versions[2].text]);
  for (const [asOf, version] of [["2024-01-09"], ["2024-04-11", 0], ["2024-04-12", 1], ["2025-01-01", 2]]) {
    const { hits } = await app.evaluate((asOf) => carryover.recall("partner API", { asOf }), asOf);
    expect(hits.map(({ note }) => note.text)).toEqual(version === undefined ? [] : [versions[version].text]);
  }
});

test("an inferred rule enters the context at its third signal, and shows its progress", async ({ app }) => {
  const meet = (origin) => seed(app, [{ text: "Measure twice", shelf: "rule", basis: "inferred", origin }]);
  await go(app, "/review");
  await meet("chat 1");
  await expect(cardOf(app)).toContainText(
    "Came up once. Agents get it if you confirm it, or if it comes up 2 more times",
  );
  await meet("chat 2");
  await expect(cardOf(app)).toContainText("Came up twice");
  expect(await contextOf(app)).not.toContain("Measure twice");
  await meet("chat 2");
  await expect(cardOf(app)).toContainText("Keep this as a rule?");
  expect(await contextOf(app)).toContain("Measure twice");
  await button(app, "Reject").click();
  await expect.poll(() => contextOf(app)).not.toContain("Measure twice");

  // An old signal counts half, which is no number for a person.
  const book = testNotebook({ now: daysAgo(40) });
  await book.note({ text: "Wear gloves", shelf: "rule", basis: "inferred" });
  await restore(app, book);
  await expect(cardOf(app)).toContainText(/Wear gloves.*Came up once.*3 more times/s);
});

test("a conflict is settled in one click on a note's screen", async ({ app }) => {
  const [lino] = await seed(app, ["Floor: lino"]);
  const [oak] = await seed(
    app,
    ["Floor: oak", "Floor: cork"].map((text) => ({ text, replaces: [lino.id] })),
  );
  await go(app, `/note/${oak.id}`);
  await app.getByRole("button", { name: "Keep this: Floor: cork" }).click();
  await expect(app.getByRole("region", { name: "Conflict" })).toHaveCount(0);
  expect(await currentTexts(app)).toEqual(["Floor: cork"]);
});

test("questions come most harmful first, and U undoes only what was done here", async ({ app }) => {
  const [lino] = await seed(app, ["Floor: lino"]);
  await seed(app, [
    ...["Floor: oak", "Floor: cork"].map((text) => ({ text, replaces: [lino.id] })),
    "The budget is 4000",
    "The budget is 5000",
    ...Array.from({ length: 12 }, (_, i) => ({ text: `task${i}`, shelf: "state", at: daysAgo(6) })),
    ...Array.from({ length: 5 }, (_, i) => ({ text: `fact${i}`, shelf: "fact", at: daysAgo(200 - i) })),
  ]);
  await app.getByRole("textbox").first().fill("Typed just now");
  await app.keyboard.press("Enter");
  await expect(button(app, "Undo")).toBeVisible();
  for (const key of ["Escape", "g", "v"]) await app.keyboard.press(key);
  const card = cardOf(app);
  const answer = async (question, key) => {
    await expect(card).toContainText(question);
    await app.keyboard.press(key);
  };
  await answer("Which one holds?", "l");
  await answer("The budget is 4000", "u");
  await answer("Which one holds?", "u");
  await expect(app.locator(".toast", { hasText: "Nothing to undo" })).toBeVisible();
  expect(await currentTexts(app)).toContain("Typed just now");

  await answer("14 questions left", "l");
  await answer("The budget is 4000", "4");
  await expect(card).toContainText("The budget is 5000");
  await app.keyboard.press("Escape");
  await answer("The budget is 4000", "3");
  await button(app, "Answer all 12 like this").click();
  const dialog = app.getByRole("dialog");
  await dialog.getByLabel("task7").uncheck();
  expect(await axeViolations(app)).toEqual([]);
  await dialog.getByRole("button", { name: "It is over" }).click();
  await answer("task7", "1");
  await expect(button(app, "Check 5 old facts")).toBeVisible();
  await button(app, "Show 1 question put off").click();
  await answer("Which one holds?", "2");
  await expect
    .poll(async () => (await currentTexts(app)).filter((text) => !text.startsWith("fact")))
    .toEqual(["task7", "Floor: cork", "The budget is 4000", "Typed just now"]);
});

test("what a repair held is released all at once, and a secret is not", async ({ app }) => {
  const book = testNotebook();
  for (const text of ["Tea is at four", "Bins go out on Monday"]) {
    const { id } = await book.note({ text, shelf: "fact" });
    await book.core.act((writer) =>
      writer.mark({ target: id, key: "excluded", value: "yes", why: "damage" }),
    );
  }
  await restore(app, book);
  await seed(app, ["The wifi password is hunter2x9"]);
  expect(await contextOf(app)).not.toMatch(/Tea|Bins/);
  await go(app, "/review");
  await button(app, "Give all that the repair held").click();
  await expect(cardOf(app)).toContainText(/Last question.*hunter2x9/s);
  expect((await contextOf(app)).match(/Tea|Bins|hunter/g).sort()).toEqual(["Bins", "Tea"]);
});

test("a held secret is asked about, and a chat tidies up what Review cannot judge", async ({ app }) => {
  const [old, moved] = await seed(
    app,
    [
      "The dentist is on Elm Street",
      "Our dentist has a new practice by the station",
      "The dentist portal password is hunter2x9",
    ].map((text) => ({ text, shelf: "fact" })),
  );
  await go(app, "/review");
  await expect(cardOf(app)).toContainText("May agents have this note?");
  await cardOf(app).getByRole("button", { name: "Make it private" }).click();
  await expect(app.getByText("All questions are answered")).toBeVisible();

  await app.getByRole("button", { name: "Tidy up with a chat" }).click();
  await expect.poll(() => clipboardText(app)).toContain(old.text);
  const prompt = await clipboardText(app);
  expect(prompt).not.toContain("hunter2x9");
  const reply = `${/^CARRYOVER .*/m.exec(prompt)[0]}\nREPLACE ${old.shortId} stated: ${moved.text} ;;\nEND 1`;
  await app.evaluate((text) => navigator.clipboard.writeText(text), reply);
  await app.keyboard.press("ControlOrMeta+v");
  await app.getByRole("button", { name: "Accept all" }).click();
  await expect.poll(() => currentTexts(app)).toEqual([moved.text]);

  await go(app, "/review");
  await button(app, "Ask a chat when notes matter").click();
  await expect.poll(() => clipboardText(app)).toContain("WHEN <id>");
  const batch = await clipboardText(app);
  const [[, id], ...others] = batch.matchAll(/^\[(\w+)\]/gm);
  expect(others).toEqual([]);
  const whens = `${/^CARRYOVER .*/m.exec(batch)[0]}\nWHEN ${id}: a toothache ;;\nEND 1`;
  await app.evaluate((text) => navigator.clipboard.writeText(text), whens);
  await app.keyboard.press("ControlOrMeta+v");
  await button(app, "Accept all").click();
  await go(app, "/review");
  await button(app, "Ask a chat when notes matter").click();
  await expect(app.locator(".toast", { hasText: "here say when they matter" })).toBeVisible();
  expect((await notesOf(app)).at(-1)).toMatchObject({ text: moved.text, when: "a toothache" });
});
