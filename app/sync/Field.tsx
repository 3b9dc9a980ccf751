import type { JSX } from "preact";
import { useId, useState } from "preact/hooks";
import { Button } from "../ui/Button.tsx";

interface Props {
  label: string;
  value: string;
  onInput: (value: string) => void;
  hint?: string;
  placeholder?: string;
  secret?: boolean;
  required?: boolean;
  autofocus?: boolean;
}

/** For text that a keyboard must not correct: addresses, names and secrets. */
export function Field({ label, onInput, hint, secret, ...input }: Props): JSX.Element {
  const id = useId();
  const [isShown, setShown] = useState(false);
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <div class="row">
        <input
          {...input}
          id={id}
          class="grow"
          type={(secret && !isShown ? "password" : "text") as "text"}
          aria-describedby={hint && `${id}-hint`}
          autocomplete="off"
          autocapitalize="off"
          autoCorrect="off"
          spellcheck={false}
          onInput={({ currentTarget }) => onInput(currentTarget.value)}
        />
        {secret && (
          <Button
            label={isShown ? "Hide" : "Show"}
            class="quiet"
            aria-controls={id}
            onClick={() => setShown(!isShown)}
          />
        )}
      </div>
      {hint && <small id={`${id}-hint`}>{hint}</small>}
    </div>
  );
}
