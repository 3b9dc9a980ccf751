import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { notebook } from "../notebook/bridge.ts";
import { useAction } from "../notebook/useAction.ts";
import { useQuery } from "../notebook/useQuery.ts";
import { Button } from "../ui/Button.tsx";
import { Failure } from "../ui/Failure.tsx";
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
  const { data, error, retry } = useQuery(() => notebook.retention(project, { limit: 0 }), [project]);
  const change = useAction(async (days: number | null) => {
    toastUndo(
      "Changed when old notes are proposed for erasing.",
      (await notebook.setRetention(project, days)).undo,
    );
  });
  const { days, due = 0 } = data ?? {};
  const spans = days && !SPANS.has(days) ? [...SPANS, [days, plural(days, "day")] as const] : [...SPANS];
  return (
    <div class="stack tight">
      <label class="field">
        Old notes
        <select
          value={days ?? ""}
          disabled={!data}
          onChange={({ currentTarget }) => change.run(Number(currentTarget.value) || null)}
        >
          <option value="">Keep everything</option>
          {spans.map(([value, name]) => (
            <option key={value} value={value}>
              Propose erasing after {name}
            </option>
          ))}
        </select>
        <small>Only faded notes that are not pinned are proposed. Nothing goes until you confirm.</small>
      </label>
      <Failure error={error} retry={retry} />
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
