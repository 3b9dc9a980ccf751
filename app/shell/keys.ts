import { signal } from "@preact/signals";
import { isComposing } from "../note/keys.ts";
import { browserStorage } from "../ui/storage.ts";
import { lastChangeTime, openDialogs, redoLast, undoLast } from "../ui/toast.ts";
import { openOverlay, overlay } from "./overlay.ts";
import { navigate } from "./router.ts";
import { DESTINATIONS } from "./routes.ts";

const SECOND_KEY_WITHIN = 1500;
const FIELD_WITHIN = 3000;
const FIELDS = "textarea, select, input:not([type=checkbox], [type=radio], [type=range], [type=file])";

export const MODIFIER = /Mac|iPhone|iPad/.test(navigator.platform) ? "⌘" : "Ctrl";

/** Speech input and a stray hand press single keys, so they can be turned off. */
export const singleKeys = signal(browserStorage.get("single-keys") !== "off");

export function setSingleKeys(areOn: boolean): void {
  singleKeys.value = areOn;
  browserStorage.set("single-keys", areOn ? null : "off");
}

let [typedAt, goPressedAt] = [-Infinity, -Infinity];

export function watchKeys(): void {
  addEventListener("input", () => {
    typedAt = performance.now();
  });
  addEventListener("keydown", (event) => {
    // Filling a form from the browser's memory sends a keydown without a key.
    if (event.defaultPrevented || isComposing(event) || !event.key) return;
    const action = actionFor(event);
    if (!action) return;
    event.preventDefault();
    if (!event.repeat) action();
  });
}

/** Goes to a screen and puts the caret in its main field, which may still be loading. */
export function goAndType(path: string): void {
  navigate(path);
  const deadline = performance.now() + FIELD_WITHIN;
  const focus = (): void => {
    const field = document.querySelector<HTMLElement>("main [data-main-field]");
    if (field) field.focus();
    else if (performance.now() < deadline) requestAnimationFrame(focus);
  };
  requestAnimationFrame(focus);
}

function actionFor(event: KeyboardEvent): (() => void) | undefined {
  const field = (event.target as Element).closest?.<HTMLInputElement>(FIELDS);
  // On a layout without Latin letters, the key's place says which letter is meant.
  const key = (event.key > "\u024f" ? event.code.replace(/^Key/, "") : event.key).toLowerCase();
  const inDialog = openDialogs.peek().length > 0;

  // Windows reports AltGr, which types "?" or "/" on some layouts, as Ctrl and Alt.
  if ((event.ctrlKey || event.metaKey || event.altKey) && !event.getModifierState("AltGraph")) {
    if (event.altKey) return undefined;
    if (event.shiftKey) return key === "z" && !inDialog && !hasOwnUndo(field) ? redoLast : undefined;
    if (key === "k" && (!inDialog || overlay.peek()))
      return () => openOverlay(overlay.peek() === "palette" ? undefined : "palette");
    return key === "z" && !inDialog && !hasOwnUndo(field) ? () => undoLast() : undefined;
  }
  if (inDialog) return undefined;
  if (field)
    return key === "escape" && !(field.type === "search" && field.value) ? () => field.blur() : undefined;
  return singleKeys.peek() ? singleKeyAction(key) : undefined;
}

/** A field that was emptied by saving has nothing to take back but the save. */
function hasOwnUndo(field: HTMLInputElement | null): boolean {
  return Boolean(field && field.tagName !== "SELECT" && (field.value !== "" || typedAt > lastChangeTime()));
}

function singleKeyAction(key: string): (() => void) | undefined {
  const followsGo = performance.now() - goPressedAt < SECOND_KEY_WITHIN;
  goPressedAt = key === "g" ? performance.now() : -Infinity;
  const place = followsGo && DESTINATIONS.find((candidate) => candidate.key === key);
  if (place) return () => navigate(place.path);
  if (key === "n") return () => goAndType("/");
  if (key === "/") return () => goAndType("/search");
  if (key === "?") return () => openOverlay("shortcuts");
  return undefined;
}
