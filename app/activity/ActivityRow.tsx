import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { DeedRow, GivenRow } from "../../worker/agents/activity-list.ts";
import type { Note } from "../../worker/notes/note.ts";
import { notebook } from "../notebook/bridge.ts";
import { useAction } from "../notebook/useAction.ts";
import { useQuery } from "../notebook/useQuery.ts";
import { hrefOf } from "../shell/router.ts";
import { Failure } from "../ui/Failure.tsx";
import { plural, quoted } from "../ui/format.ts";
import { Icon } from "../ui/Icon.tsx";
import { toastUndo } from "../ui/toast.ts";
import { agentTitle } from "./agent-title.ts";

const TIME = new Intl.DateTimeFormat("en-GB", { timeStyle: "short" });
const VERBS: Record<DeedRow["kind"], string> = {
  wrote: "saved",
  replaced: "replaced",
  dropped: "retracted",
  requested: "asked to change",
  changed: "changed details of",
  repeated: "came across again",
  summarised: "wrote a summary",
};

export function ActivityRow({ row }: { row: DeedRow | GivenRow }): JSX.Element {
  return (
    <li class="row spread">
      <div class="grow stack tight">
        <p class="small muted">
          <time>{TIME.format(row.written)}</time> <bdi class="activity-agent">{agentTitle(row.agent)}</bdi>{" "}
          {row.kind === "given" ? "was given" : VERBS[row.kind]}{" "}
          {row.project !== null && (
            <span class="chip">
              <Icon name="folder" />
              <bdi>{row.project}</bdi>
            </span>
          )}
        </p>
        {row.kind === "given" ? <Given row={row} /> : <Done row={row} />}
      </div>
      {row.kind !== "given" && <Reversal row={row} />}
    </li>
  );
}

function Done({ row: { kind, note, older, words, stands } }: { row: DeedRow }): JSX.Element {
  return (
    <>
      {older.map((each) => (
        <NoteLine key={each.id} note={each} isStruck={stands} />
      ))}
      {note && <NoteLine note={note} isStruck={kind === "dropped" && stands} />}
      {words && (
        <p class={note ? "small muted" : "activity-text"} dir="auto">
          {words}
        </p>
      )}
    </>
  );
}

function Reversal({ row: { id, agent, kind, note, words, stands } }: { row: DeedRow }): JSX.Element {
  const what = `${agentTitle(agent)} ${VERBS[kind]} ${quoted(note?.text ?? words)}`;
  const undo = useAction(async () => {
    const done = await notebook.undoDeed(id);
    toastUndo(`Took back: ${what}.`, done.undo);
  });
  if (!stands) return <span class="chip">{kind === "requested" ? "Answered" : "Taken back"}</span>;
  if (kind === "requested")
    return (
      <a class="button" href={hrefOf("/review")}>
        Answer in Review
      </a>
    );
  return (
    <button type="button" aria-label={`Undo: ${what}`} onClick={() => undo.run()}>
      Undo
    </button>
  );
}

function Given({ row: { as, noteIds } }: { row: GivenRow }): JSX.Element {
  const [isOpen, setOpen] = useState(false);
  const how =
    as === "answer" ? "in answer to a search" : as === "summaries" ? "to summarise" : "as its memory";
  if (noteIds.length === 0) return <p>No notes {how}</p>;
  return (
    <details onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary>
        {plural(noteIds.length, "note")} {how}
      </summary>
      {isOpen && <GivenNotes ids={noteIds} />}
    </details>
  );
}

function GivenNotes({ ids }: { ids: string[] }): JSX.Element {
  const { data, error, retry } = useQuery(() => notebook.notesWithIds(ids), [ids.join()]);
  if (!data) return <Failure error={error} retry={retry} />;
  return (
    <div class="stack tight">
      {data.map((note) => (
        <NoteLine key={note.id} note={note} isStruck={note.status !== "current"} />
      ))}
      {data.length < ids.length && (
        <p class="small muted">And {plural(ids.length - data.length, "note")} since erased or undone.</p>
      )}
    </div>
  );
}

function NoteLine({ note: { id, text }, isStruck }: { note: Note; isStruck: boolean }): JSX.Element {
  return (
    <a class="activity-text" dir="auto" href={hrefOf(`/note/${id}`)}>
      {isStruck ? <s>{text}</s> : text}
    </a>
  );
}
