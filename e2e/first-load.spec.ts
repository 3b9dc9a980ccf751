import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { expect, open, test } from "./support/fixtures.ts";
import { settled } from "./support/looks.ts";
import { startSite } from "./support/site.ts";

const BUDGET = 140_000;

/** Counted at the host, so nothing that the page or the worker fetches by itself can hide. */
async function scriptBytes(page, guard, work = async () => {}) {
  const site = await startSite();
  guard.allowOrigin(site.url);
  await settled(await open(page, site.url));
  await page.evaluate(() => window.carryover.notes());
  await work();
  await page.waitForLoadState("networkidle");
  site.stop();
  const scripts = [...new Set(site.requests)].filter((line) => /assets\/.*\.js$/.test(line));
  const sizes = scripts.map((line) => [line.slice(4), gzipSync(readFileSync(`dist${line.slice(4)}`)).length]);
  expect(scripts.join()).toContain("assets/main-");
  return { total: sizes.reduce((sum, [, size]) => sum + size, 0), files: sizes.join("\n") };
}

test("the first load is at most 140 KB of gzipped script, page and worker together", async ({
  page,
  guard,
}) => {
  const { total, files } = await scriptBytes(page, guard);
  console.log(`First load: ${total} bytes of gzipped script.`);
  expect(total, files).toBeLessThanOrEqual(BUDGET);
});

test("that count sees the tokenizer, which the worker fetches for a context", async ({ page, guard }) => {
  const { total } = await scriptBytes(page, guard, () => page.evaluate(() => window.carryover.context()));
  expect(total).toBeGreaterThan(BUDGET + 500_000);
});
