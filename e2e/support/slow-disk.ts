import type { Page } from "@playwright/test";

/** Holds the log's table in a transaction, as a slow disk would, until the returned function is called. */
export async function stallCommits(page: Page): Promise<() => Promise<void>> {
  const release = await page.evaluateHandle(async () => {
    const opening = indexedDB.open("carryover");
    await new Promise((done) => opening.addEventListener("success", done));
    const table = opening.result.transaction("rows", "readwrite").objectStore("rows");
    let held = true;
    const spin = (): void => {
      if (held) table.count().onsuccess = spin;
      else opening.result.close();
    };
    spin();
    return (): void => {
      held = false;
    };
  });
  return () => release.evaluate((run) => run());
}
