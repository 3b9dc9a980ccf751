import type { ComponentChildren, JSX } from "preact";
import type { EraseTarget } from "../../worker/notes/erasing.ts";
import { notebook } from "../notebook/bridge.ts";
import { useAction } from "../notebook/useAction.ts";
import { useRead } from "../notebook/useRead.ts";
import { Busy } from "../ui/Busy.tsx";
import { Button } from "../ui/Button.tsx";
import { Dialog } from "../ui/Dialog.tsx";
import { Failure } from "../ui/Failure.tsx";
import { plural } from "../ui/format.ts";
import { toast } from "../ui/toast.ts";
import { EraseLimits } from "./EraseLimits.tsx";

interface Props {
  title: string;
  target: EraseTarget;
  /** Something is still to be filled in. */
  blocked?: boolean;
  wide?: boolean;
  onClose: () => void;
  children?: ComponentChildren;
}

/** A dialog that erases. Under its children stand what would stay, the limits, and the button. */
export function Confirmation({ target, blocked, children, ...dialog }: Props): JSX.Element {
  const preview = useRead("previewErasure", target);
  const erase = useAction(
    async () => {
      const count = await notebook.eraseAll(target);
      dialog.onClose();
      toast(count > 0 ? `Erased ${plural(count, "note")}.` : "Erased.");
    },
    { inline: true },
  );
  const { notes = 0, versionsLeft = 0, copiesLeft = 0, fromOtherProjects = 0 } = preview.data ?? {};
  const remarks = [
    fromOtherProjects > 0 &&
      `This includes ${plural(fromOtherProjects, "earlier version")} left behind in other projects.`,
    versionsLeft > 0 && `${plural(versionsLeft, "other version")} will stay.`,
    preview.data?.onlyOutdatedLeft &&
      "What stays is outdated, and agents will not hear it until you make it current again.",
    copiesLeft > 0 && `The very same text will stay in ${plural(copiesLeft, "other note")}.`,
  ].filter(Boolean);
  return (
    <Dialog {...dialog}>
      {children}
      {remarks.length > 0 && !erase.busy && (
        <p class="notice warning" role="status">
          {remarks.join(" ")}
        </p>
      )}
      <EraseLimits />
      {erase.busy ? <Busy label="Erasing…" /> : <Failure error={erase.error ?? preview.error} />}
      <div class="row end">
        <Button label="Cancel" disabled={erase.busy} onClick={dialog.onClose} />
        <Button
          class="primary danger"
          disabled={blocked || erase.busy || preview.busy || !preview.data}
          onClick={() => erase.run()}
        >
          {notes > 1 ? `Erase ${plural(notes, "note")}` : "Erase"} for good
        </Button>
      </div>
    </Dialog>
  );
}
