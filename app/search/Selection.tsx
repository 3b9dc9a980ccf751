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
  // A dialog keeps the notes that were ticked when it opened, whatever the results do meanwhile.
  const [dialog, setDialog] = useState<JSX.Element>();
  const close = (): void => setDialog(undefined);
  const change = useAction(async (patch: NotePatch, say: (what: string) => string) => {
    const ids = notes.map(({ id }) => id);
    const { undo } = await notebook.editAll(ids, patch);
    toastUndo(say(notes.length === 1 ? quoted(notes[0].text) : plural(notes.length, "note")), undo);
    onDone();
  });
  const move = (project: string | null): Promise<void> =>
    change.run({ project }, (what) => `Moved ${what} to ${nameOf(project) ?? "no project"}.`);
  const action = (label: string, run: () => void): JSX.Element => (
    <Button label={label} disabled={notes.length === 0} onClick={run} />
  );
  return (
    <fieldset class="search-selection action-bar at-end row" aria-label="Selected notes">
      {action("Replace…", () => setDialog(<ReplaceDialog notes={notes} onClose={close} onDone={onDone} />))}
      {action("Move…", () => setDialog(<MoveDialog count={notes.length} onClose={close} onMove={move} />))}
      {action("Make private", () => change.run({ private: true }, (what) => `Made ${what} private.`))}
      {action("Retract", () => change.run({ retracted: true }, (what) => `Retracted ${what}.`))}
      {dialog}
    </fieldset>
  );
}
