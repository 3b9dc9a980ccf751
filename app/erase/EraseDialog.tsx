import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Note } from "../../worker/notes/note.ts";
import { NoteText } from "../note/NoteText.tsx";
import { notebook } from "../notebook/bridge.ts";
import { useQuery } from "../notebook/useQuery.ts";
import { pinned } from "../shell/scope.ts";
import { plural } from "../ui/format.ts";
import { Tick } from "../ui/Tick.tsx";
import { Confirmation } from "./Confirmation.tsx";

interface Props<Target> {
  target: Target;
  onClose: () => void;
}

export function EraseDialog({
  target,
  onClose,
}: Props<{ note: Note } | { project: string | null }>): JSX.Element {
  if ("note" in target) return <EraseNote target={target.note} onClose={onClose} />;
  return <EraseProject target={target.project} onClose={onClose} />;
}

function EraseNote({ target: note, onClose }: Props<Note>): JSX.Element {
  const [whole, setWhole] = useState(false);
  const versions = useQuery(() => notebook.previewErasure({ chain: note.id }), [note.id]).data?.notes ?? 1;
  return (
    <Confirmation
      title="Erase this note?"
      target={whole ? { chain: note.id } : { notes: [note.id] }}
      onClose={onClose}
    >
      <blockquote>
        <NoteText text={note.text} />
      </blockquote>
      {versions > 1 && (
        <fieldset>
          <legend>What to erase</legend>
          <label>
            <input type="radio" name="extent" checked={!whole} onChange={() => setWhole(false)} />
            Only this version
          </label>
          <label>
            <input type="radio" name="extent" checked={whole} onChange={() => setWhole(true)} />
            All {plural(versions, "version")}
          </label>
        </fieldset>
      )}
    </Confirmation>
  );
}

function EraseProject({ target: project, onClose }: Props<string | null>): JSX.Element {
  const [isSure, setSure] = useState(false);
  const [meant] = useState(() => pinned(project));
  return (
    <Confirmation
      title={project === null ? "Erase all notes without a project?" : `Erase the project “${project}”?`}
      target={{ project: meant }}
      blocked={!isSure}
      onClose={onClose}
    >
      <Tick checked={isSure} onChange={setSure}>
        Yes, erase every note in it, private and outdated ones too
      </Tick>
    </Confirmation>
  );
}
