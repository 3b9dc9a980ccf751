import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { NoteInFull } from "../../worker/api/notes.ts";
import { isRefusal } from "../../worker/refusal.ts";
import { HandedOut } from "../context/HandedOut.tsx";
import { notebook } from "../notebook/bridge.ts";
import { useQuery } from "../notebook/useQuery.ts";
import { Conflict } from "../review/Conflict.tsx";
import { LessonProgress } from "../review/LessonProgress.tsx";
import { ScoreDetails } from "../review/ScoreDetails.tsx";
import { StillMentioned } from "../review/StillMentioned.tsx";
import { hrefOf } from "../shell/router.ts";
import { asOf } from "../shell/scope.ts";
import { Busy } from "../ui/Busy.tsx";
import { useDraft } from "../ui/draft.ts";
import { Empty } from "../ui/Empty.tsx";
import { Failure } from "../ui/Failure.tsx";
import { Screen } from "../ui/Screen.tsx";
import { DetailsForm } from "./DetailsForm.tsx";
import { editDraftKey } from "./edit-drafts.ts";
import { NoteActions } from "./NoteActions.tsx";
import { NoteLabels } from "./NoteLabels.tsx";
import { dateOf, NoteRow } from "./NoteRow.tsx";
import { NoteText } from "./NoteText.tsx";
import { TextEditor } from "./TextEditor.tsx";

export default function NoteScreen({ id }: { id: string }): JSX.Element {
  const { data, error, retry } = useQuery(
    () => notebook.noteInFull(id, { asOf: asOf.value }),
    [id, asOf.value],
  );
  return (
    <Screen title="Note">
      {isRefusal(error, "NotFound") ? (
        <Empty icon="search" title="This note is not here">
          <p>
            {asOf.value
              ? "It had not been written by that day."
              : "It was erased or undone, or has not reached this device."}
          </p>
          <a href={hrefOf("/")}>Go to the journal</a>
        </Empty>
      ) : (
        <Failure error={error} retry={retry} />
      )}
      {data ? <Whole {...data} /> : !error && <Busy />}
    </Screen>
  );
}

function Whole({ note, chain, conflicts }: NoteInFull): JSX.Element {
  const [isOpened, setEditing] = useState(false);
  const [unsavedEdit] = useDraft(editDraftKey(note.id));
  const isPresent = !asOf.value;
  const isCurrent = note.status === "current";
  const text = <NoteText text={note.text} />;
  return (
    <>
      <div class="card stack">
        {isPresent && (isOpened || unsavedEdit) ? (
          <TextEditor note={note} onClose={() => setEditing(false)} />
        ) : (
          <>
            <p class="note-text note-full" dir="auto">
              {isCurrent ? text : <s>{text}</s>}
            </p>
            <div class="note-labels">
              <time dateTime={note.time}>{dateOf(note)}</time>
              <NoteLabels note={note} />
            </div>
            {isCurrent && <LessonProgress note={note} />}
            {note.source && (
              <p class="muted small">
                Source:{" "}
                <bdi>
                  <NoteText text={note.source} />
                </bdi>
              </p>
            )}
            {isPresent && <NoteActions note={note} onEdit={() => setEditing(true)} />}
          </>
        )}
      </div>
      {isPresent && conflicts.length > 0 && <Conflict notes={[note, ...conflicts]} />}
      {isPresent && isCurrent && note.replaces.length > 0 && <StillMentioned id={note.id} />}
      {chain.length > 1 && (
        <section class="stack tight" aria-labelledby="history">
          <h2 id="history">History</h2>
          <ol class="list">
            {chain.map((version) => (
              <li key={version.id} aria-current={version.id === note.id || undefined}>
                <NoteRow note={version} />
              </li>
            ))}
          </ol>
        </section>
      )}
      <section class="stack" aria-labelledby="details">
        <h2 id="details">Details</h2>
        <DetailsForm note={note} readOnly={!isPresent} />
      </section>
      <ScoreDetails note={note} />
      <HandedOut id={note.id} />
    </>
  );
}
