import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import type { SyncStatus } from "../../worker/api/sync.ts";
import { dayAt, systemZone } from "../../worker/language/day.ts";
import { offerFiles } from "../files/offer.ts";
import { route, setParams } from "../shell/router.ts";
import { Button } from "../ui/Button.tsx";
import { formatDay } from "../ui/format.ts";
import { BackupDialog } from "./BackupDialog.tsx";
import { DatedBackups } from "./DatedBackups.tsx";
import { ago } from "./headline.ts";

export function BackupSection({ status }: { status: SyncStatus }): JSX.Element {
  const { backedUpAt, unsavedSince, remind, backupFolder } = status;
  const [isBackingUp, setBackingUp] = useState(route.peek().params.has("backup"));
  const picker = useRef<HTMLInputElement>(null);
  const close = (): void => {
    setBackingUp(false);
    setParams({ backup: null });
  };
  return (
    <section class="card stack" aria-labelledby="backups-title">
      <h2 id="backups-title">Backups</h2>
      <dl class="sync-facts">
        <dt>Last backup</dt>
        <dd>{backedUpAt ? ago(backedUpAt) : "Never"}</dd>
        <dt>Not copied anywhere</dt>
        <dd>
          {unsavedSince ? `What you changed since ${formatDay(dayAt(unsavedSince, systemZone))}` : "Nothing"}
        </dd>
      </dl>
      {remind && (
        <p class="notice warning">Some of your work has had no copy for days. Back up now, or sync.</p>
      )}
      <div class="row">
        <Button icon="download" label="Back up now…" onClick={() => setBackingUp(true)} />
        <Button icon="upload" label="Restore a backup…" onClick={() => picker.current?.click()} />
        <input
          ref={picker}
          type="file"
          multiple
          hidden
          onChange={({ currentTarget }) => offerFiles([...(currentTarget.files ?? [])])}
        />
      </div>
      <p class="muted small">
        Restoring adds to what is here, after a preview. It removes no newer note, and brings back nothing
        that you erased.
      </p>
      <hr />
      <DatedBackups folder={backupFolder} />
      {isBackingUp && <BackupDialog onClose={close} />}
    </section>
  );
}
