import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { BackupFolderStatus } from "../../worker/backup/dated-backups.ts";
import { notebook } from "../notebook/bridge.ts";
import { Button } from "../ui/Button.tsx";
import { FormDialog } from "../ui/FormDialog.tsx";
import { toastUndo } from "../ui/toast.ts";
import { allowFolder, canPickFolders, nameOf, pickFolder } from "./folders.ts";
import { useNewPassphrase } from "./useNewPassphrase.tsx";

export function DatedBackups({ folder }: { folder?: BackupFolderStatus }): JSX.Element {
  const [isChoosing, setChoosing] = useState(false);
  const stop = async (): Promise<void> => {
    const before = await notebook.chooseBackupFolder(null);
    toastUndo("Dated backups stopped. The files stay.", () => notebook.chooseBackupFolder(before));
  };
  const retry = async (): Promise<void> => {
    if (folder?.failure?.cause === "permission") await allowFolder(folder.handle);
    await notebook.backUpIfDue();
  };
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
          <Button
            label={folder.failure.cause === "permission" ? "Allow the folder" : "Try again"}
            run={retry}
          />
        </div>
      )}
      {canPickFolders() && (
        <div class="row">
          <Button label={folder ? "Change…" : "Set up dated backups…"} onClick={() => setChoosing(true)} />
          {folder && <Button label="Stop" class="quiet" run={stop} />}
        </div>
      )}
      {isChoosing && <FolderDialog onClose={() => setChoosing(false)} />}
    </div>
  );
}

function FolderDialog({ onClose }: { onClose: () => void }): JSX.Element {
  const { fields, read } = useNewPassphrase();
  const choose = async (): Promise<void> => {
    const passphrase = read();
    const handle = await pickFolder("backups");
    if (!handle) return;
    const before = await notebook.chooseBackupFolder({ handle, passphrase });
    onClose();
    toastUndo(`Dated backups go to “${handle.name}”.`, () => notebook.chooseBackupFolder(before));
  };
  return (
    <FormDialog
      title="Dated backups"
      action="Choose the backup folder…"
      working="Writing the first backup…"
      onSubmit={choose}
      onClose={onClose}
    >
      <p class="small">
        One file a day, written while Carryover is open. The latest 14 are kept, and the first of each month.
        Erasing a note does not reach earlier days’ files.
      </p>
      {fields}
    </FormDialog>
  );
}
