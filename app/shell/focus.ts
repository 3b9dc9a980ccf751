/** A control that its own action removes would drop the focus to the top of the page. The screen takes it instead. */
export function catchFallingFocus(): void {
  let focused: Element | null = null;
  addEventListener("focusin", () => {
    focused = document.activeElement;
  });
  new MutationObserver(() => {
    if (focused?.isConnected === false && document.activeElement === document.body)
      document.querySelector("main")?.focus({ preventScroll: true });
  }).observe(document.body, { childList: true, subtree: true });
}
