import { readFileSync } from "node:fs";
import { expect, type Page } from "@playwright/test";
import type Axe from "axe-core";

declare const axe: typeof Axe;

/** Resolves once the page has stopped changing and nothing in it is loading. */
export async function settled(page: Page): Promise<void> {
  const loaded = (): Promise<void> =>
    expect(page.locator(".busy, progress:indeterminate, .virtual-row:empty")).toHaveCount(0, {
      timeout: 60_000,
    });
  await loaded();
  await page.evaluate(
    () =>
      new Promise<void>((resolve) => {
        let timer = setTimeout(resolve, 250);
        new MutationObserver(() => {
          clearTimeout(timer);
          timer = setTimeout(resolve, 250);
        }).observe(document.body, { childList: true, subtree: true });
      }),
  );
  await loaded();
}

/** What axe finds in the page as it stands, one line for each element. */
export async function axeViolations(page: Page, onlyRules?: string[]): Promise<string[]> {
  if (!(await page.evaluate(() => "axe" in window)))
    await page.evaluate(`${readFileSync("node_modules/axe-core/axe.min.js", "utf8")};undefined`);
  const rules = onlyRules
    ? { runOnly: onlyRules }
    : { rules: { "label-content-name-mismatch": { enabled: true } } };
  // Only the lines leave the page: axe's whole report is slow to make and to send.
  return page.evaluate(async (rules) => {
    const { violations } = await axe.run({ ...rules, resultTypes: ["violations"], selectors: false });
    return violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html.slice(0, 200)}`));
  }, rules);
}

/** By how many pixels the page, or an open dialog, is wider than its room. */
export function overflow(page: Page): Promise<number> {
  return page.evaluate(() =>
    Math.max(
      0,
      ...[...document.querySelectorAll("html, dialog[open]")].map((box) => box.scrollWidth - box.clientWidth),
    ),
  );
}

/** Saves `<prefix>-<width>-<theme>.png` for a phone and a desktop, light and dark. */
export async function screenshots(page: Page, prefix: string): Promise<void> {
  for (const viewport of [
    { width: 390, height: 844 },
    { width: 1280, height: 800 },
  ]) {
    await page.setViewportSize(viewport);
    await settled(page);
    for (const colorScheme of ["dark", "light"] as const) {
      await page.emulateMedia({ colorScheme });
      await page.screenshot({
        path: `${prefix}-${viewport.width}-${colorScheme}.png`,
        animations: "disabled",
      });
    }
  }
}
