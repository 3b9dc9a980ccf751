import { Worker } from "node:worker_threads";
import { answering, type Thread, threadOf } from "../thread.ts";

/**
 * `answer` is the source text of the function that answers each request. A thread that starts from text needs no
 * bundle of its own, and runs the same from the sources as from the package.
 */
export function nodeThread<Request>(answer: string): Thread<Request> {
  const source = `
    const { parentPort } = require("node:worker_threads");
    parentPort.on("message", (${answering})(${answer}, (outcome) => parentPort.postMessage(outcome)));`;
  return threadOf((hear, fail) => {
    // Its output must not reach stdout, which may carry MCP.
    const worker = new Worker(`console.log = console.info = console.error; ${source}`, {
      eval: true,
      execArgv: [],
    });
    worker.on("message", hear).on("error", fail);
    worker.on("exit", () => fail(new Error("its thread ended")));
    return {
      send: (request) => worker.postMessage(request),
      end: () => void worker.terminate(),
      setBusy: (isBusy) => (isBusy ? worker.ref() : worker.unref()),
    };
  });
}
