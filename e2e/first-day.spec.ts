import { rows } from "./support/composer.ts";
import { clipboardText, expect, goTo, switchProject, test } from "./support/fixtures.ts";

const REMEMBERED = `## Instructions
[unknown] - Keep answers short, and give metric units.

## Identity
[2025-03-01] - Sees a therapist on Mondays.
[2025-04-20] - Earns 70,000 euros a year.
[2025-05-05] - Lives in Lisbon.
`;

test.use({ viewport: { width: 390, height: 844 } });

/** Counts what a person does. Each control must be in sight as the screen stands, with nothing over it. */
function personAt(page) {
  const person = {
    actions: 0,
    async tap(control) {
      await expect(control).toBeInViewport({ ratio: 0.9 });
      await expect(control).toBeEnabled();
      const { x, y, width, height } = await control.boundingBox();
      const centre = [x + width / 2, y + height / 2];
      const isOnTop = (element, at) => element.contains(document.elementFromPoint(...at));
      expect(await control.evaluate(isOnTop, centre), `${control} is not covered`).toBe(true);
      await page.mouse.click(...centre);
      person.actions++;
      return y;
    },
    /** The chat's side: what the person copied there. */
    copyInChat: (text) => page.evaluate((answer) => navigator.clipboard.writeText(answer), text),
    async paste() {
      await page.keyboard.press("Control+v");
      person.actions++;
    },
  };
  return person;
}

test("on a phone: five actions to a context of one's own, three back with a reply, and work gets only the rules", async ({
  app,
}) => {
  const person = personAt(app);
  const button = (name) => app.getByRole("button", { name });
  for (const way of ["Paste what a chat remembers", "Bring files", "Connect coding agents"])
    await expect(app.getByText(way)).toBeInViewport({ ratio: 1 });

  await person.tap(button("Copy the prompt"));
  await expect.poll(() => clipboardText(app)).toMatch(/remember|memor/);
  await person.copyInChat(REMEMBERED);
  await person.tap(app.getByLabel("Paste the answer"));
  await person.paste();
  await person.tap(button(/^Import 4/));
  await person.tap(button(/^Copy (context|for a chat)/));
  await expect.poll(() => clipboardText(app)).toMatch(/CARRYOVER/);
  const context = await clipboardText(app);
  expect(context).toContain("Keep answers short");
  expect(context).toContain("Lives in Lisbon");
  expect(person.actions).toBeLessThanOrEqual(5);

  person.actions = 0;
  const [opening] = /CARRYOVER \S+ \S+/.exec(context);
  await person.copyInChat(`Noted!\n\n${opening}\nFACT stated: Has a cat called Miso ;;\nEND 1`);
  await person.tap(app.getByRole("link", { name: "Notes", exact: true }));
  await person.tap(button("Paste a reply"));
  expect(await person.tap(button("Accept all")), "Accept is under the thumb").toBeGreaterThan(844 / 2);
  expect(person.actions).toBeLessThanOrEqual(3);
  await goTo(app, "Notes");
  await expect(rows(app).first()).toHaveText("Has a cat called Miso");

  await switchProject(app, "New project…");
  await app.getByRole("textbox", { name: "Name" }).fill("work");
  await app.keyboard.press("Enter");
  await expect(app.getByLabel("Saves to")).toHaveValue("work");

  // The daily round trip: this click, a paste into the chat, the paste below, and Accept.
  person.actions = 0;
  await person.tap(button("Copy for a chat"));
  await expect.poll(() => clipboardText(app)).toContain("CARRYOVER work");
  const atWork = await clipboardText(app);
  expect(atWork).toContain("Keep answers short");
  expect(atWork).not.toMatch(/therapist|70,000|Lisbon|Miso/);
  await person.copyInChat(
    `${/CARRYOVER work \S+/.exec(atWork)}\nFACT stated: Releases go out on Fridays ;;\nEND 1`,
  );
  await person.paste();
  await person.tap(button("Accept all"));
  expect(person.actions).toBe(3);
  await goTo(app, "Notes");
  await expect(rows(app)).toHaveText(["Releases go out on Fridays"]);
});
