import { computed } from "@preact/signals";
import { notebook, onNotebookEvent } from "../notebook/bridge.ts";
import { takeHomesModel } from "../settings/model-change.ts";
import { browserStorage } from "../ui/storage.ts";
import { checkPersistence, isPersistent, refreshStatus, syncStatus } from "./state.ts";

/** The status reads the store, so a run of saves shares one reading. */
const STATUS_DELAY = 200;
const ASKED = "asked-to-persist";

/** Keeps the status fresh, and tells the worker's schedule what only the page can know. */
export function startSync(): void {
  let isNoted = false;
  const afterChanges = (): void => {
    isNoted = false;
    refreshStatus();
  };
  onNotebookEvent((event) => {
    if (event.type === "status" && event.of === "sync") refreshStatus();
    if (event.type !== "changed") return;
    if (!isNoted) setTimeout(afterChanges, STATUS_DELAY);
    isNoted = true;
    if (event.own) askToPersistOnce();
  });
  const nudge = (cause: "online" | "focus"): void => void notebook.nudgeSync(cause).catch(() => {});
  addEventListener("online", () => nudge("online"));
  addEventListener("focus", () => nudge("focus"));
  // A phone may freeze the page soon after it is hidden, so what waits is sent at once.
  document.addEventListener("visibilitychange", () => {
    if (!document.hidden || syncStatus.peek()?.remote?.waiting) nudge("focus");
  });
  const isInTouch = computed(() => syncStatus.value?.home?.isPaired && !syncStatus.value.home.failure);
  const takeModel = (): void => void (isInTouch.peek() && takeHomesModel());
  isInTouch.subscribe(takeModel);
  addEventListener("focus", takeModel);
  checkPersistence("persisted");
  refreshStatus();
}

/** With the first note, when there is something to keep. */
function askToPersistOnce(): void {
  if (isPersistent.peek() || browserStorage.get(ASKED)) return;
  if (browserStorage.set(ASKED, "yes")) checkPersistence("persist");
}
