import { importLines, rows, stored } from "./support/composer.ts";
import { button, expect, open, seed, test } from "./support/fixtures.ts";

const editor = (page) => page.getByRole("textbox", { name: "Text" });
const openDetails = (page) => page.locator("summary", { hasText: "Details" }).click();

test("a note is corrected, edited in every attribute, moved and retracted on its screen", async ({ app }) => {
  await seed(app, [{ text: "Dentist on Tuesday" }, { text: "Boiler serviced", project: "home" }]);
  await app
    .locator(".note", { hasText: "Dentist" })
    .getByRole("link", { name: /Details/ })
    .click();
  await app.getByRole("button", { name: "Edit" }).click();
  await app.getByRole("textbox", { name: "Text" }).fill("Dentist on Friday");
  await app.reload();
  await app.getByRole("textbox", { name: "Text" }).press("Enter");
  await expect(app.getByRole("region", { name: "History" }).locator("s")).toHaveText("Dentist on Tuesday");

  await openDetails(app);
  const details = app.getByRole("region", { name: "Details" });
  const chosen = {
    Project: "home",
    "Keep as": "fact",
    Kind: "decision",
    Importance: "high",
    "How it is known": "observed",
  };
  const typed = {
    Source: "diary",
    From: "call",
    Topic: "dentist",
    Heading: "Health",
    Happened: "2026-01-05",
  };
  for (const [label, value] of Object.entries(chosen))
    await details.getByLabel(label, { exact: true }).selectOption(value);
  for (const [label, value] of Object.entries(typed)) await details.getByLabel(label).fill(value);
  await details.getByLabel("Private").check();
  await details.getByLabel("True until").pressSequentially("12");
  await details.getByRole("button", { name: "Save details" }).click();
  await expect(details.locator("input:invalid")).toBeFocused();
  expect(await stored(app)).toHaveLength(3);
  await details.getByLabel("True until").fill("2999-01-01");
  await details.getByRole("button", { name: "Save details" }).click();
  await expect(app.getByText("Saved the details of “Dentist on Friday”.")).toBeVisible();
  const dentist = async () => (await stored(app)).find((note) => note.section === "Health");
  expect(await dentist()).toMatchObject({
    text: "Dentist on Friday",
    status: "current",
    project: "home",
    shelf: "fact",
    kind: "decision",
    importance: "high",
    basis: "observed",
    source: "diary",
    origin: "call",
    topic: "dentist",
    at: "2026-01-05",
    until: "2999-01-01",
    private: true,
  });

  await app.getByRole("button", { name: "Retract" }).click();
  await expect(app.getByRole("button", { name: "Restore" })).toBeVisible();
  expect((await dentist()).status).toBe("retracted");
  await app.getByRole("button", { name: "Undo" }).click();
  await expect(app.getByRole("button", { name: "Retract" })).toBeVisible();
  await app.goBack();
  await expect(rows(app)).toHaveText(["Boiler serviced", "Dentist on Friday"]);

  await app.locator(".note", { hasText: "Boiler" }).getByRole("link").click();
  await app.getByRole("button", { name: "Edit" }).click();
  await app.getByRole("textbox", { name: "Text" }).fill("Boiler serviced twice");
  const webStorage = () => app.evaluate(() => JSON.stringify([localStorage, sessionStorage]));
  expect(await webStorage()).toContain("Boiler");
  await app.evaluate(() => window.carryover.erase(location.hash.split("/").at(-1)));
  await expect(app.getByText("This note is not here")).toBeVisible();
  await expect.poll(webStorage).not.toContain("Boiler");
});

test("either Save takes the words and the details, and an older note is picked by searching", async ({
  app,
}) => {
  const [, { id }] = await seed(app, [
    "The boiler man comes in May",
    { text: "The plumer came", at: "2026-01-05" },
  ]);
  await open(app, `#/note/${id}`);
  await expect(app.locator("main").locator("button, input, select")).toHaveText([
    "Edit",
    "Retract",
    "Erase…",
  ]);
  await openDetails(app);
  await app.getByLabel("Private").check();
  await app.getByLabel("Source").fill("the invoice");
  await app.getByLabel("Replaces an older note").fill("boiler");
  await button(app, "The boiler man comes in May").click();
  await button(app, "Edit").click();
  await editor(app).fill("The plumber came");
  await button(app, "Save correction").click();
  await expect(app.getByText("Corrected “The plumer came”.")).toBeVisible();
  const current = (await stored(app)).filter(({ status }) => status === "current");
  expect(current).toMatchObject([
    { text: "The plumber came", private: true, source: "the invoice", day: "2026-01-05" },
  ]);

  await button(app, "Undo").click();
  await expect(app.locator(".note-full")).toHaveText("The plumer came");
  await button(app, "Redo").click();
  await expect(app.locator(".note-full")).toHaveText("The plumber came");
});

test("the editor offers a secret as private, and a double click on Retract does only that", async ({
  app,
}) => {
  const [{ id }] = await seed(app, ["The router is in the hall"]);
  await open(app, `#/note/${id}`);
  await button(app, "Edit").click();
  await editor(app).fill("The router password is hunter2xyz");
  await button(app, "Make it private").click();
  await button(app, "Save correction").click();
  await expect(app.locator(".note-full")).toContainText("hunter2xyz");
  expect((await stored(app))[1].private).toBe(true);

  // The halves are apart, so that the second meets what the first has brought.
  await button(app, "Retract").click();
  await expect(button(app, "Restore")).toBeVisible();
  await app.mouse.down({ clickCount: 2 });
  await app.mouse.up({ clickCount: 2 });
  expect((await stored(app))[1].status).toBe("retracted");
  await expect(app.getByRole("dialog")).toHaveCount(0);
  await button(app, "Restore").click();
  await expect(button(app, "Retract")).toBeVisible();
});

test("a note with 2,000 versions shows the latest, and more on request", async ({ app }) => {
  const idOf = (n) => String(n).padStart(16, "0");
  const lines = Array.from({ length: 2000 }, (_, n) => {
    const time = new Date(Date.UTC(2025, 0, 1, n)).toISOString().replace("Z", "+00:00");
    return `${time} note ${idOf(n)} shelf=fact${n ? ` replaces=${idOf(n - 1)}` : ""} | The meter reads ${n}`;
  });
  await importLines(app, lines);
  await app.getByRole("link", { name: "1,995 earlier versions" }).click();
  const versions = app.getByRole("region", { name: "History" }).getByRole("listitem");
  await expect(versions).toHaveCount(10);
  await expect(versions.first()).toContainText("The meter reads 1999");
  await button(app, /1,990 earlier versions/).click();
  await expect(versions).toHaveCount(110);
});
