import { readdirSync, readFileSync } from "node:fs";
import { onPath } from "../scripts/programs.js";
import { HEADLESS_SHELL } from "./support/chromium.ts";
import { composer } from "./support/composer.ts";
import { test as base, expect, goTo, needs, open, seed } from "./support/fixtures.ts";
import { runMainJob } from "./support/main-job.ts";
import { buildNextRelease, startSite } from "./support/site.ts";

const PATH = "/someone/carryover/";

const test = base.extend({
  site: async ({ guard }, use) => {
    needs(onPath("openssl"), "OpenSSL");
    const site = await startSite(PATH, { https: true });
    guard.allowOrigin(site.url);
    await use(site);
    site.stop();
  },
});
test.use({
  serviceWorkers: "allow",
  ignoreHTTPSErrors: true,
  // A service worker is fetched outside the page, where the option above does not reach.
  launchOptions: { ...HEADLESS_SHELL, args: [...HEADLESS_SHELL.args, "--ignore-certificate-errors"] },
});

const manifest = () => JSON.parse(readFileSync("dist/manifest.webmanifest", "utf8"));
const outsidePath = (site) => site.requests.filter((request) => !request.startsWith(`GET ${PATH}`));
const scriptOf = (page) => page.locator("script[type=module]").getAttribute("src");

async function visit(page, url) {
  await open(page, url);
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  return page;
}

test("over https at a sub-path it is installable", async ({ launch, site }) => {
  const page = await open(await launch({ whole: true }), site.url);
  const cdp = await page.context().newCDPSession(page);
  const { errors, data, url } = await cdp.send("Page.getAppManifest");
  expect(errors).toEqual([]);
  const { installabilityErrors } = await cdp.send("Page.getInstallabilityErrors");
  expect(installabilityErrors).toEqual([]);
  const { icons, screenshots } = JSON.parse(data);
  for (const { src, sizes } of [...icons, ...screenshots]) {
    const png = await (await page.request.get(new URL(src, url).href)).body();
    expect([16, 20].map((at) => png.readUInt32BE(at)).join("x"), src).toBe(sizes);
  }
  expect(outsidePath(site)).toEqual([]);
});

test("after one visit all of it works without the host", async ({ page, site, newProfile }) => {
  await open(page, site.url);
  await expect(page.getByText("ready to work offline")).toBeVisible({ timeout: 90_000 });
  expect(outsidePath(site)).toEqual([]);

  site.stop();
  const missing = await page.evaluate(async (files) => {
    const answers = await Promise.all(files.map((file) => fetch(`assets/${file}`).catch(() => undefined)));
    return files.filter((_, index) => !answers[index]?.ok);
  }, readdirSync("dist/assets"));
  // The model's runtime is fetched with the model, by those who want it.
  expect(missing.filter((file) => !/^ort[-.]/.test(file))).toEqual([]);
  for (const shortcut of manifest().shortcuts) {
    await page.goto("about:blank");
    await open(page, new URL(shortcut.url, site.url).href);
    await expect(page.locator("main h1")).not.toHaveText("Not found");
  }
  await runMainJob(page, await newProfile({ serviceWorkers: "block" }));
  await open(page, `${site.url}?sample`);
  await expect(page.getByLabel("Current project")).toHaveValue("named:warbler");
});

test("what another app shares lands in the composer, the diff or the preview, offline and in no address", async ({
  page,
  site,
}) => {
  await visit(page, site.url);
  await composer(page).fill("Half a thought.");
  site.stop();
  const addresses = [];
  page.on("request", (request) => addresses.push(request.url()));
  page.on("framenavigated", (frame) => addresses.push(frame.url()));
  const target = manifest().share_target;
  const share = async (fields) => {
    const loaded = page.waitForEvent("load");
    await page.evaluate(
      ({ target: { action, method, enctype, params }, fields: { text, file } }) => {
        const form = Object.assign(document.createElement("form"), { action, method, enctype });
        form.append(
          Object.assign(document.createElement("textarea"), { name: params.text, value: text ?? "" }),
        );
        const chosen = new DataTransfer();
        if (file) chosen.items.add(new File([file], "MEMORY.md"));
        form.append(
          Object.assign(document.createElement("input"), {
            type: "file",
            name: params.files[0].name,
            files: chosen.files,
          }),
        );
        document.body.append(form);
        form.submit();
      },
      { target, fields },
    );
    await loaded;
  };

  await share({ text: "Quince ripens in October & keeps #1 — 梨" });
  const draft = "Half a thought. Quince ripens in October & keeps #1 — 梨";
  await expect(composer(page)).toHaveValue(draft);
  await page.reload();
  await expect(composer(page)).toHaveValue(draft);

  await share({ text: "Sure!\n\nCARRYOVER - r4k\nFACT stated: Quince jelly sets at 105 degrees ;;\nEND 1" });
  await expect(page).toHaveURL(/#\/reply/);
  await expect(page.getByRole("button", { name: /^Accept all/ })).toBeVisible();

  await share({ file: "- Quince trees need no pollinator\n" });
  await expect(page).toHaveURL(/#\/files/);
  await expect(page.getByText("MEMORY.md").first()).toBeVisible();

  expect(addresses.filter((address) => /quince/i.test(address))).toEqual([]);
  expect(await page.evaluate(async () => (await window.carryover.notes()).total)).toBe(0);
  expect(await page.evaluate(async () => (await (await caches.open("carryover-inbox")).keys()).length)).toBe(
    0,
  );
});

test("an update is offered, reloads only the tab that takes it, and loses no draft", async ({
  page,
  context,
  site,
}, info) => {
  buildNextRelease(info.outputPath("next"));
  const update = (tab) => tab.getByRole("button", { name: "Update", exact: true });
  await visit(page, site.url);
  await seed(page, ["Written before the update"]);
  const other = await visit(await context.newPage(), site.url);
  const before = await scriptOf(page);
  await composer(page).fill("The first tab's draft");
  await composer(other).fill("The second tab's draft");
  await expect(update(page)).toBeHidden();

  site.publish(info.outputPath("next"));
  await page.evaluate(async () => (await navigator.serviceWorker.ready).update().then(() => {}));
  await expect(update(other)).toBeVisible();
  await expect(update(page)).toBeVisible();
  site.stop();
  await Promise.all([page.waitForEvent("load"), update(page).click()]);
  expect(await scriptOf(page)).not.toBe(before);
  await expect(composer(page)).toHaveValue("The first tab's draft");
  await expect(page.getByText("Written before the update")).toBeVisible();
  await expect(update(page)).toBeHidden();

  // The old tab goes on, with parts of the page and of the worker that it had not loaded yet.
  expect(await scriptOf(other)).toBe(before);
  await goTo(other, "Chats");
  await expect(other.locator("main")).toContainText(/My saved memory.*Written before the update/s);
  await goTo(other, "Reply");
  await other
    .getByLabel("The agent's answer")
    .fill("CARRYOVER - r4k\nFACT stated: Not yet accepted ;;\nEND 1");
  await Promise.all([other.waitForEvent("load"), update(other).click()]);
  await expect(other.getByRole("button", { name: /^Accept all/ })).toBeVisible();
  expect(await other.evaluate(() => JSON.stringify(sessionStorage))).not.toContain("Not yet accepted");
  expect(await scriptOf(other)).toBe(await scriptOf(page));
  await goTo(other, "Notes");
  await expect(composer(other)).toHaveValue("The second tab's draft");
});
