/** Measures the built app, through its scripting interface and its screens. */
import type { Page } from "puppeteer-core";
import type { Carryover } from "../../../worker/api/scripting.ts";
import { type Corpus, corpusOf, PATTERNS, PROJECT } from "./corpus.ts";
import {
  type Figures,
  LIMIT,
  medianOf,
  patternTime,
  pause,
  percentile,
  type Stage,
  timesOf,
  visit,
  workerBytes,
} from "./stage.ts";

declare const carryover: Carryover;

const RECALL = ["carryover", "recall"];

export async function measureApp(
  stage: Stage,
  size: number,
  corpus: Corpus,
  wanted: Set<string>,
): Promise<Figures> {
  const { parts, queries } = corpus;
  let launch = stage.newProfile();
  const figures: Figures = {};
  figures.import = await medianOf(() => {
    launch = stage.newProfile();
    stage.scriptBytes();
    return visit(launch, stage.url, async (page) => {
      await page.waitForSelector("textarea");
      await page.waitForNetworkIdle();
      figures.firstLoad = stage.scriptBytes();
      const time = await importUntilSearchable(page, stage.offer(parts), queries[3], size);
      await page.waitForFunction(size < 5000 ? () => true : hasSavedIndex, { polling: 500 });
      figures.memory = await workerBytes(page);
      return time;
    });
  }, size);
  const firstResult = (page: Page): Promise<number> =>
    page.evaluate(async (query) => {
      if ((await carryover.recall(query, { limit: 1 })).total === 0) throw new Error("Nothing was found.");
      return performance.now();
    }, queries[3]);
  figures.reopen = await medianOf(() => visit(launch, stage.url, firstResult), size);

  await visit(launch, stage.url, async (page) => {
    await firstResult(page);
    // The journal and the sweep at start have their turn, as they do before a person has typed a query.
    await page.waitForSelector(".note");
    await pause(3000 + size / 100);
    if (wanted.has("fuzzy"))
      figures.fuzzy = percentile(await timesOf(page, RECALL, queries, { limit: LIMIT }), 95);
    figures.memory = Math.max(figures.memory, await workerBytes(page));
    if (wanted.has("regex")) Object.assign(figures, await patternSearches(page));
    if (wanted.has("save")) figures.save = await saves(page);
    if (wanted.has("context")) figures.context = await contextsAfterSaves(page);
    figures.busyMemory = await workerBytes(page);
    if (wanted.has("tasks")) figures.task = await longestTask(page, queries);
    if (wanted.has("sweep")) figures.duringSweep = await searchesDuringSweep(page, queries);
  });

  if (wanted.has("journal")) {
    await visit(launch, `${stage.url}icon.svg`, (page) => page.evaluate(dropCache));
    Object.assign(figures, await visit(launch, stage.url, (page) => journalWithoutIndex(page, queries[3])));
  }
  if (wanted.has("during-import")) {
    const log = stage.offer(corpusOf(Math.min(size, 100_000), 2).parts);
    figures.duringImport = await visit(launch, stage.url, (page) =>
      searchesDuringImport(page, log, queries, size),
    );
  }
  return figures;
}

function importUntilSearchable(page: Page, log: string, query: string, size: number): Promise<number> {
  return page.evaluate(
    async (log, query, size) => {
      const file = new File([await (await fetch(log)).blob()], "notes.log");
      const start = performance.now();
      const report = await carryover.importFiles([file]);
      const { total } = await carryover.recall(query, { limit: 1 });
      if (report.added !== size || total === 0)
        throw new Error(`The import failed: ${JSON.stringify(report)}`);
      return performance.now() - start;
    },
    log,
    query,
    size,
  );
}

async function patternSearches(page: Page): Promise<Figures> {
  const time = (patterns: string[]): Promise<number[]> =>
    timesOf(
      page,
      RECALL,
      patterns.map((pattern) => `/${pattern}/`),
      { limit: LIMIT },
    );
  const [firstRegex] = await time(["meeting"]);
  return { firstRegex, regex: await patternTime(PATTERNS, time) };
}

async function saves(page: Page): Promise<number> {
  const notes = Array.from({ length: 60 }, (_, i) => ({
    text: `Measured the cost of save ${i}`,
    project: PROJECT,
  }));
  return percentile(await timesOf(page, ["carryover", "note"], notes), 50);
}

async function contextsAfterSaves(page: Page): Promise<number> {
  const times: number[] = [];
  for (let i = 0; i < 21; i++) {
    await timesOf(page, ["carryover", "note"], [{ text: `Asked for context ${i}`, project: PROJECT }]);
    times.push(...(await timesOf(page, ["carryover", "context"], [{ project: PROJECT, tokens: 2000 }])));
  }
  return percentile(times, 50);
}

/** The browser reports only tasks of over 50 ms, so 0 means that there was none. */
async function longestTask(page: Page, queries: string[]): Promise<number> {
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

async function searchesDuringSweep(page: Page, queries: string[]): Promise<number> {
  await page.evaluate(() => (location.hash = "#/review"));
  const button = await page.waitForSelector("button:enabled::-p-text(Sweep now)");
  // The queue and the charts of that screen are no part of a sweep.
  await page.waitForFunction(() => !document.querySelector(".busy, progress"));
  await pause(1000);
  return page.evaluate(
    async (button, queries) => {
      let longest = 0;
      (button as HTMLElement).click();
      // The sweep's outcome is announced.
      const isOver = (): boolean =>
        Boolean(document.querySelector(".toasts")?.textContent?.includes("Swept"));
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

async function searchesDuringImport(
  page: Page,
  log: string,
  queries: string[],
  size: number,
): Promise<number> {
  await timesOf(page, RECALL, queries.slice(0, 20));
  await pause(1500 + size / 250);
  return page.evaluate(
    async (log, queries) => {
      const file = new File([await (await fetch(log)).blob()], "more.log");
      let [longest, isOver] = [0, false];
      const imported = carryover.importFiles([file]).finally(() => (isOver = true));
      for (let i = 0; !isOver; i++) {
        const start = performance.now();
        await carryover.recall(queries[i % queries.length], { limit: 10 });
        longest = Math.max(longest, performance.now() - start);
        await new Promise((resolve) => setTimeout(resolve, 10));
      }
      if ((await imported).added === 0) throw new Error("The second import added nothing.");
      return longest;
    },
    log,
    queries,
  );
}

/** Times since navigation. The search is asked for before the note is entered, and must not hold it up. */
function journalWithoutIndex(page: Page, query: string): Promise<Figures> {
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

function hasSavedIndex(): Promise<boolean> {
  return new Promise((resolve) => {
    const opening = indexedDB.open("carryover");
    opening.onsuccess = () => {
      const request = opening.result.transaction("cache").objectStore("cache").count("checkpoint");
      request.onsuccess = () => resolve(request.result > 0);
      opening.result.close();
    };
  });
}

function dropCache(): Promise<unknown> {
  return new Promise((resolve) => {
    const opening = indexedDB.open("carryover");
    opening.onsuccess = () => {
      const transaction = opening.result.transaction("cache", "readwrite");
      transaction.objectStore("cache").clear();
      transaction.oncomplete = () => resolve(undefined);
    };
  });
}
