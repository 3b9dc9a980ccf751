import type { JSX } from "preact";
import { notebook } from "../notebook/bridge.ts";
import { asOf } from "../shell/scope.ts";
import { plural } from "../ui/format.ts";
import { Icon } from "../ui/Icon.tsx";
import { useCopy } from "./useCopy.tsx";

const DONE = "Prompt copied. Paste it into a chat, then paste the answer anywhere here.";

/** One prompt for all of a cover's blocks that have only an automatic summary. */
export function MissingSummaries({ blocks }: { blocks: string[] }): JSX.Element | null {
  const { copy, dialog } = useCopy();
  if (asOf.value || (blocks.length === 0 && !dialog)) return null;
  return (
    <div class="notice row spread">
      <p>
        {plural(blocks.length, "block has", "blocks have")} no written summary. An agent can write{" "}
        {blocks.length === 1 ? "it" : "them"}.
      </p>
      <button type="button" onClick={() => copy(() => notebook.summaryPrompt(blocks), DONE)}>
        <Icon name="copy" /> Copy summary prompt
      </button>
      {dialog}
    </div>
  );
}
