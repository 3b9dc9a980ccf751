/** Whether the notebook can be used at all, for the banner over every screen. */
import { signal } from "@preact/signals";
import { messageOf } from "../ui/format.ts";
import { logVersion, notebook, onNotebookEvent } from "./bridge.ts";
import type { JobProgress } from "./useJob.ts";

type Health =
  | { state: "opening"; progress?: JobProgress }
  | { state: "open" }
  | { state: "failed"; message: string }
  | { state: "outdated" };

export const health = signal<Health>({ state: "opening" });

export function report(next: Health): void {
  // Only a reload ends that.
  if (health.peek().state !== "outdated") health.value = next;
}

onNotebookEvent((event) => {
  if (event.type === "outdated") report({ state: "outdated" });
  // Some call got through, so whatever failed has passed.
  if (event.type === "changed" && health.peek().state === "failed") void openNotebook();
  if (event.type === "progress" && event.job === "opening") report({ state: "opening", progress: event });
});

export async function openNotebook(): Promise<void> {
  const hadFailed = health.peek().state === "failed";
  report({ state: "opening" });
  try {
    await notebook.opened();
    report({ state: "open" });
    // Screens that show the failure ask again.
    if (hadFailed) logVersion.value++;
  } catch (error) {
    const isOutdated = (error as Error).name === "ReloadNeeded";
    report(isOutdated ? { state: "outdated" } : { state: "failed", message: messageOf(error) });
  }
}
