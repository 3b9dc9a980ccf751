import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Button } from "../ui/Button.tsx";
import { syncStatus } from "./state.ts";

/** It stands with the toasts, which are in sight at any width and above any dialog. Each new one brings it back. */
export function Unfinished({ lastToast }: { lastToast?: number }): JSX.Element | null {
  const [isDismissed, setDismissed] = useState(false);
  const home = syncStatus.value?.home;
  useEffect(() => {
    if (lastToast || !home?.unfinished) setDismissed(false);
  }, [lastToast, home?.unfinished]);
  if (!home?.unfinished || isDismissed) return null;
  return (
    <div class="toast row failed" role="status">
      <p class="grow">
        <strong>Unfinished:</strong> your agents still get what you corrected, hid, retracted or erased.{" "}
        <a href="#/sync">{home.isPaired ? "It finishes once they are reached" : "Pair again to finish"}</a>.
      </p>
      <Button icon="close" aria-label="Hide" onClick={() => setDismissed(true)} />
    </div>
  );
}
