import { mkdirSync, writeFileSync } from "node:fs";
import { composer, rows, write } from "./support/composer.ts";
import { expect, goTo, open, seed, test, texts } from "./support/fixtures.ts";

test("the sample and one's own notebook never mix, and the sample reaches no remote", async ({
  app,
  baseURL,
}) => {
  await seed(app, ["The ferry leaves at nine"]);
  await app.locator("[data-main-field]").fill("My own draft");
  await open(app, "?sample");
  await expect(rows(app).first()).toContainText("Testers with gloves");
  await expect(app.locator("[data-main-field]")).toHaveValue("");
  await seed(app, ["Written in the sample"]);
  const sampled = await texts(app);
  expect(sampled.length).toBeGreaterThan(10);
  expect(sampled).not.toContain("The ferry leaves at nine");
  const refusal = await app.evaluate(
    (url) => window.carryover.sync({ type: "webdav", url }).catch(({ message }) => message),
    baseURL,
  );
  expect(refusal).toContain("sample");

  await app.getByRole("link", { name: "Leave the sample" }).click();
  await expect(app.locator("[data-main-field]")).toHaveValue("My own draft");
  await expect(app.getByLabel("Current project")).toHaveValue("all");
  expect(await texts(app)).toEqual(["The ferry leaves at nine"]);
});

