import { readdirSync } from "node:fs";
import { expect, open, seed, test } from "./support/fixtures.ts";
import { axeViolations, overflow, settled } from "./support/looks.ts";

const SCREENS = readdirSync("app", { recursive: true })
  .flatMap((file) => /(\w+)Screen\.tsx$/.exec(file)?.[1].toLowerCase() ?? [])
  .map((name) => (name === "journal" ? "#/" : `#/${name}`));
const LONG = "Donaudampfschifffahrt".repeat(4);
const AWKWARD = [
  { text: `${LONG} https://example.org/${LONG}`, shelf: "fact", source: LONG, section: LONG },
  { text: "الاجتماع يوم الثلاثاء في الساعة 10 صباحًا", shelf: "rule" },
  { text: `<b>Markup</b> stays text ${LONG}` },
  { text: "In a project with a long name", project: LONG },
].map((note) => ({ project: "warbler", ...note }));

/** The terms of the code and the format, for which the screens have plain words. */
const DESIGN_WORDS =
  /\b(shel(f|ves)|struck|stamps?|(the|a) cover|origins?|salience|tiers?|candidates?|hand-?offs?|null|undefined)\b/gi;

test.use({ reducedMotion: "reduce" });
test.setTimeout(400_000);

/** All rules on a light desktop and a dark phone; what a theme changes, contrast, in the other two. */
async function inspect(page, where) {
  await settled(page);
  expect.soft(await designWordsOn(page), `${where} speaks the design's words`).toEqual([]);
  for (const [width, colorScheme, other] of [
    [1280, "light", "dark"],
    [320, "dark", "light"],
  ]) {
    await page.setViewportSize({ width, height: 800 });
    await page.emulateMedia({ colorScheme });
    expect.soft(await overflow(page), `${where} overflows at ${width} px`).toBe(0);
    expect.soft(await axeViolations(page), `${where}, ${colorScheme}, ${width} px`).toEqual([]);
    await page.emulateMedia({ colorScheme: other });
    expect.soft(await axeViolations(page, ["color-contrast"]), `${where}, ${other}, ${width} px`).toEqual([]);
  }
}

/** Text for an agent, commands and the search's syntax may use them. */
function designWordsOn(page) {
  return page.locator("main").evaluate((main, pattern) => {
    const copy = main.cloneNode(true);
    for (const quoted of copy.querySelectorAll("pre, code, textarea")) quoted.remove();
    for (const element of copy.querySelectorAll("*")) element.append(" ");
    return copy.textContent.match(pattern) ?? [];
  }, DESIGN_WORDS);
}

async function visit(page, address) {
  await settled(await open(page, address));
  await page.locator("main details").evaluateAll((all) => {
    for (const details of all) details.open = true;
  });
}

/** The sample's notes in a real notebook, where no screen is turned off. */
async function fill(page) {
  await open(page, "?sample");
  const log = await page.evaluate(async () => (await window.carryover.exportLog()).text());
  await open(page);
  await page.evaluate((text) => window.carryover.importFiles([new File([text], "log.txt")]), log);
  const [awkward] = await seed(page, AWKWARD);
  await page.getByLabel("Current project").selectOption("named:warbler");
  return awkward;
}

test("every screen, empty", async ({ app }) => {
  expect(SCREENS).toContain("#/tree");
  for (const address of [...SCREENS, "#/nowhere"]) {
    await visit(app, address);
    await inspect(app, address);
  }
});

test("every screen, full, with long words and right-to-left text", async ({ page }) => {
  const { id } = await fill(page);
  const special = { "#/note": `#/note/${id}`, "#/search": "#/search?q=/a/" };
  for (const address of SCREENS) {
    await visit(page, special[address] ?? address);
    await inspect(page, address);
  }

  await open(page);
  await page.getByRole("button", { name: "Details" }).click();
  await page
    .getByLabel("New note")
    .fill(`Beta builds ship on Fridays\n${LONG} has the password hunter2xyz99`);
  await page.getByLabel("This replaces").first().check();
  await inspect(page, "The composer's advice");
});

test("the dialogs, which take the focus and give it back", async ({ page }) => {
  const { id } = await fill(page);
  const dialog = page.getByRole("dialog");
  for (const [address, name] of [
    ["#/", "More"],
    ["#/", "Commands"],
    ["#/", "Look back"],
    ["#/projects", "New project"],
    ["#/projects", "Rename"],
    ["#/projects", "Erase project"],
    [`#/note/${id}`, "Erase"],
    ["#/sync", "Back up now"],
    ["#/sync", "Set up dated backups"],
  ]) {
    await page.setViewportSize({ width: name === "More" ? 320 : 1280, height: 800 });
    const size = page.viewportSize();
    await visit(page, address);
    const opener = page.getByRole("button", { name: new RegExp(`^${name}`) }).first();
    await opener.press("Enter");
    await expect(dialog.locator(":focus")).toHaveCSS("outline-style", "solid");
    await inspect(page, name);
    await page.setViewportSize(size);
    await page.keyboard.press("Escape");
    await expect(opener).toBeFocused();
  }
  await page.keyboard.press("?");
  await expect(dialog).toHaveCSS("animation-name", "none");
  await inspect(page, "Keyboard shortcuts");
});

test("a phone's deeper dialogs, with a toast that covers none of their buttons", async ({ app }) => {
  const button = (name) => app.getByRole("button", { name }).first();
  const dialog = app.getByRole("dialog");
  const check = async () => {
    await dialog.waitFor();
    await settled(app);
    expect([await axeViolations(app), await overflow(app)]).toEqual([[], 0]);
  };
  await app.setViewportSize({ width: 320, height: 568 });
  await seed(app, [
    { text: `${LONG} has the password hunter2xyz99`, shelf: "fact" },
    { text: LONG, at: "2020-01-02" },
  ]);
  await visit(app, "#/projects");
  await app.getByLabel("Old notes").selectOption("30");
  await button("Look through them").press("Enter");
  // A toast stays for as long as the pointer is on it.
  await dialog.locator(".toast").hover();
  await check();
  const [toast, sheet] = [await dialog.locator(".toast").boundingBox(), await dialog.boundingBox()];
  expect(toast.y + toast.height).toBeLessThanOrEqual(sheet.y);

  await app.keyboard.press("Escape");
  await settled(await open(app, "#/review"));
  await expect(app.locator("main")).toContainText("password");
  expect([await axeViolations(app), await overflow(app)]).toEqual([[], 0]);

  await app.evaluate(() =>
    dispatchEvent(
      Object.assign(new Event("beforeinstallprompt"), { prompt: () => (window.prompted = true) }),
    ),
  );
  await button("More").click();
  await check();
  await dialog.getByRole("button", { name: "Install the app" }).press("Enter");
  expect(await app.evaluate(() => window.prompted)).toBe(true);
  await expect(dialog.getByRole("button", { name: "Close" })).toBeFocused();
});

test("these checks see a nameless button, a line that is too wide and a word of the design", async ({
  app,
}) => {
  await app.locator("main").evaluate((main) => {
    main.appendChild(document.createElement("button")).style.minWidth = "2000px";
    main.querySelector("h1").append(" on a shelf");
  });
  expect(await axeViolations(app)).toEqual([expect.stringMatching(/^button-name/)]);
  expect(await overflow(app)).toBeGreaterThan(0);
  expect(await designWordsOn(app)).toEqual(["shelf"]);
});
