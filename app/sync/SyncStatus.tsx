import "./status.css";
import type { JSX } from "preact";
import { headlineOf } from "./headline.ts";
import { syncStatus } from "./state.ts";

/** One line that leads to the Sync screen. */
export function SyncStatus(): JSX.Element | null {
  if (!syncStatus.value) return null;
  const { text, tone } = headlineOf(syncStatus.value);
  return (
    <a class="sync-status" data-tone={tone} href="#/sync" title="Sync and backup">
      {text}
    </a>
  );
}
