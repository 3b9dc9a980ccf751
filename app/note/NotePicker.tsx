import "./note.css";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Note } from "../../worker/notes/note.ts";
import { useRead } from "../notebook/useRead.ts";
import { Button } from "../ui/Button.tsx";
import { Failure } from "../ui/Failure.tsx";
import { Field } from "../ui/Field.tsx";
import { formatDay } from "../ui/format.ts";
import { useSettled } from "../ui/useSettled.ts";
import { NoteText } from "./NoteText.tsx";

const SHOWN = 5;

interface Props {
  label: string;
  onPick: (note: Note) => void;
  /** The ids of notes not to offer. */
  except: readonly string[];
}

/** A current note, picked by words from its text. */
export function NotePicker({ label, onPick, except }: Props): JSX.Element {
  const [typed, setTyped] = useState("");
  const query = useSettled(typed.trim());
  const limit = SHOWN + except.length;
  const { data, busy, error } = useRead(query !== "" && "recall", query, { includePrivate: true, limit });
  const found = (query ? (data?.hits ?? []) : [])
    .map(({ note }) => note)
    .filter(({ id, status }) => status === "current" && !except.includes(id))
    .slice(0, SHOWN);
  const pick = (note: Note, button: HTMLElement): void => {
    button.closest(".note-picker")?.querySelector("input")?.focus();
    setTyped("");
    onPick(note);
  };
  return (
    <div class="note-picker stack tight">
      <Field
        label={label}
        type="search"
        dir="auto"
        placeholder="Type a few words from the note"
        value={typed}
        onText={setTyped}
        // Enter would submit the form around it.
        onKeyDown={(event) => event.key === "Enter" && event.preventDefault()}
      />
      {found.map((note) => (
        <Button key={note.id} onClick={(event) => pick(note, event.currentTarget)}>
          <NoteText as="span" class="near-text" text={note.text} inline />
          <span class="near-about">{formatDay(note.day)}</span>
        </Button>
      ))}
      {query && !busy && !error && found.length === 0 && (
        <p class="muted small" role="status">
          No current note has those words. Try fewer, or other ones.
        </p>
      )}
      <Failure error={error} />
    </div>
  );
}
