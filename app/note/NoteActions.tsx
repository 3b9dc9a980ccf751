import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { NotePatch } from "../../worker/api/edits.ts";
import type { Note } from "../../worker/notes/note.ts";
import { EraseNote } from "../erase/EraseDialog.tsx";
import { Button } from "../ui/Button.tsx";
import { quoted } from "../ui/format.ts";
import type { IconName } from "../ui/Icon.tsx";
import { changeNote, sayAgain } from "./change.ts";

/** `done` has a % where the note's words go. */
type Offer = [label: string, icon: IconName, patch: NotePatch, done: string];

const RETRACT: Offer = ["Retract", "minus", { retracted: true }, "Retracted %. Agents no longer hear it."];
const RESTORE: Offer = ["Restore", "undo", { retracted: false }, "Restored %."];
const STILL_TRUE: Offer = ["Still true", "check", { checked: true }, "Marked % as checked today."];
const UNPIN: Offer = ["Unpin", "pin", { pinned: false }, "Unpinned %."];
const PIN: Offer = [
  "Pin",
  "pin",
  { pinned: true, excluded: false },
  "Pinned %. It is in every context of its project.",
];

interface Props {
  note: Note;
  /** The last version of its chain. */
  latest: Note;
  onEdit: () => void;
}

/** The three things that one does with a note. */
export function NoteActions({ note, latest, onEdit }: Props): JSX.Element {
  const [erasing, setErasing] = useState(false);
  return (
    <div class="note-actions row">
      {note.status === "replaced" && latest.id === note.id ? (
        // What replaced it was erased.
        <Button label="Make it current again" class="primary" run={() => sayAgain(note)} />
      ) : note.status === "replaced" ? (
        <a class="button" href={`#/note/${latest.id}`}>
          Go to the latest version
        </a>
      ) : (
        <Button icon="edit" label="Edit" class="primary" data-edit onClick={onEdit} />
      )}
      <OfferButton note={note} offer={note.status === "retracted" ? RESTORE : RETRACT} />
      <Button icon="trash" label="Erase…" class="quiet" onClick={() => setErasing(true)} />
      {erasing && <EraseNote note={note} onClose={() => setErasing(false)} />}
    </div>
  );
}

/** The rarer ones, under Details. */
export function MoreActions({ note }: { note: Note }): JSX.Element {
  return (
    <div class="row">
      {rarerOffers(note).map((offer) => (
        // Keyed by what it changes, so that the focus stays when Pin turns into Unpin.
        <OfferButton key={Object.keys(offer[2])[0]} note={note} offer={offer} />
      ))}
    </div>
  );
}

function OfferButton({ note, offer: [label, icon, patch, done] }: { note: Note; offer: Offer }): JSX.Element {
  const message = done.split("%").join(quoted(note.text));
  return <Button icon={icon} label={label} run={() => changeNote(note, patch, message)} />;
}

function rarerOffers({ status, shelf, until, lesson, pinned, excluded, held }: Note): Offer[] {
  if (status === "expired" && shelf === "state" && !until) return [STILL_TRUE];
  if (status !== "current") return [];
  const offers: (Offer | false)[] = [
    pinned ? UNPIN : !held && PIN,
    (shelf === "fact" || shelf === "state") && STILL_TRUE,
    lesson?.earned === false && ["Confirm rule", "check", { confirmed: true }, "Confirmed the rule %."],
    excluded && !held && ["Include in contexts", "plus", { excluded: false }, "Let % into contexts again."],
  ];
  return offers.filter((offer) => offer !== false);
}
