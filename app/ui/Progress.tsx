import type { JSX } from "preact";
import type { JobProgress } from "../notebook/useJob.ts";
import { Button } from "./Button.tsx";

interface Props {
  /** What `useJob` gives. Nothing shows while it is idle. */
  job: { busy: boolean; progress?: JobProgress; cancel?: () => void };
  label?: string;
}

export function Progress({ job: { busy, progress, cancel }, label = "Working" }: Props): JSX.Element | null {
  if (!busy) return null;
  const step = progress?.step ?? label;
  return (
    <div class="row">
      <div class="stack tight grow">
        <span class="muted small" role="status">
          {step}…
        </span>
        {progress?.total ? (
          <progress aria-label={step} value={progress.done} max={progress.total} />
        ) : (
          <progress aria-label={step} />
        )}
      </div>
      {cancel && <Button label="Cancel" onClick={cancel} />}
    </div>
  );
}
