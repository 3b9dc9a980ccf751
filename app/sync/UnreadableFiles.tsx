import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Unreadable } from "../../worker/sync/engine/segment.ts";
import { WHY_UNREADABLE } from "../../worker/sync/engine/unreadable.ts";
import type { RemoteStatus } from "../../worker/sync/syncer.ts";
import { notebook } from "../notebook/bridge.ts";
import { useAction } from "../notebook/useAction.ts";
import { Busy } from "../ui/Busy.tsx";
import { Dialog } from "../ui/Dialog.tsx";
import { Failure } from "../ui/Failure.tsx";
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
                <button type="button" class="danger" onClick={() => setDoomed(file)}>
                  Delete this file…
                </button>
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
  const remove = useAction(
    async () => {
      await notebook.deleteUnreadable(file.name);
      onClose();
      toast("The unreadable file is gone.");
    },
    { inline: true },
  );
  return (
    <Dialog title="Delete the unreadable file?" onClose={onClose}>
      <p class="small">
        Any device that has its notes sends them again at its next sync. Notes that are in this file alone are
        lost for good, so keep a copy of it if its device is gone. As it may have made a note private or
        untrue, your notes may then be withheld from agents until you release them in Review.
      </p>
      {file.flaw !== "damaged" && <p class="notice warning">{WHY_UNREADABLE[file.flaw]}</p>}
      {remove.busy ? <Busy label="Deleting…" /> : <Failure error={remove.error} />}
      <div class="row end">
        <button type="button" onClick={onClose}>
          Cancel
        </button>
        <button type="button" class="primary danger" onClick={() => remove.run()}>
          Delete for good
        </button>
      </div>
    </Dialog>
  );
}
