import { button, clipboardText, expect, open, seed, switchProject, test } from "./support/fixtures.ts";
import { axeViolations, overflow } from "./support/looks.ts";

const sightings = (count, project = undefined) =>
  Array.from({ length: count }, (_, i) => ({
    project,
    text: `Walked to marsh${i} and counted ${3 * i} warblers before noon.`,
    at: new Date(Date.UTC(2025, 0, 1 + i)).toISOString().slice(0, 10),
  }));

async function copied(page, name, toast) {
  await page.evaluate(() => navigator.clipboard.writeText("nothing yet"));
  await button(page, name).click();
  await expect(page.locator(".toast", { hasText: toast })).toBeVisible();
  await expect.poll(() => clipboardText(page)).not.toBe("nothing yet");
  return clipboardText(page);
}

test("a context is shaped, copied, and followed by its changes", async ({ app }) => {
  const [rule, zebra, first] = await seed(app, [
    { text: "Answer briefly.", shelf: "rule" },
    { text: "Saw a zebra", project: "birds", at: "2024-01-01", importance: "low" },
    ...sightings(40, "birds"),
    { text: "A diagnosis", project: "birds", private: true },
  ]);
  await open(app, "#/context");
  await switchProject(app, "birds");
  await button(app, "Small").click();
  await app.getByLabel("Focus").fill("zebra");
  const lineOf = (text) => app.locator(".context-line", { hasText: text });
  await expect(lineOf("Saw a zebra")).toContainText("Matches the focus");
  await expect(lineOf("Answer briefly.")).toContainText("Rule");
  await expect(
    app.getByText(/^This context for birds holds 1 rule, .* keeps out 1 private note\.$/),
  ).toBeVisible();

  await button(app, "Pin: Saw a zebra").click();
  await app.getByLabel("Focus").fill("");
  await expect(lineOf("Saw a zebra")).toContainText("Pinned");
  await button(app, "Leave out: Answer briefly.").click();
  await expect(lineOf("Answer briefly.")).toHaveCount(0);
  await app.getByText("1 note that you left out", { exact: true }).click();
  // The click on the screen's last line did not have to wait for the toast to go.
  await expect(button(app, /^Undo$/)).toBeVisible();
  await app
    .getByText(/^Quotes/)
    .first()
    .click();
  await app.setViewportSize({ width: 320, height: 700 });
  expect([await axeViolations(app), await overflow(app)]).toEqual([[], 0]);
  await button(app, "Include: Answer briefly.").click();
  await expect(lineOf("Answer briefly.")).toBeVisible();

  const text = await copied(app, "Copy context", "Context copied");
  const scripted = await app.evaluate(() =>
    window.carryover.context({ project: "birds", tokens: 500, instructions: true }),
  );
  expect(text).toBe(scripted.text);
  await expect(app.getByText("No changes since you last copied")).toBeVisible();

  for (const [chat, host] of Object.entries({ ChatGPT: "chatgpt.com", Claude: "claude.ai" })) {
    const address = new URL(await app.getByRole("link", { name: `Open in ${chat}` }).getAttribute("href"));
    expect([address.host, address.searchParams.get("q")]).toEqual([host, text]);
  }
  await expect(app.getByText("The text goes into the web address")).toBeVisible();

  await seed(app, [
    { text: "Bought a scope.", project: "birds" },
    { text: "It was a horse", project: "birds", replaces: [zebra.id] },
  ]);
  await app.evaluate((id) => window.carryover.retract(id), rule.id);
  await expect(app.getByText("3 changes since you last copied")).toBeVisible();
  const changes = await copied(app, "Copy only the changes", "Changes copied");
  expect(changes).toMatch(/Bought a scope\.\n.*It was a horse \(was: Saw a zebra\)/);
  expect(changes).not.toMatch(/marsh|briefly/);
  await expect(app.getByText("No changes since you last copied")).toBeVisible();

  await app.getByText("More options").click();
  await app.getByLabel("Exact size").fill("12");
  await expect(app.getByRole("alert").filter({ hasText: "from 200 to 100,000" })).toBeVisible();
  await open(app, `#/note/${first.id}`);
  await app.getByText("Details", { exact: true }).click();
  await expect(app.getByText(/Given out .*Today, .* at a chat/).first()).toBeVisible();

  // The first screen remembers the project, also under "All projects".
  await open(app, "#/");
  await switchProject(app, "All projects");
  expect(await copied(app, "Copy for a chat", "Context copied for “birds”")).toContain("It was a horse");
});

