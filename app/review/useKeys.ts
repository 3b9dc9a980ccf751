/** Review is a column of items: the question, then the chats. Keys act on the one that has the focus, or else the first. */
import type { RefObject } from "preact";
import { useEffect } from "preact/hooks";
import { singleKeys } from "../shell/keys.ts";
import { undoLast } from "../ui/toast.ts";

const ITEM = ".review-item";

export function useKeys(screen: RefObject<HTMLElement | null>): void {
  useEffect(() => {
    const root = screen.current as HTMLElement;
    const items = (): HTMLElement[] => [...root.querySelectorAll<HTMLElement>(ITEM)];
    let [previous, place, active] = ["", 0, null as HTMLElement | null];

    const act = (key: string): unknown => {
      const here = document.activeElement?.closest<HTMLElement>(ITEM);
      if (key === "U") return undoLast("/review");
      if (key === "J") return visit(items()[(items().indexOf(here as HTMLElement) + 1) % items().length]);
      const selector = `[aria-keyshortcuts="${key}"]`;
      const button =
        (here ?? items()[0])?.querySelector<HTMLElement>(selector) ?? root.querySelector(selector);
      const item = button?.closest<HTMLElement>(ITEM);
      // What may be out of sight is shown first, and answered by the next press.
      const isAtHand = !item || item === (here ?? items()[0]);
      if (item) visit(item);
      if (isAtHand) button?.click();
    };
    const onKey = (event: KeyboardEvent): void => {
      // By place too: on a French keyboard the digits need Shift, and on a Russian one there is no L.
      const isPlain = /^[a-z0-9]$/i.test(event.key) || (event.shiftKey && event.key.length === 1);
      const key = (isPlain ? event.key : event.code.replace(/^Key|^Digit/, "")).toUpperCase();
      // After G, a letter names a screen.
      const isChord = previous === "G" && /^[A-Z]$/.test(key);
      previous = key;
      const isTyping = (event.target as Element).matches("input, select, textarea, dialog, dialog *");
      if (!singleKeys.value || isChord || isTyping || event.ctrlKey || event.metaKey || event.altKey) return;
      // A key that is held down must not answer what nobody has read.
      if (event.repeat || !/^[1-9AJKLUX]$/.test(key)) return;
      event.preventDefault();
      act(key);
    };
    const onFocus = ({ target }: Event): void => {
      // The shell catches a falling focus there.
      if ((target as Element).matches("main")) return;
      active = (target as Element).closest(ITEM);
      place = items().indexOf(active as HTMLElement);
    };
    // When what had the focus goes, the item in its place gets it.
    const observer = new MutationObserver(() => {
      if (active?.isConnected) place = items().indexOf(active);
      if (!active || !document.activeElement?.matches("body, main")) return;
      if (active.isConnected) active.focus({ preventScroll: true });
      else visit(items()[place] ?? items().at(-1) ?? root.querySelector("h2[tabindex]"));
    });
    observer.observe(root, { childList: true, subtree: true });
    document.addEventListener("keydown", onKey, true);
    document.addEventListener("focusin", onFocus);
    return () => {
      observer.disconnect();
      document.removeEventListener("keydown", onKey, true);
      document.removeEventListener("focusin", onFocus);
    };
  }, []);
}

function visit(item: HTMLElement | undefined): void {
  item?.focus({ preventScroll: true });
  const { top = 0, bottom = 0 } = item?.getBoundingClientRect() ?? {};
  if (top < 0 || (bottom > 0.9 * innerHeight && top > innerHeight / 3)) item?.scrollIntoView();
}
