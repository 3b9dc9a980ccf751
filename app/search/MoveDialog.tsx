import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { nameOf, pinned, projectOptions } from "../shell/scope.ts";
import { Choice } from "../ui/Choice.tsx";
import { FormDialog } from "../ui/FormDialog.tsx";
import { plural } from "../ui/format.ts";

interface Props {
  count: number;
  onMove: (project: string | null) => void;
  onClose: () => void;
}

/** No project can be called so. */
const NONE = "-";

export function MoveDialog({ count, onMove, onClose }: Props): JSX.Element {
  const [chosen, setChosen] = useState("");
  const move = (): void => onMove(chosen === NONE ? null : chosen);
  return (
    <FormDialog title={`Move ${plural(count, "note")}`} action="Move" onSubmit={move} onClose={onClose}>
      <Choice
        label="To"
        autofocus
        required
        options={[["", "Choose a project"], ...projectOptions(null), [NONE, "No project"]]}
        value={nameOf(chosen)}
        onChange={(name) => setChosen(pinned(name))}
      />
      <p class="muted small">Notes without a project can reach the agents of every project.</p>
    </FormDialog>
  );
}
