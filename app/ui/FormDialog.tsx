import type { ComponentChildren, JSX } from "preact";
import { useAction } from "../notebook/useAction.ts";
import { Busy } from "./Busy.tsx";
import { Button } from "./Button.tsx";
import { Dialog } from "./Dialog.tsx";
import { Failure } from "./Failure.tsx";

export interface FormDialogProps {
  title: string;
  /** The button's label. */
  action: string;
  /** The label of a button that only closes it. */
  cancel?: string;
  /** Shown while it runs. */
  working?: string;
  isDangerous?: boolean;
  /** What it throws is shown under the fields. */
  onSubmit: () => unknown;
  onClose: () => void;
  children?: ComponentChildren;
}

export function FormDialog(props: FormDialogProps): JSX.Element {
  const { title, action, cancel, working, isDangerous, onSubmit, onClose, children } = props;
  const save = useAction(async () => onSubmit(), { inline: true });
  return (
    <Dialog title={title} onClose={onClose}>
      <form class="stack" onSubmit={save.run}>
        {children}
        {save.busy && working ? <Busy label={working} /> : <Failure error={save.error} />}
        <div class="row end">
          {cancel && <Button label={cancel} disabled={save.busy} onClick={onClose} />}
          <Button
            label={action}
            type="submit"
            class={isDangerous ? "primary danger" : "primary"}
            disabled={save.busy}
          />
        </div>
      </form>
    </Dialog>
  );
}
