/** The browser's wiring. */
import { expose } from "comlink";
import { agentCalls } from "./api/agents.ts";
import { bind } from "./api/call.ts";
import { Core } from "./api/core.ts";
import { journalCalls } from "./api/journal.ts";
import { lifecycleOf } from "./api/lifecycle.ts";
import { meaningCalls } from "./api/meaning.ts";
import { noteCalls } from "./api/notes.ts";
import { projectCalls } from "./api/projects.ts";
import { syncCalls } from "./api/sync.ts";
import { browserPlatform } from "./platform/browser/platform.ts";

type Calls = Record<string, (...args: unknown[]) => unknown>;

// The page's bridge names the worker.
const core = new Core(browserPlatform(self.name === "sample"));
const lifecycle = lifecycleOf(core);

// What the first screen calls is here at once. The other calls are fetched with the first of them.
const first = {
  ...noteCalls,
  ...journalCalls,
  ...projectCalls,
  ...syncCalls,
  ...meaningCalls,
  ...agentCalls,
};
let others: Calls | undefined;
async function callOther(name: string, args: unknown[]): Promise<unknown> {
  others ??= (await import("./notebook.ts")).notebookOf(core) as unknown as Calls;
  return others[name](...args);
}
expose(
  new Proxy({ ...bind(core, first), ...lifecycle } as unknown as Calls, {
    get: (atHand, name: string) => atHand[name] ?? ((...args: unknown[]) => callOther(name, args)),
  }),
);
lifecycle.start();

// The page waits for this lock, which comes free only if the worker dies. Plain HTTP has no locks.
const lifeline = `carryover.worker.${crypto.getRandomValues(new Uint32Array(2)).join("-")}`;
navigator.locks?.request(lifeline, () => new Promise(() => postMessage({ lifeline }))).catch(() => {});