test("the daily path, the palette and undo work by keyboard alone", async ({ app }) => {
  const { keyboard } = app;
  const heading = app.locator("main h1");
  const field = app.locator("[data-main-field]");
  const palette = async (text) => {
    await keyboard.press("Control+k");
    await keyboard.type(text);
  };
  await seed(app, [{ text: "The kiln cools overnight", project: "Céramique" }]);

  await keyboard.press("Escape");
  await keyboard.press("n");
  await expect(field).toBeFocused();
  await keyboard.type("Glaze needs sieving? g/n");
  await keyboard.press("Enter");
  await expect(field).toHaveValue("");
  expect(await texts(app)).toEqual(["The kiln cools overnight", "Glaze needs sieving? g/n"]);

  // While there is typing to take back, Ctrl+Z is the field's own.
  await keyboard.type("x");
  await keyboard.press("Control+z");
  await expect(field).toHaveValue("");
  expect(await texts(app)).toHaveLength(2);
  await keyboard.type("A slip\n");
  await expect(field).toHaveValue("");
  await keyboard.press("Control+z");
  await expect.poll(() => texts(app)).toEqual(["The kiln cools overnight", "Glaze needs sieving? g/n"]);
  await keyboard.press("Control+z");
  await expect.poll(() => texts(app)).toEqual(["The kiln cools overnight"]);

  await keyboard.press("Escape");
  await keyboard.type("gt");
  await expect(heading).toHaveText("History");
  await keyboard.press("/");
  await expect(field).toBeFocused();
  await expect(heading).toHaveText("Search");
  await app.goBack();
  await expect(heading).toHaveText("History");

  await palette("export\n");
  await expect(heading).toHaveText("Files");
  await palette("ceram");
  await expect(app.getByRole("option", { selected: true, name: "Switch to Céramique" })).toBeVisible();
  await keyboard.press("Enter");
  await expect(app.getByLabel("Current project")).toHaveValue("named:Céramique");
  await palette("overnigt");
  await expect(app.getByRole("option", { name: "The kiln cools overnight" })).toBeVisible();
  await keyboard.press("ArrowUp");
  await keyboard.press("Enter");
  await expect(app).toHaveURL(/#\/note\//);
  await palette("dark\n");
  await app.reload();
  await expect(app.locator("html")).toHaveCSS("color-scheme", "dark");

  await heading.waitFor();
  await keyboard.press("?");
  await app.getByRole("dialog", { name: "Keyboard shortcuts" }).getByRole("checkbox").press("Space");
  await keyboard.press("Escape");
  await expect(app.getByRole("dialog")).toHaveCount(0);
  await keyboard.type("gt");
  expect(app.url()).toContain("#/note/");
});

test("a folder dropped on any screen opens the preview, and imports nothing by itself", async ({
  page,
}, info) => {
  mkdirSync(info.outputPath("memory/deep"), { recursive: true });
  writeFileSync(info.outputPath("memory/deep/MEMORY.md"), "- The spare key is with the neighbour\n");
  await open(page, "#/tree");
  const cdp = await page.context().newCDPSession(page);
  const data = { items: [], files: [info.outputPath("memory")], dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"])
    await cdp.send("Input.dispatchDragEvent", { type, x: 100, y: 500, data });
  await expect(page).toHaveURL(/#\/files/);
  await expect(page.getByText("memory/deep/MEMORY.md").first()).toBeVisible();
  await expect(page.getByText("Drop to preview")).toBeHidden();
  expect(await texts(page)).toEqual([]);
});

test("Undo names what it undid and can be redone, also from an empty search field", async ({ app }) => {
  await write(app, "The ferry leaves at nine");
  await goTo(app, "Search");
  await app.getByLabel("Search notes").press("Control+z");
  await expect(app.getByText("Undone: Saved “The ferry leaves at nine”.")).toBeVisible();
  expect(await texts(app)).toEqual([]);
  await app.keyboard.press("Control+Shift+z");
  await expect(app.getByText("Redone: Saved “The ferry leaves at nine”.")).toBeVisible();
  expect(await texts(app)).toEqual(["The ferry leaves at nine"]);

  await app.evaluate(async () => window.carryover.erase((await window.carryover.notes()).notes[0].id));
  await expect(app.getByText("ferry")).toHaveCount(0);
});

test("the caret comes back after a dialog, the place after Back, and the theme reaches a second tab", async ({
  app,
  context,
}) => {
  const { keyboard } = app;
  const harvests = Array.from({ length: 30 }, (_, n) => `Harvest number ${n}`);
  await seed(app, [...harvests, { text: "The biopsy was clear", private: true }]);
  await composer(app).fill("Before after");
  for (const _ of "after") await keyboard.press("ArrowLeft");
  await keyboard.press("Control+k");
  await keyboard.type("biopsy");
  await expect(app.getByRole("option", { name: "The biopsy was clear" })).toBeVisible();
  await keyboard.press("Escape");
  await expect(app.getByRole("dialog")).toHaveCount(0);
  await keyboard.type("and ");
  await expect(composer(app)).toHaveValue("Before and after");

  await open(app, "#/search?q=harvest");
  await app.getByRole("button", { name: "Show more" }).click();
  const link = app.locator(".note-open").nth(25);
  await link.focus();
  const { y } = await link.boundingBox();
  await keyboard.press("Enter");
  await expect(app.locator("main h1")).toHaveText("Note");
  await app.goBack();
  await expect(link).toBeFocused();
  await expect.poll(async () => Math.abs((await link.boundingBox()).y - y)).toBeLessThan(3);

  const other = await open(await context.newPage(), "#/settings");
  await other.getByRole("button", { name: "Dark" }).click();
  await expect(app.locator("html")).toHaveCSS("color-scheme", "dark");
});

test("on a phone every screen is reached by the navigation, and a tap beside a sheet closes it", async ({
  app,
}) => {
  await app.setViewportSize({ width: 320, height: 568 });
  const more = app.getByRole("button", { name: "More" });
  await more.click();
  await app.getByRole("dialog").waitFor();
  await app.mouse.click(160, 10);
  await expect(app.getByRole("dialog")).toHaveCount(0);

  for (const [address, ...links] of [
    ["search", "Search"],
    ["context", "Chats"],
    ["reply", "Reply"],
    ["review", "Review"],
    ["connect", "More", "Agents"],
    ["tree", "More", "History"],
    ["files", "More", "Files"],
    ["settings", "More", "Settings"],
    ["projects", "Projects"],
    ["sync", "Sync and backup"],
  ]) {
    if (links[0] === "More") await more.click();
    await goTo(app, links.at(-1));
    await expect(app).toHaveURL(new RegExp(`#/${address}$`));
    await expect(app.locator("main h1")).not.toHaveText(/Not found|failed/);
  }
});
