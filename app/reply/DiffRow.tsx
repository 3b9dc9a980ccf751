import type { JSX } from "preact";
import { useId } from "preact/hooks";
import type { Note } from "../../worker/notes/note.ts";
import type { DiffLine } from "../../worker/replies/diff.ts";
import type { Choice } from "../../worker/replies/plan.ts";
import type { Action } from "../../worker/replies/step.ts";
import { NearNotes } from "../note/NearNotes.tsx";
import { NoteText } from "../note/NoteText.tsx";
import { Select } from "../ui/Choice.tsx";
import { quoted } from "../ui/format.ts";
import { BASIS_WORDS } from "../ui/plain-words.ts";
import { Tick } from "../ui/Tick.tsx";

const NAMES: Record<string, string> = {
  RULE: "New rule",
  FACT: "New fact",
  NOTE: "New event",
  NEXT: "Open task",
  REPLACE: "Replace",
  DROP: "Retract",
  SAME: "Still true",
  WHEN: "When it matters",
  SUMMARY: "Summary",
};
/** For a line that "Accept all" passes over. */
const ANYWAY: Partial<Record<Action, string>> = {
  add: "Add as a new note",
  "replace-newer": "Replace the newer note",
  replace: "Add beside it",
  drop: "Retract it",
};

interface Props {
  line: DiffLine;
  project: string | null;
  /** A choice that the line does not show yet. */
  choice?: Choice;
  onChoose(choice: Choice): void;
}

export function DiffRow({ line, project, choice, onChoose }: Props): JSX.Element {
  const { item, status, actions, targets, nearest, writes, inherits, problem } = line;
  const id = useId();
  const action = Array.isArray(choice) ? "replace" : (choice ?? line.chosen ?? "skip");
  const isTaken = action !== "skip";
  const picked = Array.isArray(choice) ? choice : choice ? [] : line.strikes;
  const isRepeat = targets.length > 0 && item.keyword !== "REPLACE" && item.keyword !== "DROP";
  const keyword = actions[0] === "annotate" ? "WHEN" : item.keyword;
  const isAgain = isRepeat && keyword !== "SAME" && keyword !== "WHEN";
  const name = status === "known" ? "Known" : isAgain ? "Came up again" : NAMES[keyword];
  const when = item.keyword === "WHEN" ? item.text : item.when;
  const showsText =
    item.text !== "" &&
    item.keyword !== "DROP" &&
    item.keyword !== "WHEN" &&
    !(isRepeat && targets.some(({ text }) => text === item.text));
  const tick = { checked: isTaken, onChange: (isOn: boolean) => onChoose(isOn ? actions[0] : "skip") };

  return (
    <li class={isTaken ? "reply-line" : "reply-line skipped"} data-status={status}>
      {status === "new" ? (
        <Tick class="reply-tick" aria-labelledby={id} {...tick} />
      ) : (
        <span class="reply-tick" />
      )}
      <div class="stack tight">
        <div id={id} class="stack tight">
          <div class="row">
            <span class={status === "new" ? "chip accent" : status === "refused" ? "chip warning" : "chip"}>
              {name}
            </span>
            {status !== "known" && writes?.basis && <span class="chip">{BASIS_WORDS[writes.basis]}</span>}
          </div>
          {targets.map((note) => (
            <Target key={note.id} note={note} line={line} />
          ))}
          {showsText && (
            <p class={isTaken && !isRepeat ? "reply-text added" : "reply-text"} dir="auto">
              {compares(line) && <span class="chip">proposed</span>} <NoteText text={item.text} />
            </p>
          )}
        </div>
        {when && (
          <p class="small muted">
            Matters for: <bdi>{when}</bdi>
          </p>
        )}
        {item.keyword === "DROP" && item.text && (
          <p class="small muted">
            Because: <bdi>{item.text}</bdi>
          </p>
        )}
        {problem && <p class="notice warning">{problem}</p>}
        <NearNotes
          notes={nearest}
          ticked={picked}
          project={project}
          disabled={!isTaken}
          onToggle={(note, isOn) =>
            onChoose(isOn ? [...picked, note.id] : picked.filter((other) => other !== note.id))
          }
        />
        {status === "known" && actions.length > 0 && (
          <Tick class="small muted" aria-describedby={id} {...tick}>
            Add anyway
          </Tick>
        )}
        {status === "refused" && actions.length > 0 && (
          <Select<Action | "skip">
            label={`What to do with line ${item.line}`}
            aria-describedby={id}
            options={[["skip", "Skip"], ...actions.map((each) => [each, ANYWAY[each] ?? ""] as const)]}
            value={action}
            onChange={onChoose}
          />
        )}
        {line.reachesAll && (
          <p class="notice warning">
            That note has no project and holds everywhere, so this changes it in every project, not only in{" "}
            <bdi>{project}</bdi>.
          </p>
        )}
        {inherits.length > 0 && (
          <p class="small muted">
            The new version stays: <bdi>{inherits.join(", ")}</bdi>.
          </p>
        )}
        {line.remarks.length > 0 && <p class="small muted">{line.remarks.join(" ")}</p>}
      </div>
    </li>
  );
}

function compares({ status, targets }: DiffLine): boolean {
  return status === "refused" && targets.length > 1;
}

function Target({ note, line }: { note: Note; line: DiffLine }): JSX.Element {
  const text = <NoteText text={note.text} />;
  const isCrossedOut = line.strikes.includes(note.id) || note.status !== "current";
  return (
    <p class={isCrossedOut ? "reply-text removed" : "reply-text"}>
      {compares(line) && note.status === "current" && <span class="chip">now</span>}{" "}
      {isCrossedOut && <span class="visually-hidden">Crossed out: </span>}
      <bdi>{isCrossedOut ? <s>{text}</s> : text}</bdi>{" "}
      <a class="small" href={`#/note/${note.id}`} aria-label={`Details of note ${quoted(note.text)}`}>
        Details
      </a>
    </p>
  );
}
