import { composer, importLines, rows, stored, write } from "./support/composer.ts";
import { expect, goTo, open, seed, switchProject, test } from "./support/fixtures.ts";
import { settled } from "./support/looks.ts";
import { stallCommits } from "./support/slow-disk.ts";

const replacing = (page, text) => page.getByRole("checkbox", { name: `This replaces ${text}` });
const isPrivate = (page) => page.getByRole("checkbox", { name: "Private" });
const contextOf = (page, scope) =>
  page.evaluate(async (asked) => (await window.carryover.context(asked)).text, scope);

test("Enter saves, but not the Enter that confirms IME input", async ({ app }) => {
  await expect(app.getByText("one memory that you own")).toBeVisible();
  await composer(app).fill("日本語のメモ");
  await composer(app).dispatchEvent("keydown", { key: "Enter", isComposing: true });
  await composer(app).dispatchEvent("keydown", { key: "Enter", keyCode: 229 });
  expect(await stored(app)).toEqual([]);
  await composer(app).press("Enter");
  await expect(rows(app)).toHaveText(["日本語のメモ"]);

  await write(app, '<img src=x onerror="alert(1)"> **plain** javascript:alert(1) https://example.org/a_(b).');
  await expect(rows(app).first()).toContainText('<img src=x onerror="alert(1)"> **plain**');
  const link = rows(app).getByRole("link");
  await expect(link).toHaveAttribute("href", "https://example.org/a_(b)");
  await expect(link).toHaveAttribute("rel", "noopener noreferrer");

  await app.getByRole("button", { name: "Undo" }).click();
  await expect(rows(app)).toHaveText(["日本語のメモ"]);

  await composer(app).fill("x".repeat(2001));
  await composer(app).press("Enter");
  await expect(app.getByRole("alert")).toContainText(/2,?000/);
  await expect(composer(app)).toHaveValue("x".repeat(2001));
});

test("the draft stays until its commit, and notes typed meanwhile stay apart", async ({ app }) => {
  await write(app, "zero");
  const release = await stallCommits(app);
  await composer(app).pressSequentially("one\n\ntwo\nthr");
  await expect(app.getByRole("button", { name: "Saving…" })).toBeVisible();
  await expect(composer(app)).toHaveValue("onetwothr");
  await expect(rows(app)).toHaveText(["zero"]);
  await release();
  await expect(composer(app)).toHaveValue("thr");
  await expect(rows(app)).toHaveText(["two", "one", "zero"]);

  await isPrivate(app).check();
  await app.reload();
  await composer(app).press("Enter");
  await expect(rows(app)).toHaveCount(4);
  await write(app, "four");
  expect((await stored(app)).map((note) => [note.text, note.private]).slice(3)).toEqual([
    ["thr", true],
    ["four", false],
  ]);
});

test("the composer proposes what to keep a note as, and makes no copy unasked", async ({ app }) => {
  await composer(app).fill("Always run the linter");
  await expect(app.getByLabel("Keep as")).toHaveValue("rule");
  await composer(app).press("ArrowDown");
  await composer(app).press("Shift+ArrowDown");
  await composer(app).press("Enter");
  await expect(rows(app)).toHaveCount(1);
  expect((await stored(app))[0]).toMatchObject({ shelf: "fact", kind: "action", basis: "stated" });

  await composer(app).fill("Always run the linter");
  await app.getByLabel("Keep as").selectOption("fact");
  await app.getByLabel("True until").fill("2999-01-01");
  await app.getByLabel("Source").fill("the wiki");
  await app.getByLabel("Importance").selectOption("high");
  await composer(app).press("Enter");
  await expect(app.getByText("You already noted")).toBeVisible();
  expect(await stored(app)).toMatchObject([{ until: "2999-01-01", source: "the wiki", importance: "high" }]);

  await composer(app).fill("Still working on the invoices");
  await expect(app.getByLabel("Keep as")).toHaveValue("state");

  await write(app, "Watered the plants");
  await write(app, "Watered the plants");
  await expect(app.getByText("came up 2 times")).toHaveCount(2);
  await app.getByRole("button", { name: "Add anyway" }).click();
  await expect(rows(app)).toHaveCount(3);
  await expect(app.getByText("came up 2 times")).toHaveCount(1);
});

