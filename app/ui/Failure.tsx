import type { JSX } from "preact";
import { Button } from "./Button.tsx";
import { messageOf } from "./format.ts";

/** Shows nothing without an error, so it can always be rendered. */
export function Failure({ error, retry }: { error: unknown; retry?: () => void }): JSX.Element | null {
  if (!error) return null;
  return (
    <div class="notice danger row" role="alert">
      <p class="grow">{messageOf(error)}</p>
      {retry && <Button label="Try again" onClick={retry} />}
    </div>
  );
}
