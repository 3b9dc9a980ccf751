import { refusal } from "../refusal.ts";

/** What long work is handed, to show how far it is and to learn that it should stop. */
export interface Job {
  signal: AbortSignal;
  progress(step: string, done: number, total: number): void;
}

export const UNWATCHED: Job = { signal: new AbortController().signal, progress: () => {} };

export function stopIfCancelled(job: Job): void {
  if (job.signal.aborted) throw refusal("Cancelled", "Cancelled. Nothing was changed.");
}

/** Lets waiting calls run. A message, because nested timers are clamped to 4 ms. */
export function breathe(): Promise<void> {
  return new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => {
      port1.close();
      resolve();
    };
    port2.postMessage(null);
  });
}

/** Runs `work` over [0, total) a slice at a time, so that searches and saves get their turn. */
export async function inSlices(
  total: number,
  work: (from: number, to: number) => void,
  { job = UNWATCHED, step = "Working", size = 4000 }: { job?: Job; step?: string; size?: number } = {},
): Promise<void> {
  for (let from = 0; from < total; from += size) {
    if (from > 0) {
      job.progress(step, from, total);
      await breathe();
    }
    stopIfCancelled(job);
    work(from, Math.min(total, from + size));
  }
}
