import type { ComponentProps, JSX } from "preact";
import { singleKeys } from "../shell/keys.ts";
import { Button } from "../ui/Button.tsx";

type Props = ComponentProps<typeof Button> & { press?: string };

/** A button that a single key presses, by way of useKeys.ts. */
export function KeyButton({ press, children, ...rest }: Props): JSX.Element {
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
