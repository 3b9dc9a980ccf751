import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { isRefusal } from "../../worker/refusal.ts";
import { ROUND } from "../../worker/sync/schedule.ts";
import { type RemoteSettings, warningFor } from "../../worker/sync/settings.ts";
import type { RemoteStatus } from "../../worker/sync/syncer.ts";
import { notebook, onNotebookEvent } from "../notebook/bridge.ts";
import { useAction } from "../notebook/useAction.ts";
import type { JobProgress } from "../notebook/useJob.ts";
import { Button } from "../ui/Button.tsx";
import { plural } from "../ui/format.ts";
import { Progress } from "../ui/Progress.tsx";
import { toast, toastUndo } from "../ui/toast.ts";
import { allowFolder } from "./folders.ts";
import { ago, headlineOf, KINDS } from "./headline.ts";
import { PairDialog } from "./PairDialog.tsx";
import { UnreadableFiles } from "./UnreadableFiles.tsx";

/** A quick round shows no bar, so that the card does not jump once a minute. */
const SLOW = 1000;
const ENTERED: unknown[] = ["password", "passphrase", "region"];

interface Props {
  remote: RemoteStatus;
  /** Absent for a remote that only a script named. */
  settings?: RemoteSettings;
  onEdit: () => void;
}

export function RemoteCard({ remote, settings, onEdit }: Props): JSX.Element {
  const { failure, syncedAt, waiting, activity } = remote;
  const { text, tone } = headlineOf({ remote, remind: false });
  const [isPairing, setPairing] = useState(false);
  const round = useSlowRound(activity !== undefined);
  const ask = useAction(async () => {
    const error = await syncNow();
    toast(!error ? "Synced." : isRefusal(error, "Cancelled") ? error.message : "Sync failed.");
  });
  const disconnect = async (before: RemoteSettings): Promise<void> => {
    await notebook.disconnectRemote();
    toastUndo("Disconnected. Your notes stay on both sides.", () => notebook.connectRemote(before));
  };
  return (
    <div class="stack">
      <p class="sync-headline row" data-tone={tone}>
        {text}
      </p>
      {failure && (
        <div class={failure.cause === "offline" ? "notice warning row" : "notice danger row"} role="alert">
          <p class="remedy">{failure.message}</p>
          {settings?.type === "folder" && failure.cause === "permission" && (
            <Button label="Allow the folder" run={() => allowFolder(settings.handle).then(syncNow)} />
          )}
          {settings && ENTERED.includes(failure.cause) && (
            <Button onClick={onEdit}>Enter the {failure.cause}</Button>
          )}
        </div>
      )}
      {warningFor(remote.place) && <p class="notice warning">{warningFor(remote.place)}</p>}
      <dl class="sync-facts">
        <dt>{KINDS[remote.type]}</dt>
        <dd dir="auto">{remote.place}</dd>
        <dt>Last synced</dt>
        <dd>{syncedAt ? ago(syncedAt) : "Never"}</dd>
        <dt>Waiting</dt>
        <dd>{waiting > 0 ? `${plural(waiting, "change")} to send` : "Nothing"}</dd>
        <dt>Encryption</dt>
        <dd>{remote.encrypted ? "On, with your passphrase" : "Off: no passphrase on this device"}</dd>
      </dl>
      <Progress job={round} label="Syncing" />
      <UnreadableFiles remote={remote} />
      {settings ? (
        <div class="row">
          <Button
            icon="sync"
            label="Sync now"
            class="primary"
            aria-busy={ask.busy}
            onClick={() => ask.run()}
          />
          {settings.type !== "folder" && (
            <Button label="Pair another device" onClick={() => setPairing(true)} />
          )}
          <Button label="Settings" onClick={onEdit} />
          <Button label="Disconnect" class="quiet" run={() => disconnect(settings)} />
        </div>
      ) : (
        <div class="row">
          <p class="muted small remedy">A script synced with this place. It does not sync by itself.</p>
          <Button label="Set up sync" onClick={onEdit} />
        </div>
      )}
      {isPairing && settings && settings.type !== "folder" && (
        <PairDialog settings={settings} onClose={() => setPairing(false)} />
      )}
    </div>
  );
}

/** Gives its error, which the status shows too. */
function syncNow(): Promise<Error | undefined> {
  return notebook.syncNow().then(
    () => undefined,
    (error: Error) => error,
  );
}

function useSlowRound(running: boolean): { busy: boolean; progress?: JobProgress; cancel: () => void } {
  const [busy, setBusy] = useState(false);
  const [progress, setProgress] = useState<JobProgress>();
  useEffect(() => {
    setBusy(false);
    setProgress(undefined);
    if (!running) return;
    const timer = setTimeout(() => setBusy(true), SLOW);
    const stop = onNotebookEvent(
      (event) => event.type === "progress" && event.job === ROUND && setProgress(event),
    );
    return () => {
      clearTimeout(timer);
      stop();
    };
  }, [running]);
  return { busy, progress, cancel: () => void notebook.cancel(ROUND).catch(() => {}) };
}
