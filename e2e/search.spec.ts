import { EXPECTED, tryPatterns } from "../worker/platform/patterns/testing/contract.ts";
import { expect, open, seed, switchProject, test } from "./support/fixtures.ts";
import { axeViolations, overflow } from "./support/looks.ts";

const field = (page) => page.getByRole("searchbox", { name: "Search notes" });
const hits = (page) => page.getByRole("list", { name: "Results" }).locator(".note-text");

test("search keeps up with typing, shows history and reasons, and lives in the address", async ({ app }) => {
  const [react, wrong] = await seed(app, [
    { text: "Frontend framework is React", project: "shop", shelf: "fact" },
    { text: "The frontend is hosted on a toaster", project: "shop" },
    { text: "Frontend <b>meetup</b> at the café", at: "2020-03-09", private: true },
  ]);
  await seed(app, [{ text: "Switching to Svelte", project: "shop", shelf: "fact", replaces: [react.id] }]);
  await app.evaluate((id) => window.carryover.retract(id), wrong.id);
  await app.getByRole("link", { name: "Search", exact: true }).click();
  await expect(field(app)).toBeFocused();

  await app.keyboard.type("frontnd");
  await expect(hits(app)).toHaveText(["Switching to Svelte", "Frontend <b>meetup</b> at the café"]);
  await expect(app.locator("s mark")).toHaveText("Frontend");
  await expect(app.locator(".faded")).toContainText("meetup");
  await expect(app.locator(".toasts")).toContainText("2 notes, with spellings close to “frontnd”");
  await app.getByText("Why it ranks here").first().click();
  await expect(app.getByText("which is spelled like “frontnd”, in a replaced version")).toBeVisible();

  await app.getByRole("button", { name: "Filters" }).click();
  await app.setViewportSize({ width: 320, height: 700 });
  expect([await axeViolations(app), await overflow(app)]).toEqual([[], 0]);
  await app.setViewportSize({ width: 1280, height: 800 });
  await app.getByLabel("Until").fill("2020-12-31");
  await expect(field(app)).toHaveValue("frontnd until:2020-12-31");
  await expect(hits(app)).toHaveText([/meetup/]);
  await app.getByLabel("Until").fill("");

  await switchProject(app, "shop");
  await app.getByRole("button", { name: "Show 1 outdated note" }).click();
  await expect(hits(app)).toHaveText([/Svelte/, /toaster/]);
  await app.goBack();
  await app.reload();
  await expect(hits(app)).toHaveText([/Svelte/]);

  await field(app).press("ArrowDown");
  await app.keyboard.press("Enter");
  await expect(app).toHaveURL(/#\/note\//);
  await app.goBack();
  await field(app).fill("cafe");
  await expect(app.locator(".empty")).toContainText("No note matches");
  await app.getByRole("button", { name: "Search all projects" }).click();
  await expect(app.locator("mark")).toHaveText("café");
});

test("several results are made private, moved, retracted or replaced at once", async ({ app }) => {
  await seed(app, [
    { text: "Deploys on Friday", project: "shop" },
    "Deploys by hand",
    "Deploys with Ansible",
  ]);
  const column = (key) =>
    app.evaluate(
      async (name) =>
        (await window.carryover.recall("deploys", { includePrivate: true })).hits.map(
          ({ note }) => note[name],
        ),
      key,
    );
  const click = (name) => app.getByRole("button", { name, exact: true }).click();
  const select = async (action) => {
    await click("Select");
    for (const name of [/by hand/, /Ansible/]) await app.getByRole("checkbox", { name }).check();
    await click(action);
  };
  await open(app, "#/search?q=deploys");

  await select("Retract");
  await expect(hits(app)).toHaveText(["Deploys on Friday"]);
  await click("Undo");
  await select("Make private");
  await expect.poll(() => column("private")).toEqual([true, true, false]);
  await select("Move…");
  await app.getByRole("dialog").getByRole("combobox").selectOption("shop");
  await click("Move");
  await expect.poll(() => column("project")).toEqual(["shop", "shop", "shop"]);
  await select("Replace…");
  await expect(app.getByRole("dialog")).toContainText("The new note is in shop, private.");
  expect(await axeViolations(app)).toEqual([]);
  await app.getByLabel("What is true now").fill("Deploys from CI");
  await click("Replace");
  await expect(hits(app)).toHaveText(["Deploys from CI", "Deploys on Friday"]);
  expect(await column("private")).toEqual([true, false]);
});

test("patterns keep their contract, and the screen says what is wrong with one", async ({ app }) => {
  expect(await app.evaluate(`(${tryPatterns})(window.carryover)`)).toEqual(EXPECTED);

  await open(app, "#/search?q=/(port/");
  await expect(app.getByRole("alert")).toContainText("not a valid regular expression");
  await field(app).fill("/port(");
  await expect(app.getByText("end it with another slash")).toBeVisible();
  await field(app).fill("/(a+)+$/");
  await expect(app.getByRole("alert")).toContainText("ran too long");
  await field(app).fill("/PORT.4\\d/");
  await expect(app.locator("mark")).toHaveText("port 44");
});

test("a large notebook saves its index, pages its hits, and erasing takes a word out of the index", async ({
  app,
}) => {
  const [secret] = await seed(app, ["The safe opens with xylophone"]);
  await app.evaluate(() => {
    const lines = Array.from(
      { length: 5000 },
      (_, n) => `2026-01-01T00:00:00.000Z note ${String(n).padStart(4, "0").repeat(4)} n=${n} | Meeting ${n}`,
    );
    const log = ["carryover-log version=1", ...lines, "end lines=5000"].join("\n");
    return window.carryover.importFiles([new File([log], "many.log")]);
  });
  const savedIndex = () =>
    app.evaluate(async () => {
      const settled = (request) =>
        new Promise((resolve) => request.addEventListener("success", () => resolve(request.result)));
      const db = await settled(indexedDB.open("carryover"));
      const kept = await settled(db.transaction("cache").objectStore("cache").get("checkpoint"));
      db.close();
      return kept?.blob.text() ?? "";
    });
  await expect.poll(async () => (await savedIndex()).includes("xylophone")).toBe(true);

  await open(app, "#/search?q=meetng");
  await app.reload();
  await expect(hits(app)).toHaveCount(20);
  await app.getByRole("button", { name: "Show more" }).click();
  await expect(hits(app).nth(39)).toHaveText("Meeting 4960");

  await app.evaluate((id) => window.carryover.erase(id), secret.id);
  await expect.poll(async () => (await savedIndex()).includes("meeting")).toBe(true);
  expect((await savedIndex()).includes("xylophon")).toBe(false);
});
