import { refusal } from "../../refusal.ts";
import { type Thread, threadOf } from "../thread.ts";

export function browserThread<Request>(worker: Worker): Thread<Request> {
  return threadOf((hear, fail) => {
    worker.onmessage = ({ data }) => hear(data);
    worker.onerror = (event) => {
      // Unhandled, it would reach the page as a crash of the notebook.
      event.preventDefault();
      const notLoaded = refusal("ReloadNeeded", "A part of the app did not load. Reload the page.");
      fail(event.message ? new Error(event.message) : notLoaded);
    };
    return { send: (request) => worker.postMessage(request), end: () => worker.terminate() };
  });
}
