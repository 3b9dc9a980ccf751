/** The browser's wiring. */
import { expose } from "comlink";
import { openNotebook } from "./notebook.ts";
import { browserPlatform } from "./platform/browser/platform.ts";

// The page's bridge names the worker.
const notebook = openNotebook(browserPlatform(self.name === "sample"));
expose(notebook);
notebook.start();

// The page waits for this lock, which comes free only if the worker dies. Plain HTTP has no locks.
const lifeline = `carryover.worker.${crypto.getRandomValues(new Uint32Array(2)).join("-")}`;
navigator.locks?.request(lifeline, () => new Promise(() => postMessage({ lifeline }))).catch(() => {});
