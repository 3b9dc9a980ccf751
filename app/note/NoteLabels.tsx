import type { JSX } from "preact";
import type { Note } from "../../worker/notes/note.ts";
import { agentTitle } from "../review/agent-title.ts";
import { project } from "../shell/scope.ts";
import { formatDay } from "../ui/format.ts";
import { Icon } from "../ui/Icon.tsx";
import { BASIS_WORDS, SHELF_WORDS } from "../ui/plain-words.ts";

/** Whatever sets a note apart from a plain journal entry. */
export function NoteLabels({ note }: { note: Note }): JSX.Element {
  const { shelf, kind, importance, basis, status, lesson } = note;
  const isCurrent = status === "current";
  const warnings = [
    !isCurrent && status,
    note.conflictsWith.length > 0 && "conflict",
    isCurrent && note.lastKnown && "may be out of date",
    isCurrent && lesson && !lesson.earned && "proposed, not yet given to agents",
    note.held && "held back until you decide",
    note.withheld && "needs a newer release",
  ];
  const remarks = [
    kind !== "observation" && kind,
    importance !== "normal" && `${importance} importance`,
    (basis === "inferred" || basis === "suggested") && BASIS_WORDS[basis].toLowerCase(),
    note.by && `by ${agentTitle(note.by)}`,
    isCurrent && note.tier === "forgotten" && "faded",
    note.pinned && "pinned",
    note.excluded && !note.held && "left out of contexts",
    note.occurrences > 1 && `came up ${note.occurrences} times`,
    note.until && `until ${formatDay(note.until)}`,
    isCurrent && shelf === "fact" && note.checked && `last checked ${formatDay(note.checked)}`,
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
      {shelf !== "journal" && <span class="chip accent">{SHELF_WORDS[shelf].one}</span>}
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
