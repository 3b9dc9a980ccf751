import { onPath } from "../scripts/programs.js";
import { launchFirefox } from "./support/firefox.ts";
import { expect, needs, test } from "./support/fixtures.ts";
import { runMainJob } from "./support/main-job.ts";
import { startSite } from "./support/site.ts";

test("the main job runs in Firefox, with the host gone", async () => {
  const executablePath = onPath("firefox-esr", "firefox");
  needs(executablePath, "Firefox");
  test.slow();
  // Storage belongs to the origin, so a second site is an empty notebook.
  const sites = [await startSite(), await startSite()];
  const browser = await launchFirefox(executablePath);
  try {
    const errors = [];
    const pages = [];
    for (const site of sites) {
      const page = await browser.newPage();
      page.on("pageerror", (error) => errors.push(error.message));
      await page.goto(site.url);
      await page.waitForFunction("navigator.serviceWorker.controller !== null", { polling: 100 });
      site.stop();
      pages.push(page);
    }
    const [first, second] = pages;
    await first.bringToFront();
    await first.reload();
    await (await first.waitForSelector("[data-main-field]")).type("Oiled the shed's hinges\n");
    await first.waitForSelector("main li ::-p-text(Oiled the shed)");
    await runMainJob(first, second);

    await first.click('nav a[href="#/search"]');
    await first.waitForSelector("h1::-p-text(Search)");
    await first.type("[data-main-field]", "barel");
    await first.waitForSelector("main li ::-p-text(200 litres)");

    // The same job on the screens: correct a note, hand out a context, and take a reply.
    const press = (name) => first.locator(`main button::-p-text(${name})`).click();
    await first.click("main .note-open");
    await press("Edit");
    await (await first.waitForSelector("textarea[aria-label=Text]")).type(" when full\n");
    await first.waitForSelector("main li s::-p-text(200 litres)");
    await first.select(".project-switcher", "named:garden");
    await first.click('nav a[href="#/"]');
    await press("Copy for a chat");
    await first.waitForSelector(".toast ::-p-text(Context copied)");
    await first.click('nav a[href="#/context"]');
    await first.waitForSelector("main ::-p-text(200 litres when full)");
    await first.click('nav a[href="#/reply"]');
    await first.locator("main textarea").fill("CARRYOVER garden r4k\nFACT stated: The gate sticks ;;\nEND 1");
    await press("Accept all");
    await first.waitForSelector(".toast ::-p-text(Accepted)");
    await first.click('nav a[href="#/"]');
    await first.waitForSelector("main li ::-p-text(The gate sticks)");
    expect(errors).toEqual([]);
  } finally {
    await browser.close();
    for (const site of sites) site.stop();
  }
});
