import type { AriaAttributes, ComponentChildren, JSX } from "preact";

interface Props extends AriaAttributes {
  checked: boolean | undefined;
  onChange: (checked: boolean) => void;
  disabled?: boolean;
  class?: string;
  title?: string;
  children?: ComponentChildren;
}

/** A checkbox in its label. */
export function Tick({ checked = false, onChange, title, children, ...rest }: Props): JSX.Element {
  const { class: look, ...input } = rest;
  return (
    <label class={look} title={title}>
      <input
        type="checkbox"
        {...input}
        checked={checked}
        onChange={(event) => onChange(event.currentTarget.checked)}
      />
      {children}
    </label>
  );
}
