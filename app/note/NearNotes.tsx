import "./note.css";
import type { JSX } from "preact";
import type { Note } from "../../worker/notes/note.ts";
import { formatDay } from "../ui/format.ts";
import { Icon } from "../ui/Icon.tsx";
import { Tick } from "../ui/Tick.tsx";
import { NoteText } from "./NoteText.tsx";

type Near = Pick<Note, "id" | "text"> & Partial<Pick<Note, "day" | "project" | "private">>;

interface Props<T extends Near> {
  notes: readonly T[];
  /** The ids of those that the new text is to replace. */
  ticked: readonly string[];
  onToggle: (note: T, ticked: boolean) => void;
  /** Where the new text goes. A note from anywhere else says where it is. */
  project?: string | null;
  disabled?: boolean;
}

/** The current notes that a new text may have made untrue. A tick crosses one out. */
export function NearNotes<T extends Near>(props: Props<T>): JSX.Element | null {
  const { notes, ticked, onToggle, project, disabled } = props;
  if (notes.length === 0) return null;
  return (
    <fieldset class="near-notes" disabled={disabled}>
      <legend>Does this change one of these?</legend>
      {notes.map((note) => (
        <Tick
          key={note.id}
          title={note.text}
          checked={ticked.includes(note.id)}
          onChange={(isOn) => onToggle(note, isOn)}
        >
          <span class="visually-hidden">This replaces </span>
          <NoteText as="span" class="near-text" text={note.text} inline />
          <span class="near-about">
            {note.private && <Icon name="lock" />}
            {note.project !== undefined && project !== undefined && note.project !== project ? (
              <bdi>{note.project ?? "no project"}</bdi>
            ) : (
              note.day && formatDay(note.day, { relative: true })
            )}
          </span>
        </Tick>
      ))}
    </fieldset>
  );
}
