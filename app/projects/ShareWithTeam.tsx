import type { JSX } from "preact";
import type { Note } from "../../worker/notes/note.ts";
import { Button } from "../ui/Button.tsx";
import { Dialog } from "../ui/Dialog.tsx";
import { toast, toastUndo } from "../ui/toast.ts";
import { askHost, useHost } from "./host.ts";
import "./repository.css";

export function ShareWithTeam({ note: { id }, onClose }: { note: Note; onClose: () => void }): JSX.Element {
  const { data, busy, error, standIn } = useHost("share", { id, dryRun: true });
  const [file] = data?.files ?? [];
  const share = async (): Promise<void> => {
    const { undo } = (await askHost("share", { id, dryRun: false })) ?? {};
    onClose();
    const after = (isUndone: boolean): unknown =>
      isUndone && toast(`Your note is back. ${file.path} stays until you delete it.`);
    if (undo) toastUndo(`Wrote ${file.path}. Commit it to share it.`, undo, { after });
  };
  return (
    <Dialog title="Share with the team" onClose={onClose} passing>
      {standIn}
      {!busy && !error && !file && (
        <p>This page is not paired with your computer. Run carryover there, and open its link.</p>
      )}
      {file && (
        <>
          <p>
            This file is written into <code>{data?.root}</code>, and takes the place of your own note. Once
            you commit and push it, everyone who has the repository can read it.
          </p>
          <figure class="team-file">
            <figcaption>
              <code>{file.path}</code>
            </figcaption>
            <pre dir="auto">{file.content}</pre>
          </figure>
          <div class="row">
            <Button label="Write the file" class="primary" run={share} />
            <Button label="Cancel" onClick={onClose} />
          </div>
        </>
      )}
    </Dialog>
  );
}
