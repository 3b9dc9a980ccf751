/** Runs regular expressions in threads, which can be ended at a deadline. */
import { breathe } from "../../jobs/slices.ts";
import { isRefusal, refusal } from "../../refusal.ts";
import type { Patterns, TextBlock } from "../ports.ts";
import type { Thread } from "../thread.ts";
import type { ScanRequest } from "./scanner.ts";

/** The deadline holds for each stretch of notes: a sound pattern may well take seconds over a million. */
const [DEADLINE, STRETCH] = [1300, 100_000];
const IDLE_FOR = 30_000;
/** Patterns run side by side, so that a runaway holds up no other. */
const MOST_THREADS = 8;

type Scanner = Thread<ScanRequest>;

export function patternsIn(startThread: () => Scanner): Patterns {
  let idle: { thread: Scanner; timer: ReturnType<typeof setTimeout> } | undefined;
  let busy = 0;
  const waiting: (() => void)[] = [];

  async function withThread<T>(work: (thread: Scanner) => Promise<T>): Promise<T> {
    while (busy >= MOST_THREADS) await new Promise<void>((resolve) => waiting.push(resolve));
    const thread = idle?.thread ?? startThread();
    const isNew = !idle;
    clearTimeout(idle?.timer);
    idle = undefined;
    busy++;
    try {
      // Starting is not the pattern's fault, and does not count against its deadline.
      if (isNew) await thread.ask({ pattern: /^/, within: [] });
      const result = await work(thread);
      rest(thread);
      return result;
    } catch (error) {
      thread.end();
      throw isRefusal(error) ? error : unrunnable((error as Error).message);
    } finally {
      busy--;
      waiting.shift()?.();
    }
  }

  function rest(thread: Scanner): void {
    const retire = (): void => {
      thread.end();
      if (idle?.thread === thread) idle = undefined;
    };
    if (idle) retire();
    else idle = { thread, timer: setTimeout(retire, IDLE_FOR) };
    // In Node the timer would keep a finished command alive.
    idle?.timer.unref?.();
  }

  return {
    find: (pattern, texts) =>
      withThread(async (thread) => {
        const parts: Int32Array[] = [];
        for (const stretch of stretchesOf(texts))
          parts.push(await inTime(thread.ask<Int32Array>({ pattern, ...stretch })));
        const found = new Int32Array(parts.reduce((count, { length }) => count + length, 0));
        let count = 0;
        for (const part of parts) {
          found.set(part, count);
          count += part.length;
        }
        return found;
      }),
    ranges: (pattern, within) => withThread((thread) => inTime(thread.ask({ pattern, within }))),
  };
}

function* stretchesOf(texts: Iterable<TextBlock>): Generator<{ blocks: TextBlock[]; first: number }> {
  let [blocks, first, next]: [TextBlock[], number, number] = [[], 0, 0];
  for (const block of texts) {
    blocks.push(block);
    next += block.ends.length;
    if (next - first < STRETCH) continue;
    yield { blocks, first };
    [blocks, first] = [[], next];
  }
  if (blocks.length > 0) yield { blocks, first };
}

function inTime<T>(answer: Promise<T>): Promise<T> {
  let timer: ReturnType<typeof setTimeout>;
  return new Promise<T>((resolve, reject) => {
    // An answer may be waiting behind other work of ours, and gets its turn first.
    timer = setTimeout(() => breathe().then(() => reject(tooSlow())), DEADLINE);
    answer.then(resolve, reject);
  }).finally(() => clearTimeout(timer));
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
