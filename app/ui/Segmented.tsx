import type { JSX } from "preact";
import { Button } from "./Button.tsx";
import type { Choosing } from "./Choice.tsx";

/** A choice among a few. */
export function Segmented<T>({ label, options, value, onChange }: Choosing<T>): JSX.Element {
  return (
    <fieldset class="segmented" aria-label={label}>
      {options.map(([option, name]) => (
        <Button label={name} key={name} aria-pressed={option === value} onClick={() => onChange(option)} />
      ))}
    </fieldset>
  );
}
