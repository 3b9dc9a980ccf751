/** Gives the notes their vectors, from the newest back, and then their near pairs. */
import { type Job, stopIfCancelled, UNWATCHED } from "../../jobs/slices.ts";
import type { Host } from "../host.ts";
import { pairSome } from "./pairing.ts";
import { type RunningModel, runningModel } from "./running-model.ts";
import { blend } from "./vectors.ts";

/** About two seconds of work, and one piece of the cache. */
const AT_ONCE = 150;

/** Gives the number of notes that still lack a vector. */
export async function embedSome(
  running: RunningModel,
  most: number,
  job: Job = UNWATCHED,
  vectors = running.vectors,
): Promise<number> {
  const lacking = await vectors.lacking();
  const total = vectors.state.entries.length;
  let left = lacking.length;
  try {
    for (const entry of lacking.slice(-most).reverse()) {
      stopIfCancelled(job);
      const { text, attributes } = entry;
      const wordings = vectors.seat(entry) ? [] : attributes.when ? [text, attributes.when] : [text];
      const parts = await Promise.all(wordings.map((words) => running.embed(words)));
      if (parts.length > 0 && entry.attributes.when === attributes.when) vectors.add(entry, blend(parts));
      job.progress("Reading your notes", total - --left, total);
    }
  } finally {
    await vectors.cache.save();
  }
  return running.vectorsOf(vectors.state) === vectors ? left : total;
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
