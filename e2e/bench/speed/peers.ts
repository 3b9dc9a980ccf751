/** Measures the peers of peers.worker.ts as app.ts measures the app. */
import type { Remote } from "comlink";
import type { Page } from "puppeteer-core";
import { COMMON_PATTERNS, type Corpus, PATTERNS } from "./corpus.ts";
import type { Peers } from "./peers.worker.ts";
import {
  type Figures,
  LIMIT,
  type Profile,
  patternTime,
  pause,
  type Stage,
  spreadOf,
  timesOf,
  visit,
  workerBytes,
} from "./stage.ts";

declare const peers: Remote<Peers>;

/** In milliseconds. As in the app, the garbage of opening is collected before the queries. */
const REST = 3000;

export class PeerProbes {
  private profile?: Profile;
  private readonly url: string;

  constructor(
    private readonly stage: Stage,
    private readonly corpus: Corpus,
  ) {
    this.url = `${stage.url}peers/peers.html`;
  }

  import(): Promise<Figures> {
    return this.stage.medians(() => this.importAnew());
  }

  reopen(): Promise<Figures> {
    return this.visits(async (page) => ({ time: await this.firstResult(page) }));
  }

  fuzzy(): Promise<Figures> {
    return this.visits(async (page) => {
      await this.firstResult(page);
      await pause(REST);
      const times = await timesOf(page, ["peers", "search"], this.corpus.queries, LIMIT);
      return { ...spreadOf(times), memory: await workerBytes(page) };
    });
  }

  flexSearch(): Promise<Figures> {
    return this.visits(async (page) => {
      await page.evaluate(async (query) => {
        await peers.readTexts();
        await peers.buildFlex();
        await peers.searchFlex(query, 1);
      }, this.corpus.opener);
      await pause(REST);
      return spreadOf(await timesOf(page, ["peers", "searchFlex"], this.corpus.exactQueries, LIMIT));
    });
  }

  scan(): Promise<Figures> {
    return this.visits(async (page) => {
      await page.evaluate(() => peers.readTexts());
      const time = (runs: string[]): Promise<number[]> => timesOf(page, ["peers", "scan"], runs);
      return { time: await patternTime(PATTERNS, time), common: await patternTime(COMMON_PATTERNS, time) };
    });
  }

  private importAnew(): Promise<Figures> {
    this.profile?.remove();
    this.profile = this.stage.newProfile();
    return visit(this.profile, this.url, (page) =>
      page.evaluate(
        async (log, query) => {
          const file = await (await fetch(log)).blob();
          const start = performance.now();
          await peers.importLog(file);
          await peers.search(query, 1);
          return { time: performance.now() - start };
        },
        this.stage.offer(this.corpus.parts),
        this.corpus.opener,
      ),
    );
  }

  private async visits(work: (page: Page) => Promise<Figures>): Promise<Figures> {
    if (!this.profile) await this.importAnew();
    return this.stage.medians(() => visit(this.profile as Profile, this.url, work));
  }

  /** The time since navigation. */
  private firstResult(page: Page): Promise<number> {
    return page.evaluate(async (query) => {
      await peers.reopen();
      await peers.search(query, 1);
      return performance.now();
    }, this.corpus.opener);
  }
}
