import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { notebook } from "../notebook/bridge.ts";
import { useAction } from "../notebook/useAction.ts";
import { useRead } from "../notebook/useRead.ts";
import { Button } from "../ui/Button.tsx";
import { Choice } from "../ui/Choice.tsx";
import { plural } from "../ui/format.ts";
import { toastUndo } from "../ui/toast.ts";
import { ProposalDialog } from "./ProposalDialog.tsx";

const SPANS = new Map([
  [30, "30 days"],
  [90, "90 days"],
  [180, "6 months"],
  [365, "1 year"],
  [730, "2 years"],
  [1825, "5 years"],
]);

export function RetentionSettings({ project }: { project: string | null }): JSX.Element {
  const [isOpen, setOpen] = useState(false);
  const { data, failure } = useRead("retention", project, { limit: 0 });
  const change = useAction(async (chosen: string) => {
    const { undo } = await notebook.setRetention(project, Number(chosen) || null);
    toastUndo("Changed when old notes are proposed for erasing.", undo);
  });
  const { days, due = 0 } = data ?? {};
  const spans = days && !SPANS.has(days) ? [...SPANS, [days, plural(days, "day")] as const] : [...SPANS];
  return (
    <div class="stack tight">
      <Choice
        label="Old notes"
        hint="Only faded notes that are not pinned are proposed. Nothing goes until you confirm."
        options={[
          ["", "Keep everything"],
          ...spans.map(([span, name]) => [String(span), `Propose erasing after ${name}`] as const),
        ]}
        value={String(days ?? "")}
        disabled={!data}
        onChange={change.run}
      />
      {failure}
      {days && due === 0 && <p class="muted small">No faded note is that old.</p>}
      {due > 0 && (
        <div class="notice row" role="status">
          <p class="grow">{plural(due, "old faded note")} could be erased.</p>
          <Button label="Look through them" onClick={() => setOpen(true)} />
        </div>
      )}
      {isOpen && <ProposalDialog project={project} onClose={() => setOpen(false)} />}
    </div>
  );
}
