/** Measures the built app. Each probe works on a copy of the imported notebook, so none depends on another. */
import type { Page } from "puppeteer-core";
import type { Carryover } from "../../../worker/api/scripting.ts";
import { COMMON_PATTERNS, type Corpus, corpusOf, PATTERNS, PROJECT } from "./corpus.ts";
import { journalWithoutCache, longestTask, searchesDuringSweep } from "./screens.ts";
import {
  type Figures,
  LIMIT,
  MAIN,
  median,
  type Profile,
  patternTime,
  pause,
  type Stage,
  spreadOf,
  TINY,
  timesOf,
  visit,
  workerBytes,
} from "./stage.ts";
import { chooseStandIn } from "./stand-in.ts";

declare const carryover: Carryover;

const RECALL = ["carryover", "recall"];
const ERASURES = 7;

export class AppProbes {
  private profile?: Profile;
  /** A page of the app's origin on which the app does not run. */
  private readonly aside: string;

  constructor(
    private readonly stage: Stage,
    private readonly size: number,
    private readonly corpus: Corpus,
  ) {
    this.aside = `${stage.url}icon.svg`;
  }

  import(): Promise<Figures> {
    const run = (): Promise<Figures> => this.importAnew();
    return this.size > MAIN ? run() : this.stage.medians(run);
  }

  reopen(): Promise<Figures> {
    return this.onCopy((profile) =>
      this.stage.medians(() =>
        visit(profile, this.stage.url, async (page) => ({ time: await this.firstResult(page) })),
      ),
    );
  }

  fuzzy(): Promise<Figures> {
    return this.onCopy((profile) => this.searches(profile, this.corpus.queries));
  }

  exact(): Promise<Figures> {
    return this.onCopy((profile) => this.searches(profile, this.corpus.exactQueries));
  }

  meaning(): Promise<Figures> {
    return this.onCopy(async (profile) => {
      await visit(profile, this.aside, (page) => chooseStandIn(page, this.corpus.ids));
      await visit(profile, this.stage.url, async (page) => {
        await page.evaluate(() => carryover.indexed());
        await this.cacheWritten(page);
      });
      return this.searches(profile, this.corpus.exactQueries);
    });
  }

  /** A pattern search, saves and contexts, and the memory once all their parts are loaded. */
  use(): Promise<Figures> {
    return this.once(async (page) => {
      await timesOf(page, RECALL, this.corpus.queries, { limit: LIMIT });
      return {
        ...(await patternSearches(page, PATTERNS)),
        save: await saves(page),
        context: await contextsAfterSaves(page),
        memory: await workerBytes(page),
      };
    });
  }

  /** Patterns with many matches, as the first thing after the first result. */
  commonPatterns(): Promise<Figures> {
    return this.onCopy((profile) =>
      visit(profile, this.stage.url, async (page) => {
        await this.firstResult(page);
        return patternSearches(page, COMMON_PATTERNS);
      }),
    );
  }

  /** The saves come first, so that work which erasing puts off cannot fall on them. */
  erase(): Promise<Figures> {
    const { ids, exactQueries } = this.corpus;
    const erased = Array.from(
      { length: ERASURES },
      (_, i) => ids[Math.floor(((i + 0.5) * ids.length) / ERASURES)],
    );
    return this.once(async (page) => {
      const [saving, erasing] = await page.evaluate(
        async (ids, queries, project, limit) => {
          const thenSearch = async (change: (turn: number) => Promise<unknown>): Promise<number[]> => {
            const times: number[] = [];
            for (const turn of ids.keys()) {
              const start = performance.now();
              await change(turn);
              await carryover.recall(queries.pop() as string, { limit });
              times.push(performance.now() - start);
            }
            return times;
          };
          return [
            await thenSearch((turn) => carryover.note({ text: `Saved before search ${turn}`, project })),
            await thenSearch((turn) => carryover.erase(ids[turn])),
          ];
        },
        erased,
        exactQueries,
        PROJECT,
        LIMIT,
      );
      return { saving: median(saving), erasing: median(erasing), firstErasing: erasing[0] };
    });
  }

  sync(): Promise<Figures> {
    return this.onCopy(async (profile) => {
      await this.reopened(profile, async (page) => {
        if ((await page.evaluate(syncRound)).lines < this.size)
          throw new Error("The first round sent too little.");
        await this.cacheWritten(page);
      });
      return this.stage.medians(() =>
        this.reopened(profile, async (page) => {
          const { time, lines } = await page.evaluate(syncRound);
          if (lines > 0) throw new Error(`A round with nothing new moved ${lines} lines.`);
          return { time };
        }),
      );
    });
  }

  tasks(): Promise<Figures> {
    return this.onCopy((profile) =>
      this.stage.medians(() =>
        this.reopened(profile, async (page) => ({ longest: await longestTask(page, this.corpus.queries) })),
      ),
    );
  }

