import type { JSX } from "preact";
import { Button } from "./Button.tsx";

interface Props<T> {
  label: string;
  options: readonly (readonly [value: T, label: string])[];
  value: T;
  onChange: (value: T) => void;
}

/** A choice among a few. */
export function Segmented<T>({ label, options, value, onChange }: Props<T>): JSX.Element {
  return (
    <fieldset class="segmented" aria-label={label}>
      {options.map(([option, name]) => (
        <Button label={name} key={name} aria-pressed={option === value} onClick={() => onChange(option)} />
      ))}
    </fieldset>
  );
}
