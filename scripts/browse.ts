import { type BrowserContextOptions, chromium, type Page } from "@playwright/test";
import { startSite } from "../e2e/support/site.ts";
import { findChromium } from "./programs.js";

/** Serves dist/ on a free port and hands over a page in an empty profile. */
export async function browse(
  visit: (page: Page) => Promise<void>,
  options?: BrowserContextOptions,
): Promise<void> {
  const site = await startSite();
  const browser = await chromium.launch({ executablePath: await findChromium() });
  try {
    const page = await browser.newPage({
      baseURL: site.url,
      serviceWorkers: "block",
      locale: "en-GB",
      ...options,
    });
    page.on("pageerror", (error) => console.error(error));
    await visit(page);
  } finally {
    await browser.close();
    site.stop();
  }
}
