/** How sync and backups stand, on every screen. */
import "./status.css";
import type { JSX } from "preact";
import { notebook } from "../notebook/bridge.ts";
import { route } from "../shell/router.ts";
import { Button } from "../ui/Button.tsx";
import { isEvictedWhenIdle } from "./browser.ts";
import { ago, headlineOf } from "./headline.ts";
import { syncStatus } from "./state.ts";

/** These pass by themselves. If they last, the reminder comes. */
const PASSING = ["offline", "unreachable", "server"];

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

/** A banner for what the person must act on: work that has long had no copy, or sync that has stopped. */
export function SyncNotice(): JSX.Element | null {
  const status = syncStatus.value;
  if (!status || route.value.path === "/sync") return null;
  const { remote, backupFolder, remind, unsavedSince } = status;
  if (remind && unsavedSince) {
    return (
      <div class="notice warning row">
        <p>
          Changes from {ago(unsavedSince)} onwards are in this browser only.
          {isEvictedWhenIdle() && " Safari may delete them after seven days without a visit."}
        </p>
        <a class="button" href="#/sync?backup">
          Back up
        </a>
        <Button label="Later" run={() => notebook.remindLater()} />
      </div>
    );
  }
  const hasStopped = remote?.automatic && remote.failure && !PASSING.includes(remote.failure.cause ?? "");
  if (!hasStopped && !remote?.erasureIncomplete && !backupFolder?.failure) return null;
  return (
    <div class="notice warning row">
      <p>Sync and backups need you: {headlineOf(status).text}.</p>
      <a class="button" href="#/sync">
        See why
      </a>
    </div>
  );
}
