import type { JSX } from "preact";
import type { NotePatch } from "../../worker/api/edits.ts";
import type { NoteRef } from "../../worker/context/preview.ts";
import { NoteText } from "../note/NoteText.tsx";
import { notebook } from "../notebook/bridge.ts";
import { useAction } from "../notebook/useAction.ts";
import { asOf } from "../shell/scope.ts";
import { Button } from "../ui/Button.tsx";
import { quoted } from "../ui/format.ts";
import { toastUndo } from "../ui/toast.ts";

const NAMED_BY = 40;

/** Pin, exclude, or take back in. A choice holds from now on, so the past offers none. */
export function NoteChoices({ note, excluded }: { note: NoteRef; excluded?: boolean }): JSX.Element | null {
  const edit = useAction(async ({ currentTarget }: Event, patch: NotePatch, done: string) => {
    const heading = (currentTarget as HTMLElement).closest("section")?.querySelector("h2");
    toastUndo(done, (await notebook.edit(note.id, patch)).undo);
    // The row is about to go or move, and would take the focus with it.
    if (heading && !("pinned" in patch && heading.dataset.keepsRows)) heading.focus({ preventScroll: true });
  });
  const words = quoted(note.text);
  if (asOf.value) return null;
  const name = [...note.text].slice(0, NAMED_BY).join("");
  if (excluded) {
    return (
      <Button
        label="Include"
        aria-label={`Include: ${name}`}
        onClick={(event) => edit.run(event, { excluded: false }, `Agents may see ${words} again.`)}
      />
    );
  }
  const pinDone = note.pinned
    ? `Unpinned ${words}.`
    : `Pinned ${words}. It comes right after your rules in every context.`;
  return (
    <span class="context-choices">
      <Button
        icon="pin"
        aria-label={`Pin: ${name}`}
        title={note.pinned ? "Unpin" : "Pin: always include it"}
        aria-pressed={note.pinned}
        onClick={(event) => edit.run(event, { pinned: !note.pinned }, pinDone)}
      />
      <Button
        icon="close"
        aria-label={`Leave out: ${name}`}
        title="Leave it out of every context"
        onClick={(event) =>
          edit.run(event, { excluded: true }, `Left out ${words}. No agent gets it from now on.`)
        }
      />
    </span>
  );
}

export function ChoiceList({ notes, excluded }: { notes: NoteRef[]; excluded?: boolean }): JSX.Element {
  return (
    <ul class="context-notes small">
      {notes.map((note) => (
        <li key={note.id}>
          <NoteText as="p" text={note.text} />
          <NoteChoices note={note} excluded={excluded} />
        </li>
      ))}
    </ul>
  );
}
