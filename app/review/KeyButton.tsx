import type { ButtonHTMLAttributes, JSX } from "preact";
import { singleKeys } from "../shell/keys.ts";
import { Button } from "../ui/Button.tsx";

/** A button that a single key presses, by way of useKeys.ts. */
export function KeyButton({
  press,
  children,
  ...rest
}: ButtonHTMLAttributes & { press?: string }): JSX.Element {
  const key = singleKeys.value ? press : undefined;
  return (
    <Button aria-keyshortcuts={key} {...rest}>
      {children}
      {key && (
        <span class="review-key" aria-hidden="true">
          <kbd>{key}</kbd>
        </span>
      )}
    </Button>
  );
}
