/** The server and the browser that the benchmark runs on. */
import { cpSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import puppeteer, { type Browser, type Page } from "puppeteer-core";
import { build } from "vite";
import { filesUnder } from "../../../cli/serve/files.ts";
import { listen } from "../../../cli/serve/http.ts";
import { findChromium } from "../../../scripts/programs.js";
import { STAND_IN_WORKER } from "./stand-in.ts";

/** Milliseconds or bytes, by name. */
export type Figures = Record<string, number>;

/** The numbers of notes. The ratios are at `MAIN` unless their row says otherwise. */
export const [TINY, SMALL, MAIN, MILLION] = [1000, 10_000, 100_000, 1_000_000];

/** Hits asked of every engine. */
export const LIMIT = 10;

export interface Profile {
  folder: string;
  launch(): Promise<Browser>;
  remove(): void;
}

export interface Stage {
  /** The built app is at this address, and the peers at peers/peers.html. */
  url: string;
  /** Serves a log, and gives its address. */
  offer(parts: string[]): string;
  /** The gzipped size of the scripts that were fetched since the last call. */
  scriptBytes(): number;
  /** An empty profile on disk, or a copy of the given one. */
  newProfile(from?: Profile): Profile;
  /** The median of each figure over the runs. */
  medians(run: () => Promise<Figures>): Promise<Figures>;
  close(): void;
}

export async function setStage(runs: number): Promise<Stage> {
  const folder = mkdtempSync(join(tmpdir(), "carryover-bench-"));
  const site = join(folder, "site");
  await build({ logLevel: "error", build: { outDir: site } });
  await build({
    configFile: false,
    logLevel: "error",
    root: import.meta.dirname,
    base: "./",
    worker: { format: "es" },
    build: {
      outDir: join(site, "peers"),
      rolldownOptions: { input: join(import.meta.dirname, "peers.html") },
    },
  });
  const files = filesUnder(site);
  const scripts = new Set<string>();
  let log: string[] = [];
  const server = await listen(
    (request, response) => {
      if (request.url === "/log") {
        for (const part of log) response.write(part);
        response.end();
      } else if (request.url === "/sw.js") {
        // Precaching would compete with what is measured.
        response.writeHead(200, { "Content-Type": "text/javascript" }).end();
      } else if (request.url?.includes("/embedder-worker-")) {
        response.writeHead(200, { "Content-Type": "text/javascript" }).end(STAND_IN_WORKER);
      } else {
        if (request.url?.endsWith(".js")) scripts.add(request.url);
        files(request, response);
      }
    },
    0,
    "127.0.0.1",
  );
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
  const executablePath = await findChromium();
  return {
    url,
    offer(parts) {
      log = parts;
      return `${url}log`;
    },
    scriptBytes() {
      const sizes = [...scripts].map((path) => gzipSync(readFileSync(join(site, path))).length);
      scripts.clear();
      return sizes.reduce((sum, size) => sum + size, 0);
    },
    newProfile(from) {
      const userDataDir = mkdtempSync(join(folder, "profile-"));
      if (from) cpSync(from.folder, userDataDir, { recursive: true });
      const defaultViewport = { width: 1280, height: 800 };
      // As in Playwright: Chromium's sandbox does not start in most containers.
      const args = ["--no-sandbox"];
      return {
        folder: userDataDir,
        launch: () =>
          puppeteer.launch({ executablePath, userDataDir, defaultViewport, protocolTimeout: 0, args }),
        remove: () => rmSync(userDataDir, { recursive: true, force: true, maxRetries: 3 }),
      };
    },
    async medians(run) {
      const all: Figures[] = [];
      while (all.length < runs) all.push(await run());
      return Object.fromEntries(
        Object.keys(all[0]).map((name) => [name, median(all.map((figures) => figures[name]))]),
      );
    },
    close() {
      server.close();
      rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
    },
  };
}

/** Starts the browser, opens a page, and closes the browser after the work. */
export async function visit<T>(
  { launch }: Profile,
  url: string,
  work: (page: Page) => Promise<T>,
): Promise<T> {
  const browser = await launch();
  try {
    const [page] = await browser.pages();
    page.setDefaultTimeout(600_000);
    // tsx wraps named functions in a call of this, also those that are sent to the page.
    await page.evaluateOnNewDocument("globalThis.__name = (named) => named");
    // The browser's own start is no part of any figure.
    await pause(1500);
    await page.goto(url);
    return await work(page);
  } finally {
    await browser.close();
  }
}

/** The heap, array buffers and external strings of the page's workers, after collecting garbage. */
export async function workerBytes(page: Page): Promise<number> {
  let bytes = 0;
  for (const { client } of page.workers()) {
    await client.send("HeapProfiler.collectGarbage");
    await client.send("HeapProfiler.collectGarbage");
    const { usedSize, backingStorageSize } = await client.send("Runtime.getHeapUsage");
    bytes += usedSize + backingStorageSize;
  }
  return bytes;
}

/** Calls `window[host][call](argument, ...rest)` for each argument in turn, and gives each call's time. */
export function timesOf(
  page: Page,
  [host, call]: string[],
  args: unknown[],
  ...rest: unknown[]
): Promise<number[]> {
  return page.evaluate(
    async (host, call, args, rest) => {
      const times: number[] = [];
      for (const argument of args) {
        const start = performance.now();
        await Reflect.get(window, host)[call](argument, ...rest);
        times.push(performance.now() - start);
      }
      return times;
    },
    host,
    call,
    args,
    rest,
  );
}

/** The mean over the patterns of each one's median in five runs. */
export async function patternTime(
  patterns: string[],
  time: (runs: string[]) => Promise<number[]>,
): Promise<number> {
  let sum = 0;
  for (const pattern of patterns) sum += median(await time(Array(5).fill(pattern)));
  return sum / patterns.length;
}

/** The times of queries that are each asked once. */
export function spreadOf(times: number[]): Figures {
  return { first: times[0], median: median(times), p95: percentile(times, 95) };
}

export function median(values: number[]): number {
  return percentile(values, 50);
}

/** Computes once for each key. */
export function remembered<K, V>(make: (key: K) => V): (key: K) => V {
  const made = new Map<K, V>();
  return (key) => {
    if (!made.has(key)) made.set(key, make(key));
    return made.get(key) as V;
  };
}

function percentile(values: number[], percent: number): number {
  return values.toSorted((a, b) => a - b)[Math.ceil((percent / 100) * values.length) - 1];
}

export function pause(millis: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, millis));
}
