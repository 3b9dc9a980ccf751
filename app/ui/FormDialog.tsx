import type { ComponentChildren, JSX } from "preact";
import { useAction } from "../notebook/useAction.ts";
import { Dialog } from "./Dialog.tsx";
import { Failure } from "./Failure.tsx";

export interface FormDialogProps {
  title: string;
  /** The button's label. */
  action: string;
  /** What it throws is shown under the fields. */
  onSubmit: () => unknown;
  onClose: () => void;
  children?: ComponentChildren;
}

export function FormDialog({ title, action, onSubmit, onClose, children }: FormDialogProps): JSX.Element {
  const save = useAction(async () => onSubmit(), { inline: true });
  const submit = (event: Event): void => {
    event.preventDefault();
    save.run();
  };
  return (
    <Dialog title={title} onClose={onClose}>
      <form class="stack" onSubmit={submit}>
        {children}
        <Failure error={save.error} />
        <div class="row end">
          <button type="submit" class="primary" disabled={save.busy}>
            {action}
          </button>
        </div>
      </form>
    </Dialog>
  );
}
