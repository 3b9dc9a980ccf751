/** All that the calls do with the model, apart from searching. */
import type { Job } from "../../jobs/slices.ts";
import { isListed } from "../../log/state/entry.ts";
import type { ModelFiles } from "../../platform/ports.ts";
import { invalid } from "../../refusal.ts";
import type { Host } from "../host.ts";
import { chosenModel } from "./chosen-model.ts";
import { DEFAULT_MODEL } from "./default-model.ts";
import { downloadModel } from "./download.ts";
import { embedSome, fillStep } from "./filling.ts";
import { checkRoomForModel, installModel, modelAmong, removeModel } from "./install.ts";
import { pairSome } from "./pairing.ts";
import { runningModel } from "./running-model.ts";
import { FEW } from "./sense.ts";

export { fillStep, runningModel };

export interface ModelStatus {
  name: string;
  bytes: number;
  isDefault: boolean;
  notes: number;
  /** How many of the notes have their vector. */
  indexed: number;
  /** Why search goes by words alone, with the next step. */
  failure?: string;
}

export async function statusOf(host: Host, check = false): Promise<ModelStatus | null> {
  const running = await runningModel(host);
  if (!running) return null;
  if (check) await running.embed("").catch(() => {});
  const { vectors, model, failure } = running;
  const { length: lacking } = await vectors.lacking();
  const notes = [...vectors.state.entries].filter(isListed).length;
  const { name, bytes } = model;
  const isDefault = model.hashes.weights === DEFAULT_MODEL.files.weights.sha256;
  return { name, bytes, isDefault, notes, indexed: notes - lacking, failure: failure?.message };
}

/** From a hub's address, from a folder's files, or as another device has it. */
export async function takeModel(
  host: Host,
  from: string | File[] | { files: ModelFiles; name: string },
  job: Job,
): Promise<void> {
  const { platform } = host;
  const given = Array.isArray(from) ? await modelAmong(from) : from;
  await checkRoomForModel(platform);
  if (typeof given !== "string") await installModel(platform, given.files, given.name, job);
  else await installModel(platform, await downloadModel(platform, given, job), DEFAULT_MODEL.name, job);
  await changed(host);
}

/** For another process, which may just have changed or mended the model. */
export async function embedFor(host: Host, model: string, text: string): Promise<number[]> {
  await chosenModel(host.platform, { afresh: true });
  const running = await runningModel(host);
  if (running?.model.id !== model) throw invalid("The model has just been changed. Try again.");
  running.failure = undefined;
  return [...(await running.embedHere(text))];
}

export async function dropModel(host: Host): Promise<void> {
  await removeModel(host.platform);
  await changed(host);
}

export async function fillFew(host: Host): Promise<void> {
  const running = await runningModel(host);
  // A note is paired once, so only when all older ones can be compared.
  if (running && (await embedSome(running, FEW)) === 0) await pairSome(running.vectors, FEW);
}

async function changed(host: Host): Promise<void> {
  const running = await runningModel(host);
  if (running) running.failure = undefined;
  host.emit({ type: "status", of: "model" });
}
