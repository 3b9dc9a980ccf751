/** Runs regular expressions in threads, which can be ended at a deadline. */
import { breathe } from "../../jobs/slices.ts";
import { withRoom } from "../../log/flat/growing.ts";
import { isRefusal, refusal } from "../../refusal.ts";
import type { Patterns, TextBlock } from "../ports.ts";
import type { Thread } from "../thread.ts";
import type { ScanRequest } from "./scanner.ts";

/** The deadline holds for each stretch of notes: a sound pattern may well take seconds over a million. */
const [DEADLINE, STRETCH] = [1300, 100_000];
/** A thread keeps the texts for the next pattern, since decoding them takes longer than most scans. Many go sooner. */
const [IDLE_FOR, IDLE_WITH_MANY, MANY_BLOCKS] = [30_000, 2000, 200];
/** Patterns run side by side, so that a runaway holds up no other. */
const MOST_THREADS = 8;

type Scanner = Thread<ScanRequest> & { holds: TextBlock[] };

export function patternsIn(startThread: () => Thread<ScanRequest>): Patterns {
  let idle: { thread: Scanner; timer: ReturnType<typeof setTimeout> } | undefined;
  let busy = 0;
  const waiting: (() => void)[] = [];

  async function withThread<T>(work: (thread: Scanner) => Promise<T>): Promise<T> {
    while (busy >= MOST_THREADS) await new Promise<void>((resolve) => waiting.push(resolve));
    const thread = idle?.thread ?? { ...startThread(), holds: [] };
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
    const wait = thread.holds.length > MANY_BLOCKS ? IDLE_WITH_MANY : IDLE_FOR;
    if (idle) retire();
    else idle = { thread, timer: setTimeout(retire, wait) };
    // In Node the timer would keep a finished command alive.
    idle?.timer.unref?.();
  }

  return {
    find: (pattern, texts) => withThread((thread) => scan(thread, pattern, texts)),
    ranges: (pattern, within) => withThread((thread) => inTime(thread.ask({ pattern, within }))),
  };
}

async function scan(thread: Scanner, pattern: RegExp, texts: Iterable<TextBlock>): Promise<Int32Array> {
  const blocks: (TextBlock | undefined)[] = [];
  let [found, count, firstBlock, first, next]: [Int32Array, ...number[]] = [new Int32Array(0), 0, 0, 0, 0];
  const ask = async (): Promise<void> => {
    const request = { pattern, firstBlock, first, blocks: blocks.splice(0) };
    const part = await inTime(thread.ask<Int32Array>(request));
    found = withRoom(found, count + part.length);
    found.set(part, count);
    [count, firstBlock, first] = [count + part.length, firstBlock + request.blocks.length, next];
  };
  for (const block of texts) {
    const at = firstBlock + blocks.length;
    // A view would take its whole buffer along.
    blocks.push(thread.holds[at] === block ? undefined : { ...block, bytes: block.bytes.slice() });
    thread.holds[at] = block;
    next += block.ends.length;
    if (next - first >= STRETCH) await ask();
  }
  if (blocks.length > 0) await ask();
  return found.subarray(0, count);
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
