import type { JSX, SelectHTMLAttributes } from "preact";
import { useId } from "preact/hooks";

export interface Choosing<T> {
  label: string;
  options: readonly (readonly [value: T, label: string])[];
  value: T;
  onChange: (value: T) => void;
}

type Props<T> = Choosing<T> & Omit<SelectHTMLAttributes, keyof Choosing<T> | "role">;

/** A choice among many. Only a screen reader gets its label. */
export function Select<T extends string>({ label, options, onChange, ...select }: Props<T>): JSX.Element {
  return (
    <select {...select} aria-label={label} onChange={(event) => onChange(event.currentTarget.value as T)}>
      {options.map(([option, name]) => (
        <option key={option} value={option}>
          {name}
        </option>
      ))}
    </select>
  );
}

/** The same under its label. */
export function Choice<T extends string>({ hint, ...select }: Props<T> & { hint?: string }): JSX.Element {
  const id = useId();
  return (
    // biome-ignore lint/a11y/noLabelWithoutControl: `Select` is the control
    <label class="field">
      <span>{select.label}</span>
      <Select {...select} aria-describedby={hint && id} />
      {hint && <small id={id}>{hint}</small>}
    </label>
  );
}
