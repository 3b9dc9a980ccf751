import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { NotePatch } from "../../worker/api/edits.ts";
import type { Note } from "../../worker/notes/note.ts";
import { notebook } from "../notebook/bridge.ts";
import { useAction } from "../notebook/useAction.ts";
import { nameOf } from "../shell/scope.ts";
import { Button } from "../ui/Button.tsx";
import { plural, quoted } from "../ui/format.ts";
import { toastUndo } from "../ui/toast.ts";
import { MoveDialog } from "./MoveDialog.tsx";
import { ReplaceDialog } from "./ReplaceDialog.tsx";

interface Props {
  notes: Note[];
  onDone: () => void;
}

/** What can be done to the ticked results at once. Each is one change, with one Undo. */
export function Selection({ notes, onDone }: Props): JSX.Element {
  const [dialog, setDialog] = useState<{ kind: "replace" | "move"; notes: Note[] }>();
  const close = (): void => setDialog(undefined);
  const change = useAction(async (changed: Note[], patch: NotePatch, say: (what: string) => string) => {
    const { undo } = await notebook.editAll(
      changed.map(({ id }) => id),
      patch,
    );
    toastUndo(say(changed.length === 1 ? quoted(changed[0].text) : plural(changed.length, "note")), undo);
    onDone();
  });
  const action = (label: string, run: () => void): JSX.Element => (
    <Button label={label} disabled={notes.length === 0} onClick={run} />
  );
  return (
    <fieldset class="search-selection action-bar at-end row" aria-label="Selected notes">
      {action("Replace…", () => setDialog({ kind: "replace", notes }))}
      {action("Move…", () => setDialog({ kind: "move", notes }))}
      {action("Make private", () => change.run(notes, { private: true }, (what) => `Made ${what} private.`))}
      {action("Retract", () => change.run(notes, { retracted: true }, (what) => `Retracted ${what}.`))}
      {dialog?.kind === "replace" && <ReplaceDialog notes={dialog.notes} onClose={close} onDone={onDone} />}
      {dialog?.kind === "move" && (
        <MoveDialog
          count={dialog.notes.length}
          onClose={close}
          onMove={(project) =>
            change.run(
              dialog.notes,
              { project },
              (what) => `Moved ${what} to ${nameOf(project) ?? "no project"}.`,
            )
          }
        />
      )}
    </fieldset>
  );
}
