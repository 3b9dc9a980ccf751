/** What runs beside the screens. Whatever the first screen can do without is fetched after it. */
import { effect } from "@preact/signals";
import { isSample, onWorkerCrash } from "../notebook/bridge.ts";
import { health, openNotebook, report } from "../notebook/health.ts";
import { installOffline } from "../pwa/update.ts";
import { watchForReplies } from "../reply/paste.ts";
import { guardDoubleClicks } from "../ui/double-click.ts";
import { toastError } from "../ui/toast.ts";
import { watchDrops } from "./drop.ts";
import { catchFallingFocus } from "./focus.ts";
import { watchKeys } from "./keys.ts";
import { watchMidnight } from "./midnight.ts";
import { route } from "./router.ts";
import { watchVisits } from "./visits.ts";

/** Resolves when the first screen may show. */
export async function start(): Promise<void> {
  // No form is ever sent to an address: its `onSubmit` does the work.
  addEventListener("submit", (event) => event.preventDefault(), true);
  watchKeys();
  guardDoubleClicks();
  watchVisits();
  catchFallingFocus();
  watchMidnight();
  watchDrops();
  watchForReplies();
  onWorkerCrash(afterCrash);
  // The app works without it, though not offline.
  installOffline().catch(() => {});
  void openNotebook();
  if (isSample) return fillSample().catch(toastError);

  effect(() => {
    const shared = route.value.params.get("shared");
    if (shared) import("../pwa/share.ts").then(({ receiveShare }) => receiveShare(shared)).catch(toastError);
  });
  const stop = effect(() => {
    if (health.value.state !== "open") return;
    queueMicrotask(() => stop());
    import("../sync/startSync.ts").then(({ startSync }) => startSync()).catch(toastError);
    import("../note/edit-drafts.ts").then(({ watchEditDrafts }) => watchEditDrafts(), toastError);
  });
}

async function fillSample(): Promise<void> {
  await (await import("../journal/sample.ts")).fillSample();
}

function afterCrash(restarted: boolean): void {
  if (!restarted) {
    const message =
      "The notebook keeps stopping. Your saved notes and drafts are safe. Close other tabs to free memory, and try again.";
    // After the calls that the crash rejected have reported theirs.
    setTimeout(() => report({ state: "failed", message }));
    return;
  }
  toastError(
    "The notebook stopped unexpectedly and was started again. Your saved notes and drafts are safe.",
  );
  void openNotebook();
  if (isSample) fillSample().catch(toastError);
}
