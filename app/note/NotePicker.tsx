import "./note.css";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Note } from "../../worker/notes/note.ts";
import { notebook } from "../notebook/bridge.ts";
import { useQuery } from "../notebook/useQuery.ts";
import { Button } from "../ui/Button.tsx";
import { Failure } from "../ui/Failure.tsx";
import { formatDay } from "../ui/format.ts";
import { useSettled } from "../ui/useSettled.ts";
import { NoteText } from "./NoteText.tsx";

const SHOWN = 5;

interface Props {
  label: string;
  onPick: (note: Note) => void;
  /** As in a scope: undefined searches all projects. */
  project?: string | null;
  /** The ids of notes not to offer. */
  except?: readonly string[];
}

/** A current note, picked by words from its text. */
export function NotePicker({ label, onPick, project, except = [] }: Props): JSX.Element {
  const [typed, setTyped] = useState("");
  const query = useSettled(typed.trim());
  const limit = SHOWN + except.length;
  const { data, busy, error } = useQuery(
    async () => (query ? (await notebook.recall(query, { project, includePrivate: true, limit })).hits : []),
    [query, project, limit],
  );
  const found = (query ? (data ?? []) : [])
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
      <label class="field">
        {label}
        <input
          type="search"
          dir="auto"
          placeholder="Type a few words from the note"
          value={typed}
          onInput={(event) => setTyped(event.currentTarget.value)}
          // Enter would submit the form around it.
          onKeyDown={(event) => event.key === "Enter" && event.preventDefault()}
        />
      </label>
      {found.map((note) => (
        <Button key={note.id} onClick={(event) => pick(note, event.currentTarget)}>
          <span class="near-text" dir="auto">
            <NoteText text={note.text} inline />
          </span>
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
