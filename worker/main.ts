import { expose } from "comlink";
import { Core } from "./api/core.ts";
import { keepSweeping } from "./api/decay.ts";
import { Ledger } from "./log/ledger.ts";
import { notebookOf } from "./notebook.ts";
import { DexieStore } from "./platform/browser/store.ts";
import { MemoryStore } from "./platform/memory/store.ts";

const DATABASE = "carryover";
const isSample = self.name === "sample";

const store = isSample ? new MemoryStore() : new DexieStore(DATABASE, () => core.emit({ type: "outdated" }));
const clock = {
  now: Date.now,
  offsetAt: (millis: number): number => -Math.round(new Date(millis).getTimezoneOffset()),
};
const ledger = new Ledger(store, clock, (length) => crypto.getRandomValues(new Uint8Array(length)));
const core: Core = new Core(ledger);

if (!isSample) {
  const tabs = new BroadcastChannel(DATABASE);
  ledger.onChange(({ own }) => own && tabs.postMessage("changed"));
  // A failure here shows again, with its message, on this tab's next write.
  tabs.onmessage = () => ledger.catchUp().catch(() => {});
}

expose(notebookOf(core));
keepSweeping(core);

// The page waits for this lock, which comes free only if the worker dies. Plain HTTP has no locks.
const lifeline = `carryover.worker.${crypto.getRandomValues(new Uint32Array(2)).join("-")}`;
navigator.locks?.request(lifeline, () => new Promise(() => postMessage({ lifeline }))).catch(() => {});
