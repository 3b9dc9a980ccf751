import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Note } from "../../worker/notes/note.ts";
import { useAction } from "../notebook/useAction.ts";
import { Button } from "../ui/Button.tsx";
import { Failure } from "../ui/Failure.tsx";
import { saveEdits } from "./change.ts";
import { editDraftOf } from "./edit-drafts.ts";
import { isComposing, isSavingEnter } from "./keys.ts";
import { SecretOffer } from "./SecretOffer.tsx";

export function TextEditor({ note, onClose }: { note: Note; onClose: () => void }): JSX.Element {
  const { text: draft, setText: setDraft, details, change } = editDraftOf(note.id);
  const [isCleared, setCleared] = useState(false);
  const field = useRef<HTMLTextAreaElement>(null);
  useLayoutEffect(() => {
    field.current?.focus();
    field.current?.setSelectionRange(field.current.value.length, field.current.value.length);
  }, []);

  const close = (): void => {
    setDraft("");
    onClose();
  };
  const save = useAction(() => saveEdits(note, field.current?.value).then(onClose), { inline: true });
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.key === "Escape" && !isComposing(event)) close();
    if (!isSavingEnter(event)) return;
    event.preventDefault();
    save.run();
  };
  const onInput = ({ value }: HTMLTextAreaElement): void => {
    setDraft(value);
    setCleared(value === "");
  };
  return (
    <div class="stack tight">
      <textarea
        ref={field}
        aria-label="Text"
        dir="auto"
        rows={3}
        value={draft || (isCleared ? "" : note.text)}
        onInput={(event) => onInput(event.currentTarget)}
        onKeyDown={onKeyDown}
      />
      <div class="row end">
        <p class="grow muted small">
          {details.private && !note.private ? "It will be private." : "The old text is kept, crossed out."}
        </p>
        <Button label="Cancel" onClick={close} />
        <Button label="Save correction" class="primary" disabled={save.busy} onClick={() => save.run()} />
      </div>
      {!(details.private ?? note.private) && (
        <SecretOffer text={draft} onAccept={() => change({ private: true })} />
      )}
      <Failure error={save.error} />
    </div>
  );
}