test("an earlier day's context holds what was true then, and its copy leaves the changes alone", async ({
  app,
}) => {
  const [felt] = await seed(app, [
    { text: "The roof is felt", shelf: "fact", at: "2025-01-10" },
    { text: "A diagnosis", at: "2025-01-11", private: true },
  ]);
  await open(app, "#/context");
  await copied(app, "Copy context", "Context copied");
  await seed(app, [{ text: "The roof is slate", shelf: "fact", at: "2025-03-01", replaces: [felt.id] }]);
  await expect(app.getByText("1 change since you last copied")).toBeVisible();

  await button(app, "Look back").click();
  await app.getByLabel("As of").fill("2025-02-01");
  await button(app, "Show that day").click();
  await expect(app.locator(".context-line")).toHaveText([/The roof is felt \(last checked/]);
  await expect(app.getByText("since you last copied")).toHaveCount(0);
  await expect(button(app, /^(Pin|Leave out):/)).toHaveCount(0);
  const past = await copied(app, "Copy context", "Context copied");
  expect(past).toMatch(/as of 2025-02-01.*The roof is felt/s);
  expect(past).not.toMatch(/slate|diagnosis/);

  await button(app, "Back to today").click();
  await expect(app.locator(".context-line")).toHaveText([/The roof is slate.*was: The roof is felt/]);
  await expect(app.getByText("1 change since you last copied")).toBeVisible();
});

test("nothing that looks like a password is copied unasked", async ({ app }) => {
  await seed(app, ["The office is upstairs"]);
  // A new note like this is held back as it is saved. Release 1 stored it as any other.
  await app.evaluate(async () => {
    const opening = indexedDB.open("carryover");
    await new Promise((done) => opening.addEventListener("success", done));
    const writing = opening.result.transaction("rows", "readwrite");
    const lines = `2026-05-01T09:00:00.000Z note ${"a".repeat(16)} n=0 | The wifi password is hunter2\n`;
    writing.objectStore("rows").put({ key: 2, lines });
    await new Promise((done) => writing.addEventListener("complete", done));
    opening.result.close();
  });
  await app.reload();
  await open(app, "#/context");
  await app.evaluate(() => navigator.clipboard.writeText("as before"));
  await button(app, "Copy context").click();
  await expect(app.getByRole("dialog")).toContainText("The wifi password is hun•••");
  expect(await clipboardText(app)).toBe("as before");
  expect(await axeViolations(app)).toEqual([]);
  expect(await copied(app, "Copy anyway", "Context copied")).toContain("hunter2");

  await button(app, "Copy context").click();
  await button(app, "Make this note private").click();
  await expect(app.getByText("1 note made private")).toBeVisible();
  expect(await copied(app, "Copy context", "Context copied")).not.toContain("hunter2");
});

test("History opens down to single notes, and its summaries are written, amended and discarded", async ({
  app,
}) => {
  const notes = await seed(app, sightings(256));
  await open(app, "#/context");
  await expect(app.getByText("too long to go into a web address")).toBeVisible();
  await expect(app.getByRole("link", { name: "Open in Claude" })).toHaveAttribute(
    "href",
    "https://claude.ai/new",
  );
  await open(app, "#/tree");
  const oldest = app.getByRole("list", { name: "Periods, newest first" }).locator("> li").last();
  await expect(button(app, "Write summary")).toHaveCount(6);

  await oldest.getByRole("button", { name: "Write summary" }).click();
  await app.getByRole("textbox").fill("Sixty-four winter walks");
  expect(await axeViolations(app)).toEqual([]);
  await app.keyboard.press("Enter");
  await expect(button(app, "Edit summary")).toBeFocused();
  const prompt = await copied(app, "Copy summary prompt", "Prompt copied");
  expect(prompt.match(/\(\d+ notes\)/g)).toHaveLength(5);
  expect(prompt).not.toContain("marsh3 ");

  await button(app, "1 Jan to 5 Mar 2025 64 notes").press("Enter");
  await button(app, "1 Jan to 16 Jan 2025 16 notes").click();
  const first = app.locator(`[data-note="${notes[0].id}"]`);
  await expect(first).toContainText(notes[0].text);
  await app.setViewportSize({ width: 320, height: 700 });
  expect([await axeViolations(app), await overflow(app)]).toEqual([[], 0]);
  await first.getByRole("link").click();
  await app.goBack();
  await expect(first).toBeVisible();

  await app.evaluate((id) => window.carryover.retract(id), notes[0].id);
  await expect(oldest.locator(".notice s")).toHaveText("Sixty-four winter walks");
  await button(app, "Amend summary").click();
  await expect(app.getByRole("textbox")).toHaveValue("Sixty-four winter walks");
  await app.getByRole("textbox").fill("Sixty-three winter walks");
  await button(app, "Save summary").click();
  await button(app, "Discard summary").click();
  await expect(oldest).not.toContainText("winter");
  await button(app, "Undo").click();
  await expect(oldest).toContainText("Sixty-three winter walks");

  await app.evaluate(async () => {
    const [half] = await window.carryover.cover({ lines: 2 });
    await window.carryover.applyReply(`CARRYOVER - r4k\nSUMMARY ${half.id}: Walks into May ;;\nEND 1`);
  });
  await button(app, "1 Jan to 8 May 2025 128 notes").click();
  await expect(app.getByText("Discarding it also discards 1 summary written from it.")).toBeVisible();
  await button(app, "Discard summary").last().click();
  await expect(app.locator(".toast")).toContainText(", and 1 summary written from it.");
});
