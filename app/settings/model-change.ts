/** Getting a model goes on while the person looks at other screens, so its state lives outside any. */
import { signal } from "@preact/signals";
import { isRefusal } from "../../worker/refusal.ts";
import { notebook, onNotebookEvent } from "../notebook/bridge.ts";
import type { WatchedJob } from "../notebook/useJob.ts";
import { toast } from "../ui/toast.ts";

const JOB = "model";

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

export function cancelModelChange(): void {
  notebook.cancel(JOB).catch(() => {});
}
