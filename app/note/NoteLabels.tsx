import type { JSX } from "preact";
import type { Note } from "../../worker/notes/note.ts";
import { project } from "../shell/scope.ts";
import { formatDay } from "../ui/format.ts";
import { Icon } from "../ui/Icon.tsx";

/** Whatever sets a note apart from a plain journal entry. */
export function NoteLabels({ note }: { note: Note }): JSX.Element {
  const { shelf, kind, importance, basis, status, lesson } = note;
  const isCurrent = status === "current";
  // Importing a fact does not check it.
  const checked = note.checked ?? (note.imported ? undefined : note.day);
  const warnings = [
    !isCurrent && status,
    note.conflictsWith.length > 0 && "conflict",
    isCurrent && note.lastKnown && "last known",
    isCurrent && lesson && !lesson.earned && `candidate, ${Math.min(lesson.signals, 3)} of 3 signals`,
    note.withheld && "needs a newer release",
  ];
  const remarks = [
    kind !== "observation" && kind,
    importance !== "normal" && `${importance} importance`,
    (basis === "inferred" || basis === "suggested") && basis,
    isCurrent && note.tier === "forgotten" && "forgotten",
    note.pinned && "pinned",
    note.excluded && "excluded from contexts",
    note.occurrences > 1 && `met ${note.occurrences} times`,
    note.until && `until ${formatDay(note.until)}`,
    isCurrent && shelf === "fact" && (checked ? `last checked ${formatDay(checked)}` : "not checked yet"),
    note.section,
  ];
  return (
    <>
      {note.project !== null && note.project !== project.value && (
        <span class="chip">
          <Icon name="folder" />
          <bdi>{note.project}</bdi>
        </span>
      )}
      {shelf !== "journal" && <span class="chip accent">{shelf}</span>}
      {note.private && (
        <span class="chip">
          <Icon name="lock" />
          private
        </span>
      )}
      {warnings.map((text) => text && <span class="chip warning">{text}</span>)}
      {remarks.map((text) => text && <bdi class="note-remark">{text}</bdi>)}
    </>
  );
}
