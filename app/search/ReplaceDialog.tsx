import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Note } from "../../worker/notes/note.ts";
import { NoteText } from "../note/NoteText.tsx";
import { notebook } from "../notebook/bridge.ts";
import { useRead } from "../notebook/useRead.ts";
import { Field } from "../ui/Field.tsx";
import { FormDialog } from "../ui/FormDialog.tsx";
import { plural, quoted } from "../ui/format.ts";
import { toastUndo } from "../ui/toast.ts";

interface Props {
  notes: Note[];
  onDone: () => void;
  onClose: () => void;
}

export function ReplaceDialog({ notes, onDone, onClose }: Props): JSX.Element {
  const [text, setText] = useState("");
  const replaces = notes.map(({ id }) => id);
  const { data: inherited } = useRead("inherited", replaces);
  const save = async (): Promise<void> => {
    const { result, undo } = await notebook.save({ text: text.trim(), replaces });
    const held = result.note.held ? " No agent gets it until you answer in Review." : "";
    toastUndo(`Replaced ${plural(notes.length, "note")} by ${quoted(text)}.${held}`, undo);
    onDone();
  };
  const where = inherited?.project === null ? "for every project" : `in ${inherited?.project}`;
  const leaving = notes.filter(({ project }) => project !== inherited?.project);
  return (
    <FormDialog
      title={`Replace ${plural(notes.length, "note")} by one`}
      action="Replace"
      onSubmit={save}
      onClose={onClose}
    >
      <ul class="search-replaced small">
        {notes.map(({ id, text: old }) => (
          <li key={id}>
            <NoteText as="s" text={old} />
          </li>
        ))}
      </ul>
      <Field label="What is true now" autofocus required rows={3} dir="auto" value={text} onText={setText} />
      {inherited && <p class="muted small">The new note is {[where, ...inherited.words].join(", ")}.</p>}
      {inherited && leaving.length > 0 && (
        <p class="notice warning">
          These notes are not all in {inherited.project}. Agents elsewhere lose{" "}
          {plural(leaving.length, "note")}, and do not get the new one.
        </p>
      )}
    </FormDialog>
  );
}
