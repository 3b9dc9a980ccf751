import { type ComponentChildren, h, type InputHTMLAttributes, type JSX } from "preact";
import { useId } from "preact/hooks";

export interface FieldProps extends Omit<InputHTMLAttributes, "role"> {
  label: string;
  hint?: string;
  /** Makes it a text area. */
  rows?: number;
  onText?: (text: string) => void;
  /** A button in the input's row. It is given the input's id. */
  beside?: (id: string) => ComponentChildren;
}

/** An input under its label. */
export function Field({ label, hint, onText, beside, ...input }: FieldProps): JSX.Element {
  const id = useId();
  const control = h(input.rows ? "textarea" : "input", {
    id,
    "aria-describedby": hint && `${id}-hint`,
    onInput: (event: Event) => onText?.((event.currentTarget as HTMLInputElement).value),
    ...input,
  });
  return (
    <div class="field">
      <label for={id}>{label}</label>
      {beside ? <div class="row">{[control, beside(id)]}</div> : control}
      {hint && <small id={`${id}-hint`}>{hint}</small>}
    </div>
  );
}
