import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Field } from "../ui/Field.tsx";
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
      <Field label="Name" autofocus required dir="auto" value={name} onText={setName} />
      {children}
    </FormDialog>
  );
}
