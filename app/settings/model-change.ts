import { DEFAULT_MODEL } from "../../worker/search/meaning/default-model.ts";
import { notebook } from "../notebook/bridge.ts";
import { lastingJob } from "../notebook/useJob.ts";
import { browserStorage } from "../ui/storage.ts";
import { toast } from "../ui/toast.ts";

const REMOVED = "model-removed";
export const IS_ON = "Search by meaning is on.";

let taking: Promise<unknown> | undefined;

export const modelChange = lastingJob();

/** `work` passes the job's name on to the worker's call. */
export async function changeModel(work: (job: string) => Promise<void>, done: string): Promise<void> {
  if (!modelChange().busy) await modelChange().run((job) => work(job).then(() => toast(done)));
}

/** A paired home folder that has a model spares the download. */
export function downloadModel(hub: string): Promise<void> {
  return changeModel(async (job) => {
    if (await taking) return;
    if (hub !== DEFAULT_MODEL.hub || !(await notebook.takeHomesModel({ job })))
      await notebook.getModel({ hub, job });
  }, IS_ON);
}

export function removeModel(): Promise<void> {
  browserStorage.set(REMOVED, "yes");
  return changeModel(notebook.removeModel, "Removed the model. Search goes by words.");
}

/** Unasked, since it is on this computer already, unless the person has removed a model here. */
export function takeHomesModel(): void {
  if (browserStorage.get(REMOVED) || modelChange().busy) return;
  taking ??= notebook
    .takeHomesModel()
    .catch(() => false)
    .finally(() => (taking = undefined));
}
