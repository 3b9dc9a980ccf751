import type { JSX } from "preact";
import { notebook } from "../notebook/bridge.ts";
import { asOf } from "../shell/scope.ts";
import { Button } from "../ui/Button.tsx";
import { plural } from "../ui/format.ts";
import { useCopy } from "./useCopy.tsx";

const DONE = "Prompt copied. Paste it into a chat, then paste the answer anywhere here.";

/** One prompt for the periods whose written summaries a context would use. */
export function MissingSummaries({ blocks }: { blocks: string[] }): JSX.Element | null {
  const { copy, dialog } = useCopy();
  if (asOf.value || (blocks.length === 0 && !dialog)) return null;
  return (
    <div class="notice row spread">
      <p>
        Your history no longer fits whole. A chat can sum up {plural(blocks.length, "period")} of it, and your
        contexts will use what it writes.
      </p>
      <Button
        icon="copy"
        label="Copy summary prompt"
        onClick={() => copy(() => notebook.summaryPrompt(blocks), DONE)}
      />
      {dialog}
    </div>
  );
}
