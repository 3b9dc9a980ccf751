import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { NoteInFull } from "../../worker/api/notes.ts";
import type { Note } from "../../worker/notes/note.ts";
import { isRefusal } from "../../worker/refusal.ts";
import { HandedOut } from "../context/HandedOut.tsx";
import { HeldQuestion } from "../erase/HeldQuestion.tsx";
import { InRepository } from "../projects/InRepository.tsx";
import { Conflict } from "../review/Conflict.tsx";
import { LessonProgress } from "../review/LessonProgress.tsx";
import { ScoreDetails } from "../review/ScoreDetails.tsx";
import { asOf } from "../shell/scope.ts";
import { useVisitState } from "../shell/visits.ts";
import { Busy } from "../ui/Busy.tsx";
import { Button } from "../ui/Button.tsx";
import { Empty } from "../ui/Empty.tsx";
import { formatDay, plural } from "../ui/format.ts";
import { Screen } from "../ui/Screen.tsx";
import { DetailsForm } from "./DetailsForm.tsx";
import { editDraftOf } from "./edit-drafts.ts";
import { MoreActions, NoteActions } from "./NoteActions.tsx";
import { NoteLabels } from "./NoteLabels.tsx";
import { dateOf, NoteRow } from "./NoteRow.tsx";
import { NoteText } from "./NoteText.tsx";
import { TextEditor } from "./TextEditor.tsx";
import { useFollowedNote } from "./useFollowedNote.ts";

const [VERSIONS_AT_FIRST, MORE_VERSIONS] = [10, 100];

/** The editor gives the focus back to Edit, also on the screen of the version that it made. */
let closedAt = Number.NEGATIVE_INFINITY;

export default function NoteScreen({ id }: { id: string }): JSX.Element {
  const [versions, setVersions] = useVisitState("versions", VERSIONS_AT_FIRST);
  const { data, error, failure, isBehind } = useFollowedNote(id, versions);
  return (
    <Screen title="Note">
      {isRefusal(error, "NotFound") ? (
        <Empty icon="search" title="This note is not here">
          <p>
            {asOf.value
              ? "It had not been written by that day."
              : "It was erased or undone, or has not reached this device."}
          </p>
          <a href="#/">Go to your notes</a>
        </Empty>
      ) : (
        failure
      )}
      {!data && !error && <Busy />}
      {isBehind && (
        <p class="notice warning" role="status">
          This note was changed elsewhere. Saving applies your changes to its newest version.
        </p>
      )}
      {data && (
        <>
          <Head {...data} />
          <History {...data} onMore={() => setVersions(versions + MORE_VERSIONS)} />
          <Details note={data.note} />
        </>
      )}
    </Screen>
  );
}

function Head({ note, chain, conflicts }: NoteInFull): JSX.Element {
  const [isOpened, setEditing] = useState(false);
  const isPresent = !asOf.value;
  const isCurrent = note.status === "current";
  const text = <NoteText text={note.text} />;
  const close = (): void => {
    closedAt = performance.now();
    setEditing(false);
  };
  useEffect(() => {
    if (!isOpened && performance.now() - closedAt < 2000)
      document.querySelector<HTMLElement>("[data-edit]")?.focus();
  }, [isOpened, closedAt]);
  return (
    <>
      <div class="card stack">
        {isPresent && (isOpened || editDraftOf(note.id).text) ? (
          <TextEditor note={note} onClose={close} />
        ) : (
          <>
            <p class="note-text note-full" dir="auto">
              {isCurrent ? text : <s>{text}</s>}
            </p>
            <div class="note-labels">
              <time dateTime={note.time}>{dateOf(note)}</time>
              <NoteLabels note={note} />
              {note.from && !note.by && <bdi class="note-remark">from {note.from}</bdi>}
            </div>
            {note.source && !(note.via === "paste" && note.source.startsWith(note.origin ?? "")) && (
              <p class="muted small">
                Source: <NoteText as="bdi" text={note.source} />
              </p>
            )}
            {isPresent && (
              <NoteActions note={note} latest={chain.at(-1) ?? note} onEdit={() => setEditing(true)} />
            )}
          </>
        )}
      </div>
      {isPresent && <HeldQuestion note={note} />}
      {isPresent && conflicts.length > 0 && <Conflict notes={[note, ...conflicts]} />}
      {isPresent && isCurrent && <InRepository note={note} />}
    </>
  );
}

function History({ note, chain, versions, onMore }: NoteInFull & { onMore: () => void }): JSX.Element | null {
  if (versions < 2) return null;
  return (
    <section class="stack tight" aria-labelledby="history">
      <h2 id="history" class="eyebrow">
        History
      </h2>
      <ol class="note-history" reversed start={versions}>
        {chain.toReversed().map((version) => (
          <li key={version.id} aria-current={version.id === note.id || undefined}>
            <NoteRow note={version} />
          </li>
        ))}
      </ol>
      {chain.length < versions && (
        <Button onClick={onMore}>Show more of {plural(versions - chain.length, "earlier version")}</Button>
      )}
    </section>
  );
}

function Details({ note }: { note: Note }): JSX.Element {
  const [isOpen, setOpen] = useVisitState("details", Object.keys(editDraftOf(note.id).details).length > 0);
  return (
    <section aria-label="Details">
      <details open={isOpen} onToggle={(event) => setOpen(event.currentTarget.open)}>
        <summary>Details</summary>
        {isOpen && (
          <div class="stack">
            {!asOf.value && <MoreActions note={note} />}
            {note.status === "current" && <LessonProgress note={note} />}
            <DetailsForm note={note} readOnly={Boolean(asOf.value)} />
            <hr />
            <ScoreDetails note={note} />
            <HandedOut id={note.id} />
            <p class="muted small">
              Written on {formatDay(note.written)} at {note.written.slice(11, 16)}. Agents know it as{" "}
              <code>{note.shortId}</code>.
            </p>
          </div>
        )}
      </details>
    </section>
  );
}
