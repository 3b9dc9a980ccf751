import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Unreadable } from "../../worker/sync/engine/segment.ts";
import { WHY_UNREADABLE } from "../../worker/sync/engine/unreadable.ts";
import type { RemoteStatus } from "../../worker/sync/syncer.ts";
import { notebook } from "../notebook/bridge.ts";
import { Button } from "../ui/Button.tsx";
import { FormDialog } from "../ui/FormDialog.tsx";
import { plural } from "../ui/format.ts";
import { toast } from "../ui/toast.ts";

const SHOWN = 20;

export function UnreadableFiles({ remote }: { remote: RemoteStatus }): JSX.Element {
  const { unreadable, erasureIncomplete } = remote;
  const [doomed, setDoomed] = useState<Unreadable>();
  return (
    <>
      {unreadable.length > 0 && (
        <div>
          <p class={erasureIncomplete ? "notice danger" : "notice warning"}>
            {plural(unreadable.length, "file")} there cannot be read. All else is in sync.
            {erasureIncomplete &&
              " Erasure is incomplete: an unreadable file may still hold text that you erased."}
          </p>
          <ul class="list">
            {unreadable.slice(0, SHOWN).map((file) => (
              <li key={file.name} class="stack tight">
                <code>{file.name}</code>
                <p class="muted small">{WHY_UNREADABLE[file.flaw]}</p>
                <Button label="Delete this file…" class="danger" onClick={() => setDoomed(file)} />
              </li>
            ))}
          </ul>
        </div>
      )}
      {doomed && <DeleteDialog file={doomed} onClose={() => setDoomed(undefined)} />}
    </>
  );
}

function DeleteDialog({ file, onClose }: { file: Unreadable; onClose: () => void }): JSX.Element {
  const remove = async (): Promise<void> => {
    await notebook.deleteUnreadable(file.name);
    onClose();
    toast("The unreadable file is gone.");
  };
  return (
    <FormDialog
      title="Delete the unreadable file?"
      action="Delete for good"
      cancel="Cancel"
      working="Deleting…"
      isDangerous
      onSubmit={remove}
      onClose={onClose}
    >
      <p class="small">
        Any device that has its notes sends them again at its next sync. Notes that are in this file alone are
        lost for good, so keep a copy of it if its device is gone. As it may have made a note private or
        untrue, your notes may then be withheld from agents until you release them in Review.
      </p>
      {file.flaw !== "damaged" && <p class="notice warning">{WHY_UNREADABLE[file.flaw]}</p>}
    </FormDialog>
  );
}
