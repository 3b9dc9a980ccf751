import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { FormDialog, type FormDialogProps } from "../ui/FormDialog.tsx";
import { isReserved } from "./scope.ts";

type Props = Omit<FormDialogProps, "onSubmit"> & {
  initial?: string;
  onSubmit: (name: string) => Promise<void>;
};

export function ProjectNameDialog({ initial = "", onSubmit, children, ...dialog }: Props): JSX.Element {
  const [name, setName] = useState(initial);
  const submit = (): Promise<void> => {
    if (!isReserved(name)) return onSubmit(name);
    throw new Error(`“${name.trim()}” stands in the list of projects already. Choose another name.`);
  };
  return (
    <FormDialog {...dialog} onSubmit={submit}>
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
    </FormDialog>
  );
}
