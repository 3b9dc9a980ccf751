import type { JSX } from "preact";
import { useId } from "preact/hooks";
import type { Note } from "../../worker/notes/note.ts";
import type { DiffLine } from "../../worker/replies/diff.ts";
import type { Choice } from "../../worker/replies/plan.ts";
import type { Action } from "../../worker/replies/step.ts";
import { NoteText } from "../note/NoteText.tsx";
import { notebook } from "../notebook/bridge.ts";
import { useQuery } from "../notebook/useQuery.ts";
import { hrefOf } from "../shell/router.ts";

const NAMES: Record<string, string> = {
  RULE: "New rule",
  FACT: "New fact",
  NOTE: "New note",
  NEXT: "In progress",
  REPLACE: "Replace",
  DROP: "Retract",
  SAME: "Still true",
  SUMMARY: "Summary",
};

/** For a line that "Accept all" passes over. */
const ANYWAY: Partial<Record<Action, string>> = {
  add: "Add as a new note",
  "replace-newer": "Replace the newer note",
  replace: "Add beside it",
};

interface Props {
  line: DiffLine;
  project: string | null;
  /** Whether to look for a note that a new one might replace. */
  suggests: boolean;
  choice: Choice;
  onChoose(choice: Choice): void;
}

export function usualChoice({ status, actions }: DiffLine): Choice {
  return status === "new" ? actions[0] : "skip";
}

export function DiffRow({ line, project, suggests, choice, onChoose }: Props): JSX.Element {
  const { item, status, actions, targets, writes, problem, remark } = line;
  const isAddition = suggests && status === "new" && actions[0] === "add";
  const likeness = useQuery(
    async () => (isAddition ? (await notebook.similar(item.text, { project }))[0] : undefined),
    [isAddition, item.text, project],
  ).data;
  const id = useId();
  const isCompared = status === "refused" && targets.length > 1;
  const strikes =
    choice === "drop" || choice === "replace-newer" || (choice === "replace" && status === "new");
  const isRepeat = targets.length > 0 && item.keyword !== "REPLACE" && item.keyword !== "DROP";
  const name =
    status === "known" ? "Known" : isRepeat && item.keyword !== "SAME" ? "Met again" : NAMES[item.keyword];
  const showsText =
    item.text !== "" && item.keyword !== "DROP" && !targets.some(({ text }) => text === item.text);

  return (
    <li class={choice === "skip" ? "reply-line skipped" : "reply-line"} data-status={status}>
      {status === "new" ? (
        <label class="reply-tick">
          <input
            type="checkbox"
            aria-labelledby={id}
            checked={choice !== "skip"}
            onChange={({ currentTarget }) => onChoose(currentTarget.checked ? actions[0] : "skip")}
          />
        </label>
      ) : (
        <span class="reply-tick" />
      )}
      <div class="stack tight">
        <div id={id} class="stack tight">
          <div class="row">
            <span class={status === "new" ? "chip accent" : status === "refused" ? "chip warning" : "chip"}>
              {name}
            </span>
            {status !== "known" && writes?.basis && <span class="chip">{writes.basis}</span>}
            {status === "new" && writes && writes.project !== project && (
              <span class="chip">in every project</span>
            )}
            {targets.length === 0 && item.ids.length > 0 && (
              <code class="small muted">{item.ids.join(" ")}</code>
            )}
          </div>
          {targets.map((note) => (
            <Target key={note.id} note={note} struck={strikes} compared={isCompared} />
          ))}
          {showsText && (
            <p class={choice === "skip" || isRepeat ? "reply-text" : "reply-text added"} dir="auto">
              {isCompared && <span class="chip">proposed</span>} <NoteText text={item.text} />
            </p>
          )}
        </div>
        {item.keyword === "DROP" && item.text && (
          <p class="small muted">
            Because: <bdi>{item.text}</bdi>
          </p>
        )}
        {remark && <p class="small muted">{remark}</p>}
        {problem && <p class="notice warning">{problem}</p>}
        {isAddition && likeness && choice !== "skip" && (
          <label class="small">
            <input
              type="checkbox"
              checked={choice.startsWith("replace:")}
              onChange={({ currentTarget }) =>
                onChoose(currentTarget.checked ? `replace:${likeness.note.id}` : "add")
              }
            />
            <span>
              Let it replace a note that is much like it: <bdi class="muted">{likeness.note.text}</bdi>
            </span>
          </label>
        )}
        {status === "known" && actions.length > 0 && (
          <label class="small muted">
            <input
              type="checkbox"
              aria-describedby={id}
              checked={choice !== "skip"}
              onChange={({ currentTarget }) => onChoose(currentTarget.checked ? actions[0] : "skip")}
            />
            Add anyway
          </label>
        )}
        {status === "refused" && actions.length > 0 && (
          <select
            aria-label={`What to do with line ${item.line}`}
            aria-describedby={id}
            value={choice}
            onChange={({ currentTarget }) => onChoose(currentTarget.value as Choice)}
          >
            <option value="skip">Skip</option>
            {actions.map((action) => (
              <option key={action} value={action}>
                {ANYWAY[action]}
              </option>
            ))}
          </select>
        )}
      </div>
    </li>
  );
}

function Target({ note, struck, compared }: { note: Note; struck: boolean; compared: boolean }): JSX.Element {
  const text = <NoteText text={note.text} />;
  const isStruck = struck || note.status !== "current";
  return (
    <p class={isStruck ? "reply-text removed" : "reply-text"}>
      {compared && note.status === "current" && <span class="chip">now</span>}{" "}
      {isStruck && <span class="visually-hidden">Struck: </span>}
      <bdi>{isStruck ? <s>{text}</s> : text}</bdi>{" "}
      <a class="small" href={hrefOf(`/note/${note.id}`)} aria-label={`Details of note ${note.shortId}`}>
        {note.shortId}
      </a>
    </p>
  );
}