test("in All projects the nearest notes are offered, nothing moves, and a tick says where the note goes", async ({
  app,
}) => {
  await seed(app, [
    { text: "The staging port is 8080", shelf: "fact", project: "shop", private: true, source: "wiki" },
    { text: "Deliveries come on Tuesdays", shelf: "fact" },
  ]);
  const landmarks = [app.getByRole("button", { name: "Save", exact: true }), rows(app).first()];
  const places = () => Promise.all(landmarks.map((landmark) => landmark.boundingBox()));
  await expect(rows(app)).toHaveCount(2);
  await expect(app.getByLabel("Saves to").locator(":checked")).toHaveText("No project");
  const before = await places();
  await composer(app).fill("The staging port is 9090");
  await replacing(app, "The staging port is 8080").check();
  await expect(app.getByText(/Kept from the old note: private, a fact, source: wiki/)).toBeVisible();
  await expect(app.getByLabel("Saves to")).toHaveValue("shop");
  expect(await places()).toEqual(before);
  await expect(composer(app)).toBeFocused();

  await goTo(app, "Search");
  await app.goBack();
  await expect(replacing(app, "The staging port is 8080")).toBeChecked();
  await composer(app).press("Enter");
  await expect(app.locator(".note-earlier s")).toHaveText("The staging port is 8080");
  expect((await stored(app))[2]).toMatchObject({
    project: "shop",
    shelf: "fact",
    private: true,
    source: "wiki",
  });

  await switchProject(app, "shop");
  await composer(app).fill("Deliveries come on Fridays");
  await replacing(app, "Deliveries come on Tuesdays").check();
  await expect(app.getByText("is crossed out everywhere, but the new note goes to shop")).toBeVisible();
});

test("a tick goes with its text, while a choice stays", async ({ app }) => {
  await seed(app, [{ text: "The staging port is 8080", shelf: "fact" }]);
  for (const [leave, next] of [
    [() => composer(app).fill(""), "Walked to the lake"],
    [() => composer(app).selectText(), "Swam in the river"],
  ]) {
    await composer(app).fill("The staging port is 9090");
    await replacing(app, "The staging port is 8080").check();
    await app.getByLabel("Keep as").selectOption("rule");
    await leave();
    await app.keyboard.type(`${next}\n`);
    await expect(rows(app).first()).toHaveText(next);
    expect((await stored(app)).at(-1)).toMatchObject({ shelf: "rule", replaces: [] });
  }
});

test("private lines that are split into notes stay private, and the next note is not", async ({ app }) => {
  await composer(app).fill("Therapy is on Mondays\nThe salary is 70,000");
  await isPrivate(app).check();
  await app.getByRole("button", { name: "Import as separate notes" }).click();
  await app.getByRole("button", { name: /^Import 2/ }).click();
  await expect(app.getByRole("heading", { name: /^Imported/ })).toBeVisible();
  await goTo(app, "Notes");
  await expect(composer(app)).toHaveValue("");
  await write(app, "Bought a kettle");
  expect((await stored(app)).map((note) => note.private)).toEqual([true, true, false]);
});

test("a typed secret is offered as private, and reaches no agent while that is unanswered", async ({
  app,
}) => {
  await composer(app).fill("The router password is hunter2xyz");
  await app.getByRole("button", { name: "Make it private" }).click();
  await expect(isPrivate(app)).toBeChecked();
  await composer(app).press("Enter");
  await expect(rows(app)).toHaveCount(1);

  await write(app, "The guest wifi password is sunfl0wer");
  await expect(app.getByText("No agent gets it until you choose")).toBeVisible();
  expect(await contextOf(app)).not.toMatch(/hunter2|sunfl0wer/);
  await app.getByRole("button", { name: "Give it to agents" }).click();
  await expect.poll(() => contextOf(app)).toContain("sunfl0wer");
  expect(await contextOf(app)).not.toContain("hunter2");
});

test("a paste of five megabytes goes to the import, and never into the field", async ({ app }) => {
  await composer(app).evaluate((field) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", "- A line of a long file\n".repeat(220_000));
    field.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
  });
  await expect(app).toHaveURL(/#\/files/);
  expect(await app.evaluate(() => JSON.stringify(sessionStorage))).not.toContain("long file");
});

test("two tabs writing at once lose nothing, and see each other's notes", async ({ app, context }) => {
  const other = await open(await context.newPage());
  const texts = (name) => Array.from({ length: 25 }, (_, index) => `${name} ${index}`);
  await Promise.all([seed(app, texts("left")), seed(other, texts("right"))]);
  await write(other, "Wrote from the other tab");
  await expect(rows(app).first()).toHaveText("Wrote from the other tab");
  const exported = (page) => page.evaluate(async () => (await window.carryover.exportLog()).text());
  const log = await exported(app);
  expect(await exported(other)).toBe(log);
  expect(new Set(log.match(/ n=\d+/g)).size).toBe(51);
});

