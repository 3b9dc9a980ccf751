import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Note } from "../../worker/notes/note.ts";
import { NoteText } from "../note/NoteText.tsx";
import { useRead } from "../notebook/useRead.ts";
import { pinned } from "../shell/scope.ts";
import { plural } from "../ui/format.ts";
import { Tick } from "../ui/Tick.tsx";
import { Confirmation } from "./Confirmation.tsx";

export function EraseNote({ note, onClose }: { note: Note; onClose: () => void }): JSX.Element {
  const [whole, setWhole] = useState(false);
  const versions = useRead("previewErasure", { chain: note.id }).data?.notes ?? 1;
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

export function EraseProject({ project, onClose }: { project: string; onClose: () => void }): JSX.Element {
  const [isSure, setSure] = useState(false);
  const [meant] = useState(() => pinned(project));
  return (
    <Confirmation
      title={`Erase the project “${project}”?`}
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
