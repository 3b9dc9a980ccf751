import { button, expect, open, test } from "./support/fixtures.ts";
import { axeViolations, overflow } from "./support/looks.ts";
import { OWN_FACTS, restore, weekOfWork } from "./support/week.ts";

const QUESTIONS = ["May the agent retract this note?", "Make this a rule?", "Is this task still open?"];
const cardOf = (page) => page.locator(".review-card[aria-busy=false]");
const chatsOf = (page) => page.locator(".review-chat");
const badRun = (page) => chatsOf(page).filter({ hasText: "Not found in the code" });
const notesOf = (page) => page.evaluate(async () => (await carryover.notes({ includePrivate: true })).notes);

async function expectReviewed(page, good) {
  await expect(page.getByText("Nothing new.")).toBeVisible();
  const current = (await notesOf(page)).filter(({ status }) => status === "current");
  expect(current.filter(({ by }) => by)).toHaveLength(good);
  expect(current.filter(({ by }) => !by).map(({ text }) => text)).toEqual([
    "Never push straight to main",
    ...OWN_FACTS,
  ]);
  await page.reload();
  await expect(page.getByText("Nothing is in doubt")).toBeVisible();
  await expect(page.getByText("Nothing new.")).toBeVisible();
}

test("a week of 60 changes with one bad run is reviewed in under 20 presses", async ({ app }) => {
  await restore(app, await weekOfWork());
  let presses = 0;
  const press = async (...keys) => {
    for (const key of keys) await app.keyboard.press(key);
    presses += keys.length;
  };
  await press("Escape", "g", "v");
  await expect(chatsOf(app)).toHaveCount(7);
  await expect(badRun(app)).toContainText("16 saved, 3 retracted");
  await expect(chatsOf(app).filter({ hasNotText: "Show all 19" }).getByRole("listitem")).toHaveCount(60 - 19);
  for (const colorScheme of ["dark", "light"]) {
    await app.emulateMedia({ colorScheme });
    expect(await axeViolations(app)).toEqual([]);
  }
  for (const [at, key] of ["2", "1", "2"].entries()) {
    await expect(cardOf(app)).toContainText(QUESTIONS[at]);
    await press(key);
  }
  for (let left = 7; left > 0; left--) {
    await expect(chatsOf(app)).toHaveCount(left);
    await expect(chatsOf(app).first()).toBeFocused();
    await expect(chatsOf(app).first().getByRole("heading")).toBeInViewport();
    await press((await chatsOf(app).first().textContent()).includes("failed again") ? "x" : "k");
  }
  expect(presses).toBeLessThan(20);
  await expectReviewed(app, 40);
});

test("the same week is reviewed by touch at 360 px, and single lines are changed in place", async ({
  newProfile,
}) => {
  const phone = await newProfile({ viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true });
  await restore(phone, await weekOfWork());
  await open(phone, "#/review");
  for (const [at, label] of ["Keep it", "Confirm", "It is over"].entries()) {
    await expect(cardOf(phone)).toContainText(QUESTIONS[at]);
    if (at > 0) {
      const [toast, answers] = [phone.locator(".toast"), cardOf(phone).locator(".review-answers")];
      const [over, under] = [await toast.boundingBox(), await answers.boundingBox()];
      expect(over.y + over.height).toBeLessThan(under.y);
    }
    await cardOf(phone).getByRole("button", { name: label }).tap();
  }

  const lines = chatsOf(phone).first().getByRole("listitem");
  const offer = async (line, label) => {
    await lines
      .nth(line)
      .getByRole("button", { name: /^Change/ })
      .tap();
    if (line === 0) expect([await axeViolations(phone), await overflow(phone)]).toEqual([[], 0]);
    await lines.nth(line).getByRole("button", { name: label }).tap();
  };
  await offer(0, "Make private");
  await expect(lines.nth(0)).toContainText("Private");
  await offer(1, "Undo");
  await expect(lines.nth(1)).toContainText("Taken back");
  await offer(2, "Edit");
  await phone.getByRole("textbox", { name: "Text" }).fill("Said better");
  await button(phone, "Save correction").tap();
  await expect(lines.nth(2)).toContainText(/Corrected by you.*Said better/);
  const notes = await notesOf(phone);
  expect(notes.filter((note) => note.private)).toHaveLength(1);
  await phone.evaluate((id) => carryover.retract(id), notes.find(({ text }) => text === "Said better").id);

  await badRun(phone).getByRole("button", { name: "Undo all" }).tap();
  await expect(phone.locator(".toast")).toContainText("Took back 19 changes by Cursor");
  await button(phone, "Keep these 6 chats").tap();
  await expectReviewed(phone, 38);
  await open(phone, "#/activity");
  await expect(chatsOf(phone)).toHaveCount(7);
});
