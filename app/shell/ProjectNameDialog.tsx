import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import { useAction } from "../notebook/useAction.ts";
import { Dialog } from "../ui/Dialog.tsx";
import { Failure } from "../ui/Failure.tsx";
import { isReserved } from "./scope.ts";

interface Props {
  title: string;
  /** The button's label. */
  action: string;
  initial?: string;
  /** What it rejects with is shown under the field. */
  onSubmit: (name: string) => Promise<void>;
  onClose: () => void;
  children?: ComponentChildren;
}

export function ProjectNameDialog({
  title,
  action,
  initial = "",
  onSubmit,
  onClose,
  children,
}: Props): JSX.Element {
  const [name, setName] = useState(initial);
  const save = useAction(
    async () => {
      if (isReserved(name))
        throw new Error(`“${name.trim()}” stands in the list of projects already. Choose another name.`);
      await onSubmit(name);
    },
    { inline: true },
  );
  const submit = (event: Event): void => {
    event.preventDefault();
    save.run();
  };
  return (
    <Dialog title={title} onClose={onClose}>
      <form class="stack" onSubmit={submit}>
        <label class="field">
          Name
          <input
            autofocus
            required
            dir="auto"
            value={name}
            onInput={(event) => setName(event.currentTarget.value)}
          />
        </label>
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
