import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { KINDS, SHELVES } from "../../worker/log/format/records.ts";
import type { Note } from "../../worker/notes/note.ts";
import { notebook } from "../notebook/bridge.ts";
import { useAction } from "../notebook/useAction.ts";
import { useQuery } from "../notebook/useQuery.ts";
import { Failure } from "../ui/Failure.tsx";
import { formatDay } from "../ui/format.ts";
import { toast } from "../ui/toast.ts";
import { AttributeFields, type Attributes, Choice } from "./AttributeFields.tsx";
import { changeNote } from "./change.ts";

/** Only what the person touched, so that a change from another tab meanwhile is not written over. */
type Changes = Attributes & { project?: string; replaces?: string };

export function DetailsForm({ note, readOnly }: { note: Note; readOnly: boolean }): JSX.Element {
  const [changes, setChanges] = useState<Changes>({});
  const { data } = useQuery(() => notebook.projects(), []);
  const value = { ...note, project: note.project ?? "", replaces: note.replaces.join(" "), ...changes };
  const change = (more: Changes): void => setChanges((earlier) => ({ ...earlier, ...more }));
  const isChanged = Object.keys(changes).length > 0;

  const save = useAction(
    async () => {
      if (!isChanged) return toast("Nothing was changed.");
      const replaces = changes.replaces?.split(/[\s,]+/).filter(Boolean);
      await changeNote(note, { ...changes, replaces }, "Details saved.");
      setChanges({});
    },
    { inline: true },
  );
  const onSubmit = (event: Event): void => {
    event.preventDefault();
    save.run();
  };
  return (
    <form onSubmit={onSubmit}>
      <fieldset class="stack" disabled={readOnly}>
        <div class="columns">
          <Choice
            label="Project"
            options={["", ...(data?.projects.map(({ name }) => name) ?? [])]}
            value={value.project}
            onChange={(project) => change({ project })}
          />
          <Choice
            label="Shelf"
            options={SHELVES}
            value={value.shelf}
            onChange={(shelf) => change({ shelf })}
          />
          <Choice label="Kind" options={KINDS} value={value.kind} onChange={(kind) => change({ kind })} />
        </div>
        <AttributeFields value={value as Attributes} onChange={change} />
        <label class="field">
          Replaces
          <input
            placeholder="The ids of older notes, apart by spaces"
            value={value.replaces}
            onInput={(event) => change({ replaces: event.currentTarget.value })}
          />
        </label>
        <Failure error={save.error} />
        <div class="row">
          <button type="submit" class={isChanged ? "primary" : undefined}>
            Save details
          </button>
          <span class="muted small">
            Id <code>{note.shortId}</code>, written on {formatDay(note.written)} at{" "}
            {note.written.slice(11, 16)}
          </span>
        </div>
      </fieldset>
    </form>
  );
}
