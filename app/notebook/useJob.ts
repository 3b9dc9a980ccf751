import { signal } from "@preact/signals";
import { useState } from "preact/hooks";
import { isRefusal } from "../../worker/refusal.ts";
import { toast } from "../ui/toast.ts";
import { notebook, onNotebookEvent } from "./bridge.ts";

export interface JobProgress {
  step: string;
  done: number;
  total: number;
}

export interface WatchedJob {
  /** `work` passes the name on to the worker's call. Gives undefined if it failed or was cancelled. */
  run<T>(work: (name: string) => Promise<T>): Promise<T | undefined>;
  cancel(): void;
  busy: boolean;
  progress?: JobProgress;
  error?: Error;
}

let count = 0;

/** Long work. Show it with `<Progress job={job} />` and `<Failure error={job.error} />`. */
export function useJob(): WatchedJob {
  return useState(lastingJob)[0]();
}

/** For work that goes on while the person looks at other screens. What it gives says how that stands now. */
export function lastingJob(): () => WatchedJob {
  const state = signal<Pick<WatchedJob, "busy" | "progress" | "error">>({ busy: false });
  let latest = "";

  async function run<T>(work: (name: string) => Promise<T>): Promise<T | undefined> {
    const name = `job-${++count}`;
    latest = name;
    const show = (next: typeof state.value): void => {
      if (latest === name) state.value = next;
    };
    const stop = onNotebookEvent((event) => {
      if (event.type === "progress" && event.job === name) show({ busy: true, progress: event });
    });
    show({ busy: true });
    try {
      const result = await work(name);
      show({ busy: false });
      return result;
    } catch (error) {
      const cancelled = isRefusal(error, "Cancelled");
      if (cancelled) toast(error.message);
      show({ busy: false, error: cancelled ? undefined : (error as Error) });
      return undefined;
    } finally {
      stop();
    }
  }

  return () => ({ ...state.value, run, cancel: () => void notebook.cancel(latest).catch(() => {}) });
}
