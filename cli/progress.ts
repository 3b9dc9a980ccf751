import type { Notebook } from "../worker/notebook.ts";
import { printable } from "./terminal.ts";

const CLEAR_LINE = "\r\x1b[K";

/** Shows a job's progress on a terminal's last line. Ctrl+C ends the process, which loses nothing that is saved. */
export async function showProgress<T>(notebook: Notebook, job: string, work: () => Promise<T>): Promise<T> {
  if (!process.stderr.isTTY) return work();
  await notebook.subscribe((event) => {
    if (event.type !== "progress" || event.job !== job) return;
    const share = event.total > 0 ? ` ${Math.floor((100 * event.done) / event.total)}%` : "";
    process.stderr.write(`${CLEAR_LINE}${printable(event.step)}${share}`);
  });
  return work().finally(() => process.stderr.write(CLEAR_LINE));
}
