/** npm run pictures: draws the icons from public/icon.svg, and photographs the sample for the manifest and the README. */
import { readFileSync } from "node:fs";
import type { Page } from "@playwright/test";
import { open } from "../e2e/support/fixtures.ts";
import { settled } from "../e2e/support/looks.ts";
import { browse } from "./browse.ts";

const ICON = readFileSync("public/icon.svg", "utf8");
/** Without corners, and with the margin that a launcher's mask may cut off. */
const MASKABLE = ICON.replace('viewBox="0 0 32 32"', 'viewBox="-3 -3 38 38"').replace(
  'width="32" height="32" rx="8"',
  'x="-3" y="-3" width="38" height="38"',
);

async function draw(page: Page, svg: string, size: number, name: string): Promise<void> {
  await page.setViewportSize({ width: size, height: size });
  await page.setContent(`<style>body { margin: 0 } svg { display: block }</style>${svg}`);
  await page.screenshot({ path: `public/${name}.png`, omitBackground: true });
}

async function photograph(page: Page, address: string, path: string, typed?: string): Promise<void> {
  await settled(await open(page, address));
  if (typed) {
    await page.getByLabel("New note").fill(typed);
    await page.getByLabel("This replaces Beta builds ship on Thursdays").check();
    await page.mouse.move(0, 0);
    await settled(page);
  }
  await page.locator(".banners").evaluate((banners) => banners.remove());
  await page.screenshot({ path, animations: "disabled" });
}

await browse(async (page) => {
  await draw(page, ICON, 192, "icon-192");
  await draw(page, ICON, 512, "icon-512");
  await draw(page, MASKABLE, 512, "icon-maskable");
});
await browse((page) => photograph(page, "?sample", "public/screenshots/wide.png"), {
  viewport: { width: 1280, height: 800 },
});
await browse((page) => photograph(page, "?sample#/context", "public/screenshots/narrow.png"), {
  viewport: { width: 390, height: 844 },
  deviceScaleFactor: 2,
  hasTouch: true,
});
await browse(
  (page) =>
    photograph(page, "?sample#/?show=fact", "docs/screenshot.png", "Beta builds now go out on Fridays"),
  {
    viewport: { width: 1180, height: 760 },
  },
);
