/** Runs regular expressions in threads, which can be ended at a deadline. */
import { breathe } from "../../jobs/slices.ts";
import { isRefusal, refusal } from "../../refusal.ts";
import type { Patterns, Texts } from "../ports.ts";
import type { Thread } from "../thread.ts";
import type { ScanRequest } from "./scanner.ts";

/** The deadline holds for each stretch of notes: a sound pattern may well take seconds over a million. */
const [DEADLINE, STRETCH] = [1300, 100_000];
/** A thread holds a copy of all texts, so it goes when it has had nothing to do for this long. */
const IDLE_FOR = 30_000;
/** Patterns run side by side, so that a runaway holds up no other, as far as this many copied texts allow. */
const [MOST_COPIES, MOST_THREADS] = [1_000_000, 8];
const TEXTS_AT_ONCE = 10_000;

interface Copy {
  thread: Thread<ScanRequest>;
  sent: number;
  idleTimer?: ReturnType<typeof setTimeout>;
}

interface Pool {
  idle?: Copy;
  busy: number;
  waiting: (() => void)[];
}

export function patternsIn(startThread: () => Thread<ScanRequest>): Patterns {
  const pools = new WeakMap<Texts, Pool>();

  async function withCopy<T>(notes: Texts, work: (copy: Copy) => Promise<T>): Promise<T> {
    const pool = pools.get(notes) ?? { busy: 0, waiting: [] };
    pools.set(notes, pool);
    while (pool.busy >= Math.min(MOST_THREADS, MOST_COPIES / notes.length))
      await new Promise<void>((resolve) => pool.waiting.push(resolve));
    const copy = pool.idle ?? { thread: startThread(), sent: 0 };
    clearTimeout(copy.idleTimer);
    pool.idle = undefined;
    pool.busy++;
    try {
      await catchUp(copy, notes);
      const result = await work(copy);
      rest(copy, pool);
      return result;
    } catch (error) {
      copy.thread.end();
      throw isRefusal(error) ? error : unrunnable((error as Error).message);
    } finally {
      pool.busy--;
      pool.waiting.shift()?.();
    }
  }

  return {
    find: (pattern, notes) =>
      withCopy(notes, async (copy) => {
        const found = new Int32Array(copy.sent);
        let count = 0;
        for (let from = 0; from < copy.sent; from += STRETCH) {
          const more = await inTime(copy.thread.ask<Int32Array>({ pattern, from, to: from + STRETCH }));
          found.set(more, count);
          count += more.length;
        }
        return found.subarray(0, count);
      }),
    ranges: (pattern, notes, within) =>
      withCopy(notes, ({ thread }) => inTime(thread.ask({ pattern, within }))),
  };
}

/** Copying is not the pattern's fault, and does not count against its deadline. */
async function catchUp(copy: Copy, notes: Texts): Promise<void> {
  while (copy.sent < notes.length) {
    const length = Math.min(TEXTS_AT_ONCE, notes.length - copy.sent);
    const texts = Array.from({ length }, (_, i) => notes.at(copy.sent + i)?.text ?? "");
    copy.sent += texts.length;
    await copy.thread.ask({ texts });
  }
}

function inTime<T>(answer: Promise<T>): Promise<T> {
  let timer: ReturnType<typeof setTimeout>;
  return new Promise<T>((resolve, reject) => {
    // An answer may be waiting behind other work of ours, and gets its turn first.
    timer = setTimeout(() => breathe().then(() => reject(tooSlow())), DEADLINE);
    answer.then(resolve, reject);
  }).finally(() => clearTimeout(timer));
}

function rest(copy: Copy, pool: Pool): void {
  const retire = (): void => {
    copy.thread.end();
    if (pool.idle === copy) pool.idle = undefined;
  };
  if (pool.idle) retire();
  else [pool.idle, copy.idleTimer] = [copy, setTimeout(retire, IDLE_FOR)];
  // In Node the timer would keep a finished command alive.
  copy.idleTimer?.unref?.();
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
    `This regular expression could not be run (${cause.slice(-80)}). Simplify it.`,
  );
}
