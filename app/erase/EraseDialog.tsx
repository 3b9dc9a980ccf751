import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Note } from "../../worker/notes/note.ts";
import { NoteText } from "../note/NoteText.tsx";
import { notebook } from "../notebook/bridge.ts";
import { useQuery } from "../notebook/useQuery.ts";
import { pinned } from "../shell/scope.ts";
import { Dialog } from "../ui/Dialog.tsx";
import { plural } from "../ui/format.ts";
import { Tick } from "../ui/Tick.tsx";
import { Confirmation } from "./Confirmation.tsx";

interface Outcomes {
  onClose: () => void;
  /** Called after `onClose`, if something was erased. */
  onErased?: () => void;
}

export function EraseDialog({
  target,
  onClose,
  onErased,
}: Outcomes & { target: { note: Note } | { project: string | null } }): JSX.Element {
  const finish = (): void => {
    onClose();
    onErased?.();
  };
  return "note" in target ? (
    <EraseNote note={target.note} onClose={onClose} onErased={finish} />
  ) : (
    <EraseProject project={target.project} onClose={onClose} onErased={finish} />
  );
}

function EraseNote({ note, onClose, onErased }: Required<Outcomes> & { note: Note }): JSX.Element {
  const [whole, setWhole] = useState(false);
  const versions = useQuery(() => notebook.previewErasure({ chain: note.id }), [note.id]).data?.notes ?? 1;
  return (
    <Dialog title="Erase this note?" onClose={onClose}>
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
      <Confirmation
        target={whole ? { chain: note.id } : { notes: [note.id] }}
        onCancel={onClose}
        onErased={onErased}
      />
    </Dialog>
  );
}

function EraseProject({
  project,
  onClose,
  onErased,
}: Required<Outcomes> & { project: string | null }): JSX.Element {
  const [isSure, setSure] = useState(false);
  const [meant] = useState(() => pinned(project));
  return (
    <Dialog
      title={project === null ? "Erase all notes without a project?" : `Erase the project “${project}”?`}
      onClose={onClose}
    >
      <Tick checked={isSure} onChange={setSure}>
        Yes, erase every note in it, private and outdated ones too
      </Tick>
      <Confirmation target={{ project: meant }} blocked={!isSure} onCancel={onClose} onErased={onErased} />
    </Dialog>
  );
}
