/** Gives the notes their vectors, from the newest back, and then their near pairs. */
import { type Job, stopIfCancelled, UNWATCHED } from "../../jobs/slices.ts";
import type { Host } from "../host.ts";
import { pairSome } from "./pairing.ts";
import { type RunningModel, runningModel } from "./running-model.ts";

/** About two seconds of work, and one piece of the cache. */
const AT_ONCE = 150;

/** Gives the number of notes that still lack a vector. */
export async function embedSome(running: RunningModel, most: number, job: Job = UNWATCHED): Promise<number> {
  const { vectors } = running;
  const lacking = await vectors.lacking();
  const total = vectors.state.entries.length;
  let left = lacking.length;
  try {
    for (const entry of lacking.slice(-most).reverse()) {
      stopIfCancelled(job);
      if (!vectors.seat(entry)) vectors.add(entry, await running.embed(entry.text));
      job.progress("Reading your notes", total - --left, total);
    }
  } finally {
    await vectors.save();
  }
  return running.vectors === vectors ? left : total;
}

/** One step of the work, and whether more is left. Instances take turns, so that none repeats another's. */
export async function fillStep(host: Host, job: Job = UNWATCHED): Promise<boolean> {
  const running = await runningModel(host);
  if (!running) return false;
  const isBehind = (await running.vectors.lacking()).length > 0;
  const embed = (): Promise<number> => embedSome(running, AT_ONCE, job);
  const left = await (isBehind ? host.platform.lock("vectors", embed) : embed());
  if (isBehind) running.announce();
  stopIfCancelled(job);
  return left > 0 || (await pairSome(running.vectors, AT_ONCE, job)) > 0;
}
