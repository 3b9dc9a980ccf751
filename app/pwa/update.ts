/** A new release waits until the person takes it, and only the tab in which they do is reloaded. */
import { signal } from "@preact/signals";
import { toast } from "../ui/toast.ts";

const CHECK_EVERY = 3_600_000;

export const updateIsReady = signal(false);

let skipWaiting: (() => boolean) | undefined;

export async function installOffline(): Promise<void> {
  // Missing on plain HTTP other than loopback.
  if (!navigator.serviceWorker || import.meta.env.DEV) return;
  const { Workbox } = await import("workbox-window");
  const workbox = new Workbox("./sw.js");
  const offer = (): void => {
    updateIsReady.value = true;
  };
  // Workbox's own `isUpdate` stays false for good in the tab of the first visit.
  let wasControlled = navigator.serviceWorker.controller !== null;
  workbox.addEventListener("waiting", offer);
  workbox.addEventListener("controlling", () => {
    if (wasControlled) offer();
    else toast("Carryover is ready to work offline.");
    wasControlled = true;
  });
  const registration = await workbox.register();
  skipWaiting = () => {
    workbox.messageSkipWaiting();
    return Boolean(registration?.waiting);
  };

  let checked = Date.now();
  const check = (): void => {
    if (document.hidden || Date.now() - checked < CHECK_EVERY) return;
    checked = Date.now();
    workbox.update().catch(() => {});
  };
  document.addEventListener("visibilitychange", check);
  setInterval(check, CHECK_EVERY);
}

export function reloadIntoLatest(): void {
  const reload = (): void => location.reload();
  if (skipWaiting?.()) navigator.serviceWorker.addEventListener("controllerchange", reload, { once: true });
  else reload();
}
