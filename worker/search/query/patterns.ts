/** Runs regular expressions in nested workers, under a deadline. */

import { breathe } from "../../jobs/slices.ts";
import { perState, type State } from "../../log/state/state.ts";
import type { ScanRequest } from "../../platform/browser/pattern-worker.ts";
import { refusal } from "../../refusal.ts";
import { withRoom } from "../index/growing.ts";
import type { Range } from "./phrases.ts";

/** The deadline holds for each stretch of notes: a sound pattern may well take seconds over a million. */
const [DEADLINE, STRETCH] = [1300, 100_000];
/** A scanner holds a copy of all texts, so it goes when it has had nothing to do for this long. */
const IDLE_FOR = 30_000;
/** Patterns run side by side, so that a runaway holds up no other, as far as this many copied texts allow. */
const [MOST_COPIES, MOST_SCANNERS] = [1_000_000, 8];
const TEXTS_AT_ONCE = 10_000;

class Scanner {
  private readonly worker = new Worker(new URL("../../platform/browser/pattern-worker.ts", import.meta.url), {
    type: "module",
  });
  sent = 0;
  idleTimer?: ReturnType<typeof setTimeout>;

  /** Copying is not the pattern's fault, and does not count against its deadline. */
  async catchUp({ entries }: State): Promise<void> {
    while (this.sent < entries.length) {
      const texts = entries.slice(this.sent, this.sent + TEXTS_AT_ONCE).map((entry) => entry?.text ?? "");
      this.sent += texts.length;
      await this.ask({ texts });
    }
  }

  ask<Answer>(request: ScanRequest): Promise<Answer> {
    let timer: ReturnType<typeof setTimeout>;
    return new Promise<Answer>((resolve, reject) => {
      // An answer may be waiting behind other work of ours, and gets its turn first.
      const giveUp = (): unknown => breathe().then(() => reject(tooSlow()));
      if ("pattern" in request) timer = setTimeout(giveUp, DEADLINE);
      this.worker.onmessage = ({ data }) => resolve(data);
      this.worker.onerror = (event) => {
        // Unhandled, it would reach the page as a crash of the notebook.
        event.preventDefault();
        reject(event.message ? unrunnable(event.message) : notLoaded());
      };
      this.worker.postMessage(request);
    }).finally(() => clearTimeout(timer));
  }

  end(): void {
    this.worker.terminate();
  }
}

const pools = perState((): { idle?: Scanner; busy: number; waiting: (() => void)[] } => ({
  busy: 0,
  waiting: [],
}));

/** The `seq` of each note whose text matches. */
export function scanFor(pattern: RegExp, state: State): Promise<Int32Array> {
  return withScanner(state.present ?? state, async (scanner) => {
    let [found, count] = [new Int32Array(0), 0];
    for (let from = 0; from < scanner.sent; from += STRETCH) {
      const more = await scanner.ask<Int32Array>({ pattern, from, to: from + STRETCH });
      found = withRoom(found, count + more.length);
      found.set(more, count);
      count += more.length;
    }
    return found.subarray(0, count);
  });
}

export async function rangesOfPattern(pattern: RegExp, within: string[], state: State): Promise<Range[][]> {
  if (within.length === 0) return [];
  return withScanner(state.present ?? state, (scanner) => scanner.ask({ pattern, within }));
}

async function withScanner<T>(state: State, work: (scanner: Scanner) => Promise<T>): Promise<T> {
  const pool = pools(state);
  while (pool.busy >= Math.min(MOST_SCANNERS, MOST_COPIES / state.entries.length))
    await new Promise<void>((resolve) => pool.waiting.push(resolve));
  const scanner = pool.idle ?? new Scanner();
  clearTimeout(scanner.idleTimer);
  pool.idle = undefined;
  pool.busy++;
  try {
    await scanner.catchUp(state);
    const result = await work(scanner);
    rest(scanner, pool);
    return result;
  } catch (error) {
    scanner.end();
    throw error;
  } finally {
    pool.busy--;
    pool.waiting.shift()?.();
  }
}

function rest(scanner: Scanner, pool: { idle?: Scanner }): void {
  const retire = (): void => {
    scanner.end();
    if (pool.idle === scanner) pool.idle = undefined;
  };
  if (pool.idle) retire();
  else [pool.idle, scanner.idleTimer] = [scanner, setTimeout(retire, IDLE_FOR)];
}

function tooSlow(): Error {
  return refusal(
    "Timeout",
    "The regular expression ran too long and was stopped. Repeats inside repeats, such as (a+)+, often cause this: simplify the pattern.",
  );
}

function unrunnable(cause: string): Error {
  return refusal(
    "InvalidInput",
    `The browser could not run this regular expression (${cause.slice(-80)}). Simplify it.`,
  );
}

function notLoaded(): Error {
  return refusal("ReloadNeeded", "The part of the app that runs patterns did not load. Reload the page.");
}
