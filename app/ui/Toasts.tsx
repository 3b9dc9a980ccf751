import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { syncStatus } from "../sync/state.ts";
import { Unfinished } from "../sync/Unfinished.tsx";
import { Button } from "./Button.tsx";
import { announcement, dismiss, firstSentence, openDialogs, type Toast, toasts } from "./toast.ts";

const [BRIEFLY, LONG] = [5000, 15_000];

/** The live region stays in the page while empty: one that arrives with its text is not read out. */
export function Toasts({ inDialog }: { inDialog?: string }): JSX.Element | null {
  if (openDialogs.value.at(-1) !== inDialog) return null;
  const { id, message } = announcement.value;
  // Above a dialog there is room for one. The others wait.
  const shown = inDialog ? toasts.value.slice(-1) : toasts.value;
  return (
    <div class="toasts stack" aria-live="polite">
      <Unfinished lastToast={shown.at(-1)?.id} />
      {shown.map((toast) => (
        <ToastLine key={toast.id} toast={toast} />
      ))}
      <span key={id} class="visually-hidden">
        {message}
      </span>
    </div>
  );
}

function ToastLine({ toast: { id, message, failed, offer } }: { toast: Toast }): JSX.Element {
  const line = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const leave = (): void => {
      if (!line.current?.matches(":hover, :focus-within")) dismiss(id);
    };
    const timer = setInterval(leave, failed || offer ? LONG : BRIEFLY);
    return () => clearInterval(timer);
  }, [id, failed, offer]);
  const accept = (): void => {
    dismiss(id);
    offer?.run();
  };
  // The first sentence names the change. What follows says what agents get, which is not so yet.
  const isUnfinished = offer?.label === "Undo" && syncStatus.value?.home?.unfinished;
  return (
    <div ref={line} class={failed ? "toast row failed" : "toast row"} role={failed ? "alert" : "status"}>
      <p class="grow" dir="auto">
        {isUnfinished ? firstSentence(message) : message}
      </p>
      {offer && (
        <Button class="quiet offer" onClick={accept}>
          {offer.label}
        </Button>
      )}
      <Button icon="close" aria-label="Dismiss" onClick={() => dismiss(id)} />
    </div>
  );
}
