/** What is measured through the app's screens. */
import type { Page } from "puppeteer-core";
import type { Carryover } from "../../../worker/api/scripting.ts";
import { type Figures, pause } from "./stage.ts";

declare const carryover: Carryover;

/** The browser reports only tasks of over 50 ms, so 0 means that there was none. */
export async function longestTask(page: Page, queries: string[]): Promise<number> {
  await page.evaluate(() => (location.hash = "#/search"));
  await page.waitForSelector("input[type=search]");
  await page.evaluate(() => (location.hash = "#/"));
  await page.waitForSelector(".note");
  await pause(500);
  const tasks = await page.evaluateHandle(() => {
    const durations = [0];
    const observer = new PerformanceObserver((list) =>
      durations.push(...list.getEntries().map((task) => task.duration)),
    );
    observer.observe({ type: "longtask" });
    return durations;
  });
  await page.type("textarea", "Decided to move the deadline for the report to Friday\n", { delay: 60 });
  await page.mouse.move(700, 600);
  for (let turn = 0; turn < 60; turn++) {
    await page.mouse.wheel({ deltaY: turn % 20 === 19 ? 200_000 : 400 });
    await pause(30);
  }
  await page.evaluate(() => (location.hash = "#/search"));
  await page.waitForSelector("input[type=search]");
  await page.type("input[type=search]", `${queries[2]} ${queries[5]}`, { delay: 60 });
  await page.waitForSelector(".search-hits");
  await pause(500);
  return tasks.evaluate((durations) => Math.max(...durations));
}

export async function searchesDuringSweep(page: Page, queries: string[]): Promise<number> {
  await page.evaluate(() => (location.hash = "#/review?more=yes"));
  const button = await page.waitForSelector("#review-sweep");
  // The queue and the picture of that screen are no part of a sweep.
  await page.waitForFunction(() => !document.querySelector(".busy, progress"));
  await pause(1000);
  return page.evaluate(
    async (button, queries) => {
      let longest = 0;
      (button as HTMLElement).click();
      // The sweep's outcome is announced.
      const isOver = (): boolean =>
        Boolean(document.querySelector(".toasts")?.textContent?.includes("Looked at"));
      for (let i = 0; !isOver(); i++) {
        const start = performance.now();
        await carryover.recall(queries[i % queries.length], { limit: 10 });
        longest = Math.max(longest, performance.now() - start);
      }
      return longest;
    },
    button,
    queries,
  );
}

/** Times since navigation. The search is asked for before the note is entered, and must not hold it up. */
export function journalWithoutCache(page: Page, query: string): Promise<Figures> {
  return page.evaluate(async (query) => {
    const when = async (holds: () => unknown): Promise<number> => {
      while (!holds()) await new Promise(requestAnimationFrame);
      return performance.now();
    };
    const journalShown = await when(() => document.querySelector(".note"));
    const searched = carryover.recall(query).then(() => performance.now());
    const field = document.querySelector("textarea") as HTMLTextAreaElement;
    field.value = "Written before the index is ready";
    field.dispatchEvent(new InputEvent("input", { bubbles: true }));
    field.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter", bubbles: true }));
    const noteTaken = await when(() =>
      document.querySelector(".note")?.textContent?.includes("before the index"),
    );
    return { journalShown, noteTaken, indexReady: await searched };
  }, query);
}
