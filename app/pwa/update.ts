/** A new release waits until the person takes it, and only the tab in which they do is reloaded. */
import { signal } from "@preact/signals";
import { pasted } from "../reply/paste.ts";
import { tabStorage } from "../ui/storage.ts";
import { toast } from "../ui/toast.ts";

const CHECK_EVERY = 3_600_000;
const REPLY = "reply-under-review";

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

/** Drafts are stored at every key. A pasted reply lives in memory alone, so it is stored for just this reload. */
export function reloadIntoLatest(): void {
  const reload = (): void => {
    tabStorage.set(REPLY, pasted.peek().text || null);
    location.reload();
  };
  if (skipWaiting?.()) navigator.serviceWorker.addEventListener("controllerchange", reload, { once: true });
  else reload();
}

export function resumeAfterUpdate(): void {
  const text = tabStorage.get(REPLY);
  tabStorage.set(REPLY, null);
  if (text) pasted.value = { text };
}
