import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { notebook } from "../notebook/bridge.ts";
import { useAction } from "../notebook/useAction.ts";
import { Busy } from "../ui/Busy.tsx";
import { Button } from "../ui/Button.tsx";
import { Dialog } from "../ui/Dialog.tsx";
import { download } from "../ui/download.ts";
import { Failure } from "../ui/Failure.tsx";
import { toast } from "../ui/toast.ts";
import { useNewPassphrase } from "./useNewPassphrase.tsx";

interface Made {
  file: File;
  extent: string;
  passphrase?: string;
}

export function BackupDialog({ onClose }: { onClose: () => void }): JSX.Element {
  const { fields, read } = useNewPassphrase();
  /** A share sheet opens only right after a click, and making the file may take longer than that. */
  const [ready, setReady] = useState<Made>();

  const share = async (made: Made): Promise<boolean> => {
    try {
      await navigator.share({ files: [made.file] });
      return true;
    } catch (error) {
      if ((error as Error).name === "AbortError") return false;
      if (made === ready) throw new Error("The browser would not share this file. Download it instead.");
      setReady(made);
      return false;
    }
  };
  const save = useAction(
    async (way: "download" | "share") => {
      const passphrase = read();
      const made =
        way === "share" && ready && ready.passphrase === passphrase
          ? ready
          : { passphrase, ...(await notebook.backupFile({ passphrase, asText: way === "share" })) };
      if (way === "download") download(made.file, made.file.name);
      else if (!(await share(made))) return;
      await notebook.recordBackup(made.extent);
      onClose();
      toast(`Backed up as ${made.file.name}.`);
    },
    { inline: true },
  );

  return (
    <Dialog title="Back up now" onClose={onClose}>
      <form class="stack" onSubmit={() => save.run("download")}>
        <p class="small">
          One file with all your notes and their history. Restore it on any device, and it merges with what is
          there.
        </p>
        {fields}
        {ready && (
          <p class="notice accent" role="status">
            The file is ready. Choose Share once more.
          </p>
        )}
        {save.busy ? <Busy label="Making the file…" /> : <Failure error={save.error} />}
        <div class="row end">
          {navigator.canShare?.({ files: [new File([], "backup.txt", { type: "text/plain" })] }) && (
            <Button label="Share…" onClick={() => save.run("share")} />
          )}
          <Button icon="download" label="Download" type="submit" class="primary" />
        </div>
      </form>
    </Dialog>
  );
}
