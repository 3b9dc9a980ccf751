/** Getting a model goes on while the person looks at other screens, so its state lives outside any. */
import { signal } from "@preact/signals";
import { isRefusal } from "../../worker/refusal.ts";
import { DEFAULT_MODEL } from "../../worker/search/meaning/default-model.ts";
import { notebook, onNotebookEvent } from "../notebook/bridge.ts";
import type { WatchedJob } from "../notebook/useJob.ts";
import { browserStorage } from "../ui/storage.ts";
import { toast } from "../ui/toast.ts";

const JOB = "model";
const REMOVED = "model-removed";
export const IS_ON = "Search by meaning is on.";

let taking: Promise<unknown> | undefined;

export const modelChange = signal<Pick<WatchedJob, "busy" | "progress" | "error">>({ busy: false });

/** `work` passes the job's name on to the worker's call. */
export async function changeModel(work: (job: string) => Promise<void>, done: string): Promise<void> {
  if (modelChange.peek().busy) return;
  modelChange.value = { busy: true };
  const stop = onNotebookEvent((event) => {
    if (event.type === "progress" && event.job === JOB) modelChange.value = { busy: true, progress: event };
  });
  const error = await work(JOB).catch((failure: Error) => failure);
  stop();
  const isCancelled = isRefusal(error, "Cancelled");
  modelChange.value = { busy: false, error: (!isCancelled && error) || undefined };
  if (!error || isCancelled) toast(error?.message ?? done);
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
  if (browserStorage.get(REMOVED) || modelChange.peek().busy) return;
  taking ??= notebook
    .takeHomesModel()
    .catch(() => false)
    .finally(() => (taking = undefined));
}

export function cancelModelChange(): void {
  notebook.cancel(JOB).catch(() => {});
}
