/** The one module that talks to the worker. It starts another when the worker dies. */
import { signal } from "@preact/signals";
import { proxy, type Remote, wrap } from "comlink";
import type { NotebookEvent } from "../../worker/api/core.ts";
import type { Notebook } from "../../worker/notebook.ts";
import { invalid, refusal } from "../../worker/refusal.ts";

/** A worker that dies this often within the span is not started again until something calls it. */
const [CRASH_LIMIT, CRASH_SPAN] = [3, 30_000];

/** The sample notebook lives in its worker's memory alone, so it cannot mix with real notes. */
export const isSample = new URLSearchParams(location.search).has("sample");

/** Goes up whenever the log changes, in this tab or another. */
export const logVersion = signal(0);

interface Connection {
  remote: Remote<Notebook>;
  pending: Set<(error: Error) => void>;
}

const listeners = new Set<(event: NotebookEvent) => void>();
const crashListeners = new Set<(restarted: boolean) => void>();
let crashes: number[] = [];
let connection: Connection | undefined = connect();

export function onNotebookEvent(listener: (event: NotebookEvent) => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

export function onWorkerCrash(listener: (restarted: boolean) => void): void {
  crashListeners.add(listener);
}

function connect(): Connection {
  const worker = isSample
    ? new Worker(new URL("../../worker/main.ts", import.meta.url), { type: "module", name: "sample" })
    : new Worker(new URL("../../worker/main.ts", import.meta.url), { type: "module", name: "notebook" });
  const made: Connection = { remote: wrap(worker), pending: new Set() };
  const died = (): void => {
    worker.terminate();
    if (connection === made) recover(made);
  };
  worker.addEventListener("error", died);
  // No event tells of a worker that was killed, but the lock that it held comes free.
  worker.addEventListener("message", ({ data }) => {
    if (data?.lifeline) navigator.locks.request(data.lifeline, died).catch(() => {});
  });
  made.remote.subscribe(
    proxy((event: NotebookEvent) => {
      if (event.type === "changed") logVersion.value++;
      for (const listener of listeners) listener(event);
    }),
  );
  return made;
}

function recover({ pending }: Connection): void {
  crashes = [...crashes.filter((time) => Date.now() - time < CRASH_SPAN), Date.now()];
  const restarted = crashes.length < CRASH_LIMIT;
  connection = restarted ? connect() : undefined;
  const message =
    "The notebook stopped before it answered. Check whether your last change is there, and try again.";
  for (const reject of pending) reject(refusal("StorageUnavailable", message));
  for (const listener of crashListeners) listener(restarted);
  if (restarted) logVersion.value++;
}

function call(name: keyof Notebook, args: unknown[]): Promise<unknown> {
  connection ??= connect();
  const { remote, pending } = connection;
  return new Promise((resolve, reject) => {
    pending.add(reject);
    (remote[name] as (...args: unknown[]) => Promise<unknown>)(...args)
      .then(resolve, (error: Error) => reject(error?.name === "DataCloneError" ? notPlainData() : error))
      .finally(() => pending.delete(reject));
  });
}

function notPlainData(): Error {
  return invalid("An argument holds a function or a page element. Pass plain data.");
}

export const notebook = new Proxy({} as Notebook, {
  get:
    (_, name: keyof Notebook) =>
    (...args: unknown[]) =>
      call(name, args),
});
