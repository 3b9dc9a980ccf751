import { Worker } from "node:worker_threads";
import { patternsIn } from "../patterns/pool.ts";
import { scanner } from "../patterns/scanner.ts";
import type { Patterns } from "../ports.ts";
import { answering, threadOf } from "../thread.ts";

/**
 * A thread that starts from text needs no bundle of its own, and runs the same from the sources as from the package.
 * Its output must not reach stdout, which may carry MCP.
 */
const SOURCE = `
  console.log = console.info = console.error;
  const { parentPort } = require("node:worker_threads");
  parentPort.on("message", (${answering})((${scanner})(), (outcome) => parentPort.postMessage(outcome)));`;

export const nodePatterns: Patterns = patternsIn(() =>
  threadOf((hear, fail) => {
    const worker = new Worker(SOURCE, { eval: true, execArgv: [] });
    worker.on("message", hear).on("error", fail);
    worker.on("exit", () => fail(new Error("its thread ended")));
    return {
      send: (request) => worker.postMessage(request),
      end: () => void worker.terminate(),
      setBusy: (isBusy) => (isBusy ? worker.ref() : worker.unref()),
    };
  }),
);
