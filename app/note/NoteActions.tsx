import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { NotePatch } from "../../worker/api/edits.ts";
import type { Note } from "../../worker/notes/note.ts";
import { EraseDialog } from "../erase/EraseDialog.tsx";
import { useAction } from "../notebook/useAction.ts";
import { Icon, type IconName } from "../ui/Icon.tsx";
import { changeNote } from "./change.ts";

type Offer = [label: string, icon: IconName, patch: NotePatch, done: string];

export function NoteActions({ note, onEdit }: { note: Note; onEdit: () => void }): JSX.Element {
  const [erasing, setErasing] = useState(false);
  const change = useAction((patch: NotePatch, done: string) => changeNote(note, patch, done));
  return (
    <div class="row">
      {note.status !== "replaced" && (
        <button type="button" class="primary" onClick={onEdit}>
          <Icon name="edit" />
          Edit
        </button>
      )}
      {offersFor(note).map(([label, icon, patch, done]) => (
        // Keyed by what it changes, so that the focus stays when Pin turns into Unpin.
        <button key={Object.keys(patch)[0]} type="button" onClick={() => change.run(patch, done)}>
          <Icon name={icon} />
          {label}
        </button>
      ))}
      <button type="button" class="danger" onClick={() => setErasing(true)}>
        <Icon name="trash" />
        Erase…
      </button>
      {erasing && <EraseDialog target={{ note }} onClose={() => setErasing(false)} />}
    </div>
  );
}

function offersFor({ status, shelf, until, lesson, pinned, excluded }: Note): Offer[] {
  const stillTrue: Offer = ["Still true", "check", { checked: true }, "Marked as checked today."];
  const retract: Offer = ["Retract", "minus", { retracted: true }, "Retracted. Agents no longer see it."];
  if (status === "retracted") return [["Restore", "undo", { retracted: false }, "Restored."]];
  if (status === "replaced") return [retract];
  if (status === "expired") return shelf === "state" && !until ? [stillTrue, retract] : [retract];
  const offers: (Offer | false)[] = [
    lesson?.earned === false && [
      "Confirm rule",
      "check",
      { confirmed: true },
      "The rule applies from now on.",
    ],
    (shelf === "fact" || shelf === "state") && stillTrue,
    pinned
      ? ["Unpin", "pin", { pinned: false }, "Unpinned."]
      : ["Pin", "pin", { pinned: true, excluded: false }, "Pinned to its project's contexts."],
    excluded && ["Include in contexts", "plus", { excluded: false }, "It can be in contexts again."],
    retract,
  ];
  return offers.filter((offer) => offer !== false);
}
