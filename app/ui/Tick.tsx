import type { ComponentChildren, JSX } from "preact";

interface Props {
  checked: boolean | undefined;
  onChange: (checked: boolean) => void;
  disabled?: boolean;
  class?: string;
  title?: string;
  children: ComponentChildren;
}

/** A checkbox in its label. */
export function Tick({ checked = false, onChange, disabled, children, ...label }: Props): JSX.Element {
  return (
    <label {...label}>
      <input
        type="checkbox"
        {...{ checked, disabled }}
        onChange={(event) => onChange(event.currentTarget.checked)}
      />
      {children}
    </label>
  );
}
