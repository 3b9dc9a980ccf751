import type { JSX } from "preact";
import type { Copyable } from "../../worker/context/preview.ts";
import type { Undo } from "../../worker/log/undo.ts";
import { notebook } from "../notebook/bridge.ts";
import { Button } from "../ui/Button.tsx";
import { plural } from "../ui/format.ts";
import { toastUndo } from "../ui/toast.ts";

const MOST_SHOWN = 10;
/** In characters. */
const [AROUND, LEFT_READABLE] = [60, 3];

interface Props {
  secrets: Copyable["secrets"];
  onHidden: () => void;
}

export function SecretList({ secrets, onHidden }: Props): JSX.Element {
  const ids = [...new Set(secrets.flatMap(({ notes }) => notes))];
  // The words before a secret start after any earlier secret of its line.
  const leadFrom = (line: string, start: number): number =>
    Math.max(
      0,
      start - AROUND,
      ...secrets.map((other) => (other.line === line && other.end <= start ? other.end : 0)),
    );
  const hide = async (): Promise<void> => {
    const undos: Undo[] = [];
    for (const id of ids) undos.unshift((await notebook.edit(id, { private: true })).undo);
    onHidden();
    toastUndo(`${plural(ids.length, "note")} made private. You can copy now.`, async () => {
      for (const undo of undos) await notebook.undo(undo);
    });
  };
  return (
    <div class="stack tight">
      <ul class="list small">
        {secrets.slice(0, MOST_SHOWN).map(({ kind, line, start, notes }) => (
          <li key={`${start} ${line}`}>
            <p dir="auto">
              {line.slice(leadFrom(line, start), start)}
              <mark>{line.slice(start, start + LEFT_READABLE)}•••</mark>
            </p>
            <p class="muted">
              Looks like {kind}
              {notes.length === 0 && ", in a written summary. Edit that in History"}.
            </p>
          </li>
        ))}
      </ul>
      {secrets.length > MOST_SHOWN && <p class="small muted">And {secrets.length - MOST_SHOWN} more.</p>}
      {ids.length > 0 && (
        <Button run={hide}>
          Make {ids.length === 1 ? "this note" : `these ${ids.length} notes`} private
        </Button>
      )}
    </div>
  );
}
