import type { JSX } from "preact";
import type { Note } from "../../worker/notes/note.ts";
import { useRead } from "../notebook/useRead.ts";
import { Button } from "../ui/Button.tsx";
import { NotePicker } from "./NotePicker.tsx";
import { NoteText } from "./NoteText.tsx";

interface Props {
  note: Note;
  onChange: (replaces: string[]) => void;
}

/** The notes that this one replaces, and a search for one more. */
export function ReplacesField({ note: { id, replaces, project }, onChange }: Props): JSX.Element {
  return (
    <div class="stack tight">
      <NotePicker
        label="Replaces an older note"
        except={[id, ...replaces]}
        onPick={(older) => onChange([...replaces, older.id])}
      />
      {replaces.map((older) => (
        <Older
          key={older}
          id={older}
          project={project}
          onRemove={() => onChange(replaces.filter((other) => other !== older))}
        />
      ))}
    </div>
  );
}

type OlderProps = Pick<Note, "id" | "project"> & { onRemove: () => void };

function Older({ id, project, onRemove }: OlderProps): JSX.Element {
  const { data, error } = useRead("noteInFull", id, { versions: 1 });
  const text = data?.note.text ?? (error ? "A note that is no longer here" : "");
  return (
    <div class="row">
      <NoteText as="s" class="near-text" text={text} inline />
      {data && data.note.project !== project && (
        <span class="chip warning">in {data.note.project ?? "no project"}</span>
      )}
      <Button icon="close" aria-label={`Do not replace “${text}”`} onClick={onRemove} />
    </div>
  );
}
