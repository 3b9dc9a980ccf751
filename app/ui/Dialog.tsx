import type { ComponentChildren, JSX } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import { Button } from "./Button.tsx";
import { Toasts } from "./Toasts.tsx";
import { openDialogs } from "./toast.ts";

interface Props {
  title: string;
  /** Escape or the close button was pressed: stop rendering the dialog. */
  onClose: () => void;
  wide?: boolean;
  /** A click beside it closes it too. For dialogs in which nothing typed can be lost. */
  passing?: boolean;
  children: ComponentChildren;
}

/** Modal for as long as it is rendered. A child with `autofocus` takes the focus. */
export function Dialog({ title, onClose, wide, passing, children }: Props): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  const id = useId();
  useLayoutEffect(() => {
    const opener = document.activeElement as HTMLElement | null;
    const element = dialog.current;
    element?.showModal();
    openDialogs.value = [...openDialogs.peek(), id];
    return () => {
      openDialogs.value = openDialogs.peek().filter((open) => open !== id);
      element?.close();
      giveFocusBack(opener);
    };
  }, [id]);
  const cancel = (event: Event): void => {
    // A file picker that is dismissed sends a `cancel` too, and it bubbles.
    if (event.target !== dialog.current) return;
    event.preventDefault();
    onClose();
  };
  const click = ({ target, clientX: x, clientY: y }: MouseEvent): void => {
    if (!passing || target !== dialog.current) return;
    const { left, right, top, bottom } = (target as Element).getBoundingClientRect();
    if (x < left || x > right || y < top || y > bottom) onClose();
  };
  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents: Escape arrives as `cancel`
    <dialog
      onClick={click}
      ref={dialog}
      class={wide ? "wide" : undefined}
      aria-labelledby={id}
      onCancel={cancel}
    >
      <div class="stack">
        <div class="row">
          <h2 id={id} class="grow" dir="auto">
            {title}
          </h2>
          <Button icon="close" aria-label="Close" onClick={onClose} />
        </div>
        {children}
      </div>
      <Toasts inDialog={id} />
    </dialog>
  );
}

function giveFocusBack(opener: HTMLElement | null): void {
  // Closing has focused the opener already, but Chromium leaves the caret behind in the dialog.
  opener?.blur();
  opener?.focus({ preventScroll: true });
}