test("days are the writer's, and a long list keeps few rows in the page, and its place after Back", async ({
  newProfile,
}) => {
  const page = await newProfile({ timezoneId: "America/Los_Angeles" });
  const lines = Array.from(
    { length: 5000 },
    (_, n) => `2026-03-10T00:30:00.000+09:00 note ${String(n).padStart(16, "0")} n=${n} | Entry ${n}`,
  );
  await importLines(page, lines);
  await expect(page.getByRole("heading", { name: "10 Mar 2026" })).toBeVisible();
  await expect(rows(page).first()).toHaveText("Entry 4999");
  await expect(async () => {
    await page.evaluate(() => scrollTo(0, document.documentElement.scrollHeight));
    await expect(page.getByText("Entry 0", { exact: true })).toBeInViewport({ timeout: 1000 });
  }).toPass();
  expect(await rows(page).count()).toBeLessThan(60);

  await page.mouse.move(700, 400);
  await page.mouse.wheel(0, -3000);
  await expect(page.getByText("Entry 0", { exact: true })).toHaveCount(0);
  await settled(page);
  const row = page.getByText(await rows(page).nth(8).textContent(), { exact: true });
  await row.hover();
  const { y } = await row.boundingBox();
  await row.click();
  await expect(page.locator("main h1")).toHaveText("Note");
  await page.goBack();
  await expect.poll(async () => Math.abs((await row.boundingBox()).y - y)).toBeLessThan(3);
});

test("in New York a day is the person's own, also in a list left open over midnight", async ({
  newProfile,
}) => {
  const page = await newProfile({ timezoneId: "America/New_York" });
  await page.clock.install({ time: new Date("2025-12-22T23:58:00-05:00") });
  await page.reload();
  await importLines(page, [
    "2025-12-21T09:00:00.000-05:00 note 000000000000000a n=0 | In the morning",
    "2025-12-21T10:00:00.000-05:00 note 000000000000000b n=1 at=2025-12-22 | On the next day",
    "2025-12-21T21:00:00.000-05:00 note 000000000000000c n=2 | In the evening",
  ]);
  const days = page.locator(".journal-day");
  await expect(days).toHaveText(["Today", "Yesterday"]);
  await page.clock.fastForward("03:00");
  await expect(days).toHaveText(["Yesterday", "21 Dec 2025"]);

  await page.getByRole("button", { name: "Look back" }).click();
  await page.getByLabel("As of").fill("2025-12-21");
  await page.getByLabel("As of").press("Enter");
  await expect(rows(page)).toHaveText(["In the evening", "In the morning"]);
});

test("projects are made, switched and renamed, and a tab that is typing follows", async ({
  app,
  context,
}) => {
  await open(app, "#/projects");
  await app.getByRole("button", { name: "New project" }).click();
  await app.getByRole("textbox", { name: "Name" }).fill("garden");
  await app.getByRole("textbox", { name: "Name" }).press("Enter");
  await app.getByRole("region", { name: "Project garden" }).getByRole("button", { name: "Open" }).click();
  await write(app, "Sowed beans");
  await switchProject(app, "No project");
  await expect(app.getByText("No notes here")).toBeVisible();
  await switchProject(app, "garden");

  const other = await open(await context.newPage());
  await composer(other).fill("Staked the peas");
  await app.goBack();
  await app.getByRole("button", { name: "Rename" }).click();
  await app.getByRole("textbox", { name: "Name" }).fill("allotment");
  await app.getByRole("textbox", { name: "Name" }).press("Enter");
  await expect(app.getByRole("region", { name: "Project allotment" })).toContainText("current");
  await expect(other.getByLabel("Current project")).toHaveValue("named:allotment");
  await composer(other).press("Enter");
  await expect(rows(other)).toHaveCount(2);
  expect((await stored(app)).map(({ project }) => project)).toEqual(["allotment", "allotment"]);
});

test("a note begun in a project that another tab undoes does not go to every project", async ({
  app,
  context,
}) => {
  const makeProject = async (name) => {
    await switchProject(app, "New project…");
    await app.getByRole("textbox", { name: "Name" }).fill(name);
    await app.keyboard.press("Enter");
    await expect(app.getByLabel("Current project")).toHaveValue(`named:${name}`);
  };
  await makeProject("clinic");
  const other = await open(await context.newPage());
  await composer(other).fill("The scan is on Friday");
  await app.getByRole("button", { name: "Undo" }).click();
  await expect(other.getByLabel("Current project")).toHaveValue("all");
  await expect(other.getByLabel("Saves to")).toHaveValue("clinic");

  await makeProject("shed");
  await seed(other, [{ text: "Oiled the hinges", project: "shed" }]);
  await app.keyboard.press("Control+z");
  await expect(app.getByRole("alert")).toContainText(/cannot|can't/);
  await expect(app.getByText(/^Undone: .*shed/)).toHaveCount(0);
});
