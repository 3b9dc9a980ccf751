import { clipboardText, expect, open, seed, switchProject, test } from "./support/fixtures.ts";
import { axeViolations, overflow } from "./support/looks.ts";

async function paste(page, text) {
  await page.evaluate((copied) => navigator.clipboard.writeText(copied), text);
  await page.keyboard.press("ControlOrMeta+v");
}

async function copied(page, button) {
  await page.evaluate(() => navigator.clipboard.writeText(""));
  await page.getByRole("button", { name: button }).click();
  await expect.poll(() => clipboardText(page)).not.toBe("");
  return clipboardText(page);
}

const textsOf = (page) =>
  page.evaluate(async () =>
    (await window.carryover.notes()).notes
      .filter(({ status }) => status === "current")
      .map(({ text }) => text),
  );

test("the round trip: copy, paste a reply that adds, replaces and summarises, accept, copy again", async ({
  app,
}) => {
  const days = Array.from(
    { length: 64 },
    (_, day) => `Fitted beam ${day} and checked it against drawing ${day * 7}.`,
  );
  await seed(app, [
    { text: "The roof is felt.", project: "shed", shelf: "fact" },
    { text: "The padlock drawing is in the loft.", project: "shed", private: true, shelf: "fact" },
    ...days.map((text) => ({ text, project: "shed" })),
  ]);
  await switchProject(app, "shed");
  await open(app, "#/context?tokens=700");
  const context = await copied(app, "Copy context");
  const [header] = /^CARRYOVER .*/m.exec(context);
  const [, roof] = /\[(\w+)\] The roof is felt/.exec(context);
  const [, block] = /^\[(\w+)\] .*\(\d+ notes\)/m.exec(context);

  // As a chat's page gives it: in prose, quoted, in bold, and pasted while the context is on the screen.
  const answer = [
    "Glad that helped! Here is what to keep:",
    `> **${header}**`,
    "> - **RULE stated:** Give sizes in “millimetres”. ;;",
    `> - **REPLACE ${roof} stated:** The roof is slate. ;;`,
    `> - **SUMMARY ${block}:** Raised the first beams to plan. ;;`,
    "> - **FACT observed:** The roof is felt. ;;",
    "> - **SEARCH** padlock drawing 21 ;;",
    "> **END 5**",
  ].join("\n");
  await paste(app, answer);
  await expect(app.getByText("3 changes, 1 already known", { exact: true })).toBeVisible();
  await expect(app.getByRole("button", { name: "Accept all" })).toBeFocused();
  expect(await textsOf(app)).toContain("The roof is felt.");
  await app.getByRole("button", { name: "Accept all" }).click();
  await expect(app.getByRole("region", { name: "Pasted reply" })).toContainText("Accepted 3 changes");

  const found = await copied(app, "Copy answer");
  expect(found).toContain("Fitted beam 3 and checked it against drawing 21.");
  expect(found).not.toContain("padlock");

  await app.getByRole("link", { name: "Go to the context" }).click();
  await open(app, "#/context?tokens=700");
  const again = await copied(app, "Copy context");
  expect(again).toContain("Give sizes in “millimetres”.");
  expect(again).toMatch(/The roof is slate\. .*was: The roof is felt/);
  expect(again).toContain("Raised the first beams to plan.");

  await paste(app, answer.replaceAll("\n", " "));
  await expect(app.getByText("Nothing new, 4 already known", { exact: true })).toBeVisible();
  await expect(app.getByRole("button", { name: "Accept all" })).toHaveCount(0);
});