  duringSweep(): Promise<Figures> {
    return this.once(async (page) => ({ slowest: await searchesDuringSweep(page, this.corpus.queries) }));
  }

  duringImport(): Promise<Figures> {
    const { parts } = corpusOf(MAIN, 2);
    return this.stage.medians(() =>
      this.once(async (page) => ({
        slowest: await searchesDuringImport(page, this.stage.offer(parts), this.corpus.queries),
      })),
    );
  }

  withoutCache(): Promise<Figures> {
    return this.onCopy(async (profile) => {
      await visit(profile, this.aside, (page) => page.evaluate(dropCache));
      return visit(profile, this.stage.url, (page) => journalWithoutCache(page, this.corpus.opener));
    });
  }

  private importAnew(): Promise<Figures> {
    const { stage } = this;
    this.profile?.remove();
    this.profile = stage.newProfile();
    stage.scriptBytes();
    return visit(this.profile, stage.url, async (page) => {
      await page.waitForSelector("textarea");
      await page.waitForNetworkIdle();
      const scripts = stage.scriptBytes();
      const time = await importUntilSearchable(
        page,
        stage.offer(this.corpus.parts),
        this.corpus.opener,
        this.size,
      );
      await this.cacheWritten(page);
      return { time, memory: await workerBytes(page), scripts };
    });
  }

  private searches(profile: Profile, queries: string[]): Promise<Figures> {
    return this.stage.medians(() =>
      this.reopened(profile, async (page) => ({
        ...spreadOf(await timesOf(page, RECALL, queries, { limit: LIMIT })),
        memory: await workerBytes(page),
      })),
    );
  }

  private async onCopy<T>(work: (profile: Profile) => Promise<T>): Promise<T> {
    if (!this.profile) await this.importAnew();
    const copy = this.stage.newProfile(this.profile);
    return work(copy).finally(copy.remove);
  }

  private once<T>(work: (page: Page) => Promise<T>): Promise<T> {
    return this.onCopy((profile) => this.reopened(profile, work));
  }

  /** The journal and the sweep at start have their turn, as they do before a person has typed anything. */
  private reopened<T>(profile: Profile, work: (page: Page) => Promise<T>): Promise<T> {
    return visit(profile, this.stage.url, async (page) => {
      await this.firstResult(page);
      await page.waitForSelector(".note");
      await pause(2000 + this.size / 100);
      return work(page);
    });
  }

  /** The time since navigation. */
  private firstResult(page: Page): Promise<number> {
    return page.evaluate(async (query) => {
      if ((await carryover.recall(query, { limit: 1 })).total === 0) throw new Error("Nothing was found.");
      return performance.now();
    }, this.corpus.opener);
  }

  /** Waits until the cache has stopped growing. A tiny notebook need not have one. */
  private async cacheWritten(page: Page): Promise<void> {
    for (let [before, now] = [-1, 0]; now !== before || (now === 0 && this.size > TINY); ) {
      await pause(2000 + this.size / 200);
      [before, now] = [now, await page.evaluate(cachedValues)];
    }
  }
}

function syncRound(): Promise<{ time: number; lines: number }> {
  return navigator.storage.getDirectory().then(async (root) => {
    const handle = await root.getDirectoryHandle("remote", { create: true });
    const start = performance.now();
    const { sent, received } = await carryover.sync({ type: "folder", handle });
    return { time: performance.now() - start, lines: sent + received };
  });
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

async function patternSearches(page: Page, all: string[]): Promise<Figures> {
  const time = (patterns: string[]): Promise<number[]> =>
    timesOf(
      page,
      RECALL,
      patterns.map((pattern) => `/${pattern}/`),
      { limit: LIMIT },
    );
  const [firstRegex] = await time(all.slice(0, 1));
  return { firstRegex, regex: await patternTime(all, time) };
}

async function saves(page: Page): Promise<number> {
  const notes = Array.from({ length: 60 }, (_, i) => ({
    text: `Measured the cost of save ${i}`,
    project: PROJECT,
  }));
  return median(await timesOf(page, ["carryover", "note"], notes));
}

async function contextsAfterSaves(page: Page): Promise<number> {
  const times: number[] = [];
  for (let i = 0; i < 21; i++) {
    await timesOf(page, ["carryover", "note"], [{ text: `Asked for context ${i}`, project: PROJECT }]);
    times.push(...(await timesOf(page, ["carryover", "context"], [{ project: PROJECT, tokens: 2000 }])));
  }
  return median(times);
}

function searchesDuringImport(page: Page, log: string, queries: string[]): Promise<number> {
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

function cachedValues(): Promise<number> {
  return new Promise((resolve) => {
    const opening = indexedDB.open("carryover");
    opening.onsuccess = () => {
      const request = opening.result.transaction("cache").objectStore("cache").count();
      request.onsuccess = () => resolve(request.result);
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
