import type { JSX } from "preact";
import { useCopy } from "../context/useCopy.tsx";
import { notebook } from "../notebook/bridge.ts";
import type { ProjectChoice } from "../shell/scope.ts";
import { Button } from "../ui/Button.tsx";

const COPIED = "Copied. Paste it into a chat, and paste the chat's answer back here.";
const CHORES = [
  ["tidy", "Tidy up with a chat", "Asks which of your similar notes are out of date."],
  ["when", "Ask a chat when notes matter", "So that they arrive with the right prompt."],
] as const;

export function Chores({ project }: { project: ProjectChoice }): JSX.Element {
  const { copy, busy, dialog } = useCopy();
  return (
    <section class="stack tight" aria-label="Tidying up">
      {CHORES.map(([chore, label, what]) => (
        <div key={chore} class="row">
          <Button
            icon="copy"
            label={label}
            aria-busy={busy}
            onClick={() => copy(() => notebook.chorePrompt(chore, { project }), COPIED)}
          />
          <p class="muted small">{what}</p>
        </div>
      ))}
      <p class="muted small">
        Each copies notes of one project, and no private ones. You see the chat's reply before anything
        changes.
      </p>
      {dialog}
    </section>
  );
}
