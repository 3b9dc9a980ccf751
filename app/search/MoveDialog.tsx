import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { notebook } from "../notebook/bridge.ts";
import { useQuery } from "../notebook/useQuery.ts";
import { Dialog } from "../ui/Dialog.tsx";
import { Failure } from "../ui/Failure.tsx";
import { plural } from "../ui/format.ts";

interface Props {
  count: number;
  onMove: (project: string | null) => void;
  onClose: () => void;
}

/** No project can be called so. */
const NONE = "-";

export function MoveDialog({ count, onMove, onClose }: Props): JSX.Element {
  const { data, error, retry } = useQuery(() => notebook.projects(), []);
  const [chosen, setChosen] = useState("");
  return (
    <Dialog title={`Move ${plural(count, "note")}`} onClose={onClose}>
      <form
        class="stack"
        onSubmit={(event) => {
          event.preventDefault();
          onMove(chosen === NONE ? null : chosen);
        }}
      >
        <label class="field">
          To
          <select
            autofocus
            required
            value={chosen}
            onChange={({ currentTarget }) => setChosen(currentTarget.value)}
          >
            <option value="">Choose a project</option>
            {data?.projects.map(({ name }) => (
              <option key={name} value={name}>
                {name}
              </option>
            ))}
            <option value={NONE}>No project</option>
          </select>
        </label>
        <p class="muted small">Notes without a project can reach the agents of every project.</p>
        <Failure error={error} retry={retry} />
        <div class="row end">
          <button type="submit" class="primary">
            Move
          </button>
        </div>
      </form>
    </Dialog>
  );
}
