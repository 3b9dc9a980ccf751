import type { JSX } from "preact";
import { isSample } from "../notebook/bridge.ts";
import { install } from "../pwa/install.ts";
import { Icon } from "../ui/Icon.tsx";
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
        <button type="button" class="place" onClick={install.value}>
          <Icon name="download" />
          Install the app
        </button>
      )}
      <button type="button" class="place" onClick={() => openOverlay("asOf")}>
        <Icon name="clock" />
        Look back
      </button>
      <button type="button" class="place" onClick={() => openOverlay("palette")}>
        <Icon name="keyboard" />
        Commands
        <span class="keys" aria-hidden="true">
          <kbd>{MODIFIER}</kbd>
          <kbd>K</kbd>
        </span>
      </button>
    </div>
  );
}
