import type { JSX } from "preact";
import type { Note } from "../../worker/notes/note.ts";
import { useAction } from "../notebook/useAction.ts";
import { nameOf } from "../shell/scope.ts";
import { Button } from "../ui/Button.tsx";
import { Choice } from "../ui/Choice.tsx";
import { Failure } from "../ui/Failure.tsx";
import { SHELF_LABEL, SHELF_OPTIONS } from "../ui/plain-words.ts";
import { Tick } from "../ui/Tick.tsx";
import { AttributeFields } from "./AttributeFields.tsx";
import { saveEdits } from "./change.ts";
import { widerReach } from "./details-words.ts";
import { editDraftOf } from "./edit-drafts.ts";
import { ProjectField } from "./ProjectField.tsx";
import { ReplacesField } from "./ReplacesField.tsx";

export function DetailsForm({ note, readOnly }: { note: Note; readOnly: boolean }): JSX.Element {
  const { details, change } = editDraftOf(note.id);
  // The origin of a chat's note is a code, which would tell the person nothing.
  const origin = note.from === "a chat" ? note.from : note.origin;
  const value = { ...note, origin, ...details } as Note;
  const isChanged = Object.keys(details).length > 0;
  const wider = widerReach(note, value);
  const save = useAction(() => saveEdits(note), { inline: true });
  return (
    <form onSubmit={save.run}>
      <fieldset class="stack" disabled={readOnly}>
        <div class="columns">
          <ProjectField label="Project" value={value.project} onChange={(project) => change({ project })} />
          <Choice
            label={SHELF_LABEL}
            options={SHELF_OPTIONS}
            value={value.shelf}
            onChange={(shelf) => change({ shelf })}
          />
        </div>
        <Tick checked={value.private} onChange={(isPrivate) => change({ private: isPrivate })}>
          Private: no agent gets it
        </Tick>
        <AttributeFields value={value} onChange={change} />
        <ReplacesField
          note={{ ...value, project: nameOf(value.project) }}
          onChange={(replaces) => change({ replaces })}
        />
        <Failure error={save.error} />
        <div class={isChanged ? "stack form-bar" : undefined}>
          {/* In the bar, so that it is in sight whenever Save is. */}
          {wider && (
            <p class="notice warning" role="status">
              {wider}
            </p>
          )}
          <div class="row">
            <Button label="Save details" type="submit" class={isChanged ? "primary" : undefined} />
            {isChanged && (
              <>
                <Button label="Discard" class="quiet" onClick={() => change(null)} />
                <span class="muted small">Not saved yet</span>
              </>
            )}
          </div>
        </div>
      </fieldset>
    </form>
  );
}
