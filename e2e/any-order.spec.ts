/** The screens stay true in whatever order one acts, in one tab or two. */
import { button, expect, open, seed, switchProject, test } from "./support/fixtures.ts";
import { axeViolations, overflow } from "./support/looks.ts";

const standing = (page) =>
  expect.poll(() =>
    page.evaluate(async () =>
      (await window.carryover.notes({ includePrivate: true })).notes.filter(
        ({ status }) => status !== "replaced",
      ),
    ),
  );

async function nameProject(page, name, former) {
  await open(page, "#/projects");
  if (former) await button(page.getByRole("region", { name: `Project ${former}` }), "Rename").click();
  else await switchProject(page, "New project…");
  await page.getByRole("dialog").getByLabel("Name").fill(name);
  await page.keyboard.press("Enter");
}

test("choices outlive the text in their field, and an everyday line is a fact", async ({ app }) => {
  await seed(app, [{ text: "Hull", project: "boat" }]);
  await app.getByLabel("Private").check();
  await app.getByLabel("Saves to").selectOption("boat");
  const field = app.getByLabel("New note");
  await field.press("x");
  await field.press("Backspace");
  await field.fill("I take 20 mg of lisinopril");
  await expect(app.getByLabel("Private")).toBeChecked();
  await button(app, "Details").click();
  await app.getByLabel("When does this matter?").fill("planning meals");
  await field.press("Enter");
  await standing(app).toMatchObject([
    {},
    { private: true, project: "boat", shelf: "fact", when: "planning meals" },
  ]);
});

test("an edit follows a note that another tab moves, and outlasts that move's Undo", async ({ app }) => {
  const [{ id }] = await seed(app, [
    { text: "The port is 80", project: "shop", shelf: "fact" },
    { text: "Hull", project: "boat" },
  ]);
  const other = await open(await app.context().newPage(), `#/note/${id}`);
  await button(other, "Edit").click();
  await other.getByLabel("Text").fill("The port is 81");
  await open(app, `#/note/${id}`);
  await app.getByText("Details", { exact: true }).click();
  await app.getByLabel("Project", { exact: true }).selectOption("boat");
  await button(app, "Save details").click();
  await expect(other.getByText("changed elsewhere")).toBeVisible();
  await button(other, "Save correction").click();
  await expect(other).not.toHaveURL(new RegExp(id));
  await expect(button(other, "Edit")).toBeFocused();
  await standing(app).toMatchObject([{ text: "Hull" }, { text: "The port is 81", project: "boat" }]);
  await button(app, "Undo").click();
  await standing(app).toMatchObject([{ text: "Hull" }, { text: "The port is 81", project: "shop" }]);
});

test("a tab and a draft follow their project when its former name is used again", async ({ app }) => {
  await seed(app, [{ text: "Hull", project: "boat" }]);
  await app.getByLabel("Saves to").selectOption("boat");
  await app.getByLabel("New note").fill("The mast is spruce");
  await switchProject(app, "boat");
  await expect(app.getByLabel("Saves to")).toHaveValue("boat");
  await app.goto("./licenses.txt");
  const other = await app.context().newPage();
  await nameProject(other, "dinghy", "boat");
  await expect(other.getByRole("dialog")).toBeHidden();
  await nameProject(other, "boat");
  await expect(other.getByRole("dialog")).toBeHidden();
  await open(app);
  await expect(app.getByLabel("Current project")).toHaveValue("named:dinghy");
  await app.getByLabel("New note").press("Enter");
  await standing(app).toMatchObject([{ project: "dinghy" }, { project: "dinghy" }]);
});

test("no project passes for “No project”", async ({ app }) => {
  await nameProject(app, "no project");
  await expect(app.getByRole("dialog")).toContainText("Choose another name");
  await seed(app, [{ text: "By a script", project: "No project" }]);
  await expect(app.getByLabel("Current project").locator("option")).toContainText(["“No project”"]);
});

test("the Undo of a toast takes back its own change, though another lands first", async ({ app }) => {
  const field = app.getByLabel("New note");
  await field.fill("First");
  await field.press("Enter");
  await expect(field).toHaveValue("");
  await app.evaluate(() => {
    window.offer = [...document.querySelectorAll("button")].find(({ textContent }) => textContent === "Undo");
  });
  await field.fill("Second");
  await field.press("Enter");
  await expect(app.getByText("Saved “Second”.")).toBeVisible();
  await app.evaluate(() => window.offer.click());
  await standing(app).toMatchObject([{ text: "Second" }]);
});

test("a reply that waits outlives a second paste and a reload, with its choices", async ({ app }) => {
  await seed(app, [{ text: "Hull", project: "boat" }]);
  const paste = async (text) => {
    await app.evaluate(
      (copied) => navigator.clipboard.writeText(copied),
      `CARRYOVER shed r4k\nFACT stated: ${text} ;;\nEND 1`,
    );
    await app.keyboard.press("ControlOrMeta+v");
    await expect(app.getByRole("checkbox", { name: text }).first()).toBeChecked();
  };
  await paste("The mast is spruce");
  await app.getByLabel("Goes to").selectOption("boat");
  await paste("The roof is felt");
  await paste("The roof is felt");
  await app.reload();
  await button(app, "Accept all").click();
  await standing(app).toHaveLength(3);
  await standing(app).toEqual(
    expect.arrayContaining([expect.objectContaining({ text: "The mast is spruce", project: "boat" })]),
  );
  expect(await app.evaluate(() => JSON.stringify([sessionStorage, localStorage]))).not.toContain("spruce");
});

test("code and links show as such, and all else stays text", async ({ app }) => {
  const block = `curl https://example.com/${"long".repeat(30)}\n  <b>done</b>`;
  await seed(app, [
    `Run \`npm ci\`, see [the guide](https://example.com/a_(b)), **not** [this](javascript:alert(1)) or a \` alone:\n\`\`\`sh\n${block}\n\`\`\`\nhttps://example.org.`,
  ]);
  const text = app.locator(".note-text");
  await expect(text.locator("code")).toHaveText(["npm ci", block]);
  await expect(text.getByRole("link")).toHaveText(["the guide", "https://example.org"]);
  await expect(text.getByRole("link").first()).toHaveAttribute("href", "https://example.com/a_(b)");
  await expect(text).toContainText("**not** [this](javascript:alert(1)) or a ` alone:");
  await app.setViewportSize({ width: 320, height: 700 });
  expect([await overflow(app), await axeViolations(app)]).toEqual([0, []]);
  await open(app, "#/search?q=npm");
  await expect(app.locator("code mark")).toHaveText("npm");

  const [{ id }] = await seed(app, [
    '```js title=a.js\r\nlet a\r\n```\r\n见https://example.com/a里面，**https://example.com/b** [c](https://example.com/维基 "C")',
  ]);
  await open(app, `#/note/${id}`);
  await expect(text.locator("code")).toHaveText(["let a"]);
  await expect(text.getByRole("link")).toHaveText(["https://example.com/a", "https://example.com/b", "c"]);
});
