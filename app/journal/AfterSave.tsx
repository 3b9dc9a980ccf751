import type { JSX } from "preact";
import type { Saved } from "../../worker/api/notes.ts";
import type { Undo } from "../../worker/log/undo.ts";
import type { NewNote } from "../../worker/notes/note.ts";
import { HeldQuestion } from "../erase/HeldQuestion.tsx";
import { NoteText } from "../note/NoteText.tsx";
import { notebook } from "../notebook/bridge.ts";
import { Button } from "../ui/Button.tsx";
import { formatDay, quoted } from "../ui/format.ts";
import { forgetUndo, toastUndo } from "../ui/toast.ts";

export interface LastSave extends Saved {
  input: NewNote;
  undo: Undo;
}

/** What may be left to do about the note that was just saved. */
export function AfterSave({ saved, onDone }: { saved: LastSave; onDone: () => void }): JSX.Element {
  const { note } = saved;
  const addAnyway = async (): Promise<void> => {
    // It is another note after all, so the first was not met again, and did not answer its topic.
    await notebook.undo(saved.undo);
    forgetUndo(saved.undo);
    const { undo } = await notebook.save(saved.input, { anyway: true });
    toastUndo(`Saved ${quoted(saved.input.text)}.`, undo);
    onDone();
  };
  return (
    <>
      <HeldQuestion note={note} />
      {saved.repeated && (
        <div class="notice row">
          <p class="grow">
            You already noted “<NoteText as="bdi" text={note.text} inline />” on {formatDay(note.day)}. That
            note is stronger now, and no copy was made.
          </p>
          <Button label="Add anyway" run={addAnyway} />
        </div>
      )}
    </>
  );
}
