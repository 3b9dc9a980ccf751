import { composer } from "./support/composer.ts";
import { expect, open, seed, test, texts } from "./support/fixtures.ts";
import { settled } from "./support/looks.ts";
import { startSite } from "./support/site.ts";

const refusalOf = (page) =>
  page.evaluate(() => window.carryover.note({ text: "Refused" }).catch(({ name }) => name));
const banner = (page) => page.locator(".banners").getByRole("alert");
const WORKER = "**/assets/main-*.js";

test("a tab that meets a newer database stops writing, asks for a reload and keeps its draft", async ({
  app,
  context,
}) => {
  await seed(app, ["Before the upgrade"]);
  await composer(app).fill("Typed in the old tab");
  const newer = await context.newPage();
  await newer.goto("./icon.svg");
  await newer.evaluate(
    () =>
      new Promise((resolve) => {
        const request = indexedDB.open("carryover", 20);
        request.onsuccess = () => resolve(request.result.close());
      }),
  );
  await expect(banner(app)).toContainText("stopped saving");
  expect(await refusalOf(app)).toBe("ReloadNeeded");
  await composer(app).press("Enter");

  // This build is still the old one, and must not take the newer database for its own.
  await Promise.all([app.waitForEvent("load"), banner(app).getByRole("button", { name: "Reload" }).click()]);
  await expect(banner(app)).toContainText("stopped saving");
  expect(await refusalOf(app)).toBe("ReloadNeeded");
  await expect(composer(app)).toHaveValue("Typed in the old tab");
});

test("without IndexedDB it says so and keeps the draft, and the sample still works", async ({
  page,
  context,
}) => {
  await context.route(WORKER, async (route) => {
    const response = await route.fetch();
    await route.fulfill({
      response,
      body: `Object.defineProperty(self, "indexedDB", {});${await response.text()}`,
    });
  });
  await open(page);
  await expect(banner(page)).toContainText(/cannot be opened.*IndexedDB/);
  expect(await refusalOf(page)).toBe("StorageUnavailable");
  await composer(page).fill("Kept for later");
  await composer(page).press("Enter");
  await open(page, "?sample");
  expect((await texts(page)).length).toBeGreaterThan(10);

  await context.unroute(WORKER);
  await open(page);
  await expect(composer(page)).toHaveValue("Kept for later");
  await expect(banner(page)).toHaveCount(0);
});

test("a worker that throws or is killed is started again, and one that cannot start says so", async ({
  app,
  guard,
}) => {
  guard.allowError(/provoked/);
  await seed(app, ["Before the crash"]);
  await composer(app).fill("Typed before the crash");
  const crash = (how) => app.workers().at(-1).evaluate(`void setTimeout(() => { ${how} })`);

  for (const how of ["throw new Error('provoked')", "close()"]) {
    await Promise.all([app.waitForEvent("worker"), crash(how)]);
    const message = app.getByRole("alert").filter({ hasText: "started again" });
    await message.getByRole("button", { name: "Dismiss" }).click();
    expect(await texts(app)).toEqual(["Before the crash"]);
  }

  await app.context().route(WORKER, (route) => route.abort());
  await crash("close()");
  await expect(banner(app)).toContainText("keeps stopping");
  await app.context().unroute(WORKER);
  await banner(app).getByRole("button", { name: "Try again" }).click();
  await expect(banner(app)).toHaveCount(0);
  await composer(app).press("Enter");
  await expect.poll(() => texts(app)).toEqual(["Before the crash", "Typed before the crash"]);
});

test("the draft of a closed tab comes back in the next, and never shows in a living one's neighbour", async ({
  app,
  context,
}) => {
  await composer(app).fill("Left unsaid");
  const neighbour = await open(await context.newPage());
  await settled(neighbour);
  await expect(composer(neighbour)).toHaveValue("");
  await app.close();
  await expect(async () => {
    await neighbour.reload();
    await expect(composer(neighbour)).toHaveValue("Left unsaid", { timeout: 2000 });
  }).toPass();
});

test("the content security policy stops inline scripts and requests to another origin", async ({
  app,
  guard,
}) => {
  guard.allowError(/Content security policy/);
  const other = await startSite();
  guard.allowOrigin(other.url);
  const outcome = await app.evaluate(async (url) => {
    document.head.append(
      Object.assign(document.createElement("script"), { textContent: "window.ran = true" }),
    );
    return [window.ran, await fetch(url, { mode: "no-cors" }).catch(() => "refused")];
  }, other.url);
  other.stop();
  expect([...outcome, other.requests]).toEqual([undefined, "refused", []]);
});
