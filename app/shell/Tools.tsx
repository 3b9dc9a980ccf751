import type { JSX } from "preact";
import { isSample } from "../notebook/bridge.ts";
import { install } from "../pwa/install.ts";
import { Button } from "../ui/Button.tsx";
import { lazy } from "../ui/lazy.tsx";
import { MODIFIER } from "./keys.ts";
import { openOverlay } from "./overlay.ts";

const SyncStatus = lazy(async () => (await import("../sync/SyncStatus.tsx")).SyncStatus);

/** The foot of the sidebar, and of the phone's More sheet. */
export function Tools(): JSX.Element {
  return (
    <div class="tools">
      {!isSample && <SyncStatus />}
      {install.value && (
        <Button icon="download" label="Install the app" class="place" onClick={install.value} />
      )}
      <Button icon="clock" label="Look back" class="place" onClick={() => openOverlay("asOf")} />
      <Button icon="keyboard" class="place" onClick={() => openOverlay("palette")}>
        Commands
        <span class="keys" aria-hidden="true">
          <kbd>{MODIFIER}</kbd>
          <kbd>K</kbd>
        </span>
      </Button>
    </div>
  );
}
