/** What the page knows of sync and backups, for the shell's line and the screen alike. */
import { signal } from "@preact/signals";
import type { SyncStatus } from "../../worker/api/sync.ts";
import { notebook } from "../notebook/bridge.ts";

export const syncStatus = signal<SyncStatus | undefined>(undefined);
export const statusError = signal<unknown>(undefined);
/** Whether the browser promised to keep the storage; undefined until it has said. */
export const isPersistent = signal<boolean | undefined>(undefined);

let [isAsking, isDue] = [false, false];

/** Calls that come while an answer is on its way cost one more in all. */
export async function refreshStatus(): Promise<void> {
  isDue = true;
  if (isAsking) return;
  isAsking = true;
  while (isDue) {
    isDue = false;
    try {
      syncStatus.value = await notebook.syncStatus();
      statusError.value = undefined;
    } catch (error) {
      statusError.value = error;
    }
  }
  isAsking = false;
}

/** `persisted` only looks. `persist` asks, and Firefox then puts the question to the person. */
export async function checkPersistence(how: "persisted" | "persist"): Promise<boolean> {
  isPersistent.value = (await navigator.storage?.[how]?.().catch(() => false)) ?? false;
  return isPersistent.value;
}
