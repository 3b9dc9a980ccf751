import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { BackupFolderStatus } from "../../worker/backup/dated-backups.ts";
import { notebook } from "../notebook/bridge.ts";
import { useAction } from "../notebook/useAction.ts";
import { Busy } from "../ui/Busy.tsx";
import { Dialog } from "../ui/Dialog.tsx";
import { Failure } from "../ui/Failure.tsx";
import { Icon } from "../ui/Icon.tsx";
import { toastUndo } from "../ui/toast.ts";
import { allowFolder, canPickFolders, nameOf, pickFolder } from "./folders.ts";
import { useNewPassphrase } from "./useNewPassphrase.tsx";

export function DatedBackups({ folder }: { folder?: BackupFolderStatus }): JSX.Element {
  const [isChoosing, setChoosing] = useState(false);
  const stop = useAction(async () => {
    const before = await notebook.chooseBackupFolder(null);
    toastUndo("Dated backups stopped. The files stay.", () => notebook.chooseBackupFolder(before));
  });
  const retry = useAction(async ({ handle, failure }: BackupFolderStatus) => {
    if (failure?.cause === "permission") await allowFolder(handle);
    await notebook.backUpIfDue();
  });
  return (
    <div class="stack tight">
      <h3>Dated backups</h3>
      {folder ? (
        <p class="small">
          {folder.encrypted ? "Encrypted" : "Plain text"}, to the folder{" "}
          <strong dir="auto">{nameOf(folder.handle)}</strong>.{" "}
          {folder.lastFile && (
            <>
              The latest is <code>{folder.lastFile}</code>.
            </>
          )}
        </p>
      ) : (
        <p class="muted small">
          {canPickFolders()
            ? "Carryover can write a backup to a folder on each day that something changes."
            : "This browser cannot write to a folder by itself; Chrome and Edge on a computer can. Here, set up sync or back up by hand."}
        </p>
      )}
      {folder?.failure && (
        <div class="notice danger row" role="alert">
          <p class="remedy">{folder.failure.message}</p>
          <button type="button" onClick={() => retry.run(folder)}>
            {folder.failure.cause === "permission" ? "Allow the folder" : "Try again"}
          </button>
        </div>
      )}
      {canPickFolders() && (
        <div class="row">
          <button type="button" onClick={() => setChoosing(true)}>
            {folder ? "Change…" : "Set up dated backups…"}
          </button>
          {folder && (
            <button type="button" class="quiet" onClick={() => stop.run()}>
              Stop
            </button>
          )}
        </div>
      )}
      {isChoosing && <FolderDialog onClose={() => setChoosing(false)} />}
    </div>
  );
}

function FolderDialog({ onClose }: { onClose: () => void }): JSX.Element {
  const { fields, read } = useNewPassphrase();
  const choose = useAction(
    async () => {
      const passphrase = read();
      const handle = await pickFolder("backups");
      if (!handle) return;
      const before = await notebook.chooseBackupFolder({ handle, passphrase });
      onClose();
      toastUndo(`Dated backups go to “${handle.name}”.`, () => notebook.chooseBackupFolder(before));
    },
    { inline: true },
  );
  const submit = (event: Event): void => {
    event.preventDefault();
    choose.run();
  };
  return (
    <Dialog title="Dated backups" onClose={onClose}>
      <form class="stack" onSubmit={submit}>
        <p class="small">
          One file a day, written while Carryover is open. The latest 14 are kept, and the first of each
          month. Erasing a note does not reach earlier days’ files.
        </p>
        {fields}
        {choose.busy ? <Busy label="Writing the first backup…" /> : <Failure error={choose.error} />}
        <div class="row end">
          <button type="submit" class="primary">
            <Icon name="folder" /> Choose the backup folder…
          </button>
        </div>
      </form>
    </Dialog>
  );
}