test("a diff names its problems, obeys a choice per line, and is undone", async ({ app }) => {
  const [felt] = await seed(app, [{ text: "The roof is felt.", project: "shed", shelf: "fact" }]);
  await seed(app, [
    { text: "The roof is tin.", project: "shed", shelf: "fact", replaces: [felt.id] },
    { text: "Hull", project: "boat" },
  ]);
  await switchProject(app, "boat");
  const composer = app.locator("[data-main-field]");
  await composer.focus();
  await paste(app, "A CARRYOVER file is no reply.");
  await expect(composer).toHaveValue("A CARRYOVER file is no reply.");
  await paste(
    app,
    `CARRYOVER shed r4k
    NOTE observed: Bought <b>nails</b> at https://example.com/${"long".repeat(30)} ;;
    NOTE observed: Talked about the weather. ;;
    REPLACE ${felt.shortId} stated: The roof is slate. ;;
    DROP qqqq: gone ;;
    FACT observed: The door is gre`,
  );
  const diff = app.getByRole("region", { name: "Pasted reply" });
  for (const problem of ["for another project", "truncated", "replaced in the meantime", "“qqqq” is unknown"])
    await expect(diff).toContainText(problem);
  await app.setViewportSize({ width: 320, height: 700 });
  expect(await overflow(app)).toBe(0);
  expect(await axeViolations(app)).toEqual([]);

  const weather = diff.getByRole("checkbox", { name: /weather/ });
  await weather.uncheck();
  await diff
    .getByRole("link", { name: /^Details/ })
    .first()
    .click();
  await expect(diff).toHaveCount(0);
  await app.goBack();
  await expect(weather).not.toBeChecked();
  await diff.getByLabel("What to do with line 4").selectOption("Replace the newer note");
  await diff.getByRole("button", { name: "Accept 2 of 4" }).click();
  await expect
    .poll(() => textsOf(app))
    .toEqual(["Hull", "The roof is slate.", expect.stringContaining("Bought <b>nails</b>")]);
  await app.getByRole("button", { name: "Undo" }).click();
  await expect.poll(() => textsOf(app)).toEqual(["The roof is tin.", "Hull"]);
  await expect(diff.getByRole("button", { name: "Accept 2 of 4" })).toBeVisible();
  await app.getByRole("button", { name: "Redo" }).click();
  await expect.poll(() => textsOf(app)).toContain("The roof is slate.");

  await diff.getByRole("button", { name: "Close" }).click();
  await app.getByLabel("The agent's answer").fill("Sure, anything else?");
  await expect(app.getByText("This text holds no reply block")).toBeVisible();
  await app.getByRole("button", { name: "Import as notes" }).click();
  await expect(app).toHaveURL(/#\/files/);
});

test("on a phone, Accept is under the thumb, and each block and each tick does what it shows", async ({
  app,
}) => {
  await app.setViewportSize({ width: 390, height: 740 });
  const [rule] = await seed(app, [
    { text: "Give sizes in inches", shelf: "rule" },
    { text: "The roof felt comes from Hornbach", project: "shed", shelf: "fact", source: "receipt" },
    { text: "Hull", project: "boat" },
  ]);
  await paste(
    app,
    `CARRYOVER shed r4k\nDROP ${rule.shortId}: metric now ;;\nFACT stated: Roof felt is from Bauhaus these days ;;\nEND 2
    CARRYOVER boat x1y\nNOTE stated: Bought rope ;;\nEND 1`,
  );
  const accept = app.getByRole("button", { name: "Accept all" });
  await expect(accept).toBeInViewport({ ratio: 1 });
  const place = await accept.boundingBox();
  expect(place.y).toBeGreaterThan(560);
  await expect(app.getByText("changes it in every project, not only in shed")).toBeVisible();
  await app.getByRole("checkbox", { name: /This replaces The roof felt/ }).check();
  await expect(app.getByText("The new version stays: source: receipt")).toBeVisible();
  await app.getByLabel("Goes to").last().selectOption("No project");
  await expect(app.getByLabel("Goes to").first()).toHaveValue("shed");
  expect(await accept.boundingBox()).toEqual(place);
  expect(await axeViolations(app)).toEqual([]);
  await accept.click();
  await expect
    .poll(async () =>
      (await app.evaluate(() => window.carryover.notes())).notes
        .filter(({ status }) => status === "current")
        .map(({ text, project }) => `${project}: ${text}`),
    )
    .toEqual(["boat: Hull", "shed: Roof felt is from Bauhaus these days", "null: Bought rope"]);
});

test("a paste of 5 MB stays out of the field, and the worker finds its reply", async ({ app }) => {
  await open(app, "#/reply");
  const field = app.getByLabel("The agent's answer");
  const prose = "We talked about the roof.\n".repeat(95_000);
  await field.focus();
  await paste(app, prose + prose);
  await expect(app.getByText("This text holds no reply block")).toBeVisible();
  await expect(field).toHaveValue("");
  const block = "CARRYOVER shed r4k\nFACT stated: The roof is tin ;;\nEND 1\n";
  await paste(app, `A CARRYOVER block follows.\n${prose}${block}${prose}That was the CARRYOVER block.`);
  await expect(app.getByRole("region", { name: "Pasted reply" })).toContainText("The roof is tin");
  await expect(field).toHaveValue("");
});
