import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Button } from "../ui/Button.tsx";
import { Field, type FieldProps } from "../ui/Field.tsx";

const UNCORRECTED = {
  autocomplete: "off",
  autocapitalize: "off",
  autoCorrect: "off",
  spellcheck: false,
} as const;

/** For text that a keyboard must not correct: addresses, names and secrets. */
export function ExactField({ secret, ...field }: FieldProps & { secret?: boolean }): JSX.Element {
  const [isShown, setShown] = useState(false);
  if (!secret) return <Field {...field} {...UNCORRECTED} type="text" />;
  const reveal = (id: string): JSX.Element => (
    <Button
      label={isShown ? "Hide" : "Show"}
      class="quiet"
      aria-controls={id}
      onClick={() => setShown(!isShown)}
    />
  );
  return (
    <Field {...field} {...UNCORRECTED} class="grow" type={isShown ? "text" : "password"} beside={reveal} />
  );
}
