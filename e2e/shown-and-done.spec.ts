import { composer, stored, write } from "./support/composer.ts";
import { expect, goTo, open, seed, switchProject, test } from "./support/fixtures.ts";

test.use({ viewport: { width: 390, height: 844 } });

test("what a first paste would give every agent is in sight, with no message over it", async ({ app }) => {
  await app.getByRole("button", { name: "Copy the prompt" }).click();
  await expect(app.getByText(/^Copied/)).toBeVisible();
  const facts = ["Has a cat", "Lives in Leeds", "Earns 84k", "Plays the cello"].map(
    (text) => `[unknown] - ${text}`,
  );
  const answer = ["## Identity", ...facts, "## Instructions", "[unknown] - Always answer briefly"].join("\n");
  await app.getByLabel("Paste the answer").fill(answer);
  await app.getByRole("button", { name: "Preview the notes" }).click();

  const general = app.getByRole("checkbox", { name: "For every agent", checked: true });
  await expect(general).toBeInViewport();
  expect(await app.getByText(/^Copied/).count()).toBe(0);
  const bottomOf = ({ y, height }) => y + height;
  const bar = await app.locator(".import-bar").boundingBox();
  expect(bottomOf(await general.boundingBox())).toBeLessThan(bar.y);
  await general.click();
  await expect(app.getByText("None so far.")).toBeVisible();
});

test("the controls of a context stay put, and it says when it holds personal notes", async ({ app }) => {
  await seed(app, ["Saw the dentist", { text: "The API is in Go", project: "work" }]);
  await app.evaluate(() => window.carryover.setProject("work", { general: "all" }));
  await switchProject(app, "work");
  await open(app, "#/context");
  const size = app.getByRole("button", { name: "Small" });
  const place = await size.boundingBox();
  await expect(app.getByText("That includes 1 personal note")).toBeVisible();
  await app.getByRole("button", { name: "Copy context" }).click();
  await expect(app.getByText("No changes since you last copied")).toBeVisible();
  expect(await size.boundingBox()).toEqual(place);
});

test("the composer promises to strengthen a note only where saving does", async ({ app }) => {
  await seed(app, [{ text: "I take sertraline", shelf: "fact", private: true }]);
  await composer(app).fill("I take sertraline");
  await app.getByLabel("Keep as", { exact: true }).selectOption("fact");
  await expect(app.getByText("Saving strengthens that note")).toBeVisible();
  await app.getByLabel("Keep as", { exact: true }).selectOption("rule");
  await expect(app.getByText("this one will be private too")).toBeVisible();
  await expect(app.getByText("Saving strengthens that note")).toBeHidden();
  await composer(app).press("Enter");
  await expect.poll(() => stored(app)).toMatchObject([{ private: true }, { shelf: "rule", private: true }]);
});

test("Search finds an undone note by a question, and once it is erased Redo says why it cannot", async ({
  app,
}) => {
  await write(app, "Pruned the plum tree");
  await app.getByRole("button", { name: "Undo" }).click();
  await goTo(app, "Search");
  await app.getByLabel("Search notes").fill("when did I prune the plums?");
  await app.getByText("1 undone note matches").click();
  await app.getByRole("button", { name: "Erase…" }).click();
  await app.getByRole("button", { name: "Erase for good" }).click();
  await expect(app.getByText("Erased 1 note.")).toBeVisible();
  await app.locator("main h1").press("Control+Shift+z");
  await expect(app.getByText("That cannot be redone: the note has been erased since.")).toBeVisible();
});

test("erasing a bad correction says what agents lose, keeps the focus, and the old words can return", async ({
  app,
}) => {
  const [old] = await seed(app, [{ text: "Rent is 900", shelf: "fact" }]);
  const [{ id }] = await seed(app, [{ text: "Rent is 9000", replaces: [old.id] }]);
  await open(app, `#/note/${id}`);
  await app.getByRole("button", { name: "Erase…" }).click();
  await expect(app.getByText("agents will not hear it")).toBeVisible();
  await app.getByRole("button", { name: "Erase for good" }).press("Enter");
  await expect(app.getByText("Erased 1 note.")).toBeVisible();
  await expect(app.locator("main")).toBeFocused();
  await open(app, `#/note/${old.id}`);
  await app.getByRole("button", { name: "Make it current again" }).click();
  await expect(app.getByRole("button", { name: "Edit" })).toBeVisible();
  expect((await app.evaluate(() => window.carryover.context())).text).toMatch(/FACTS.*\n.*Rent is 900 /);
  await app.getByRole("button", { name: "Undo" }).press("Enter");
  await expect(app.getByRole("button", { name: "Make it current again" })).toBeVisible();
  await expect(app.locator("body")).not.toBeFocused();
});

test("Details says beforehand that a note will reach more agents, and Undo names the move", async ({
  app,
}) => {
  const [{ id }] = await seed(app, [{ text: "Never deploy on Fridays", shelf: "rule", project: "work" }]);
  await app.setViewportSize({ width: 375, height: 667 });
  await open(app, `#/note/${id}`);
  const details = app.getByRole("region", { name: "Details" });
  await details.getByText("Details", { exact: true }).click();
  await details.getByLabel("Project", { exact: true }).selectOption("");
  const warning = details.getByText("it will reach every agent, in every project");
  await expect(warning).toBeInViewport({ ratio: 1 });
  const isUncovered = (element) => {
    const { left, width, bottom } = element.getBoundingClientRect();
    return document.elementFromPoint(left + width / 2, bottom - 2) === element;
  };
  expect(await warning.evaluate(isUncovered)).toBe(true);
  await details.getByRole("button", { name: "Save details" }).click();
  await app.getByRole("button", { name: "Undo" }).click();
  await expect(app.getByText("Undone: Moved “Never deploy on Fridays” out of its project.")).toBeVisible();
});
