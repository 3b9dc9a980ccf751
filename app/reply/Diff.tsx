import type { JSX } from "preact";
import { useEffect, useId, useRef, useState } from "preact/hooks";
import type { Diff as Changes } from "../../worker/replies/diff.ts";
import type { Outcome } from "../../worker/replies/plan.ts";
import { ProjectField } from "../note/ProjectField.tsx";
import { notebook } from "../notebook/bridge.ts";
import { useQuery } from "../notebook/useQuery.ts";
import { project } from "../shell/scope.ts";
import { Busy } from "../ui/Busy.tsx";
import { Button } from "../ui/Button.tsx";
import { plural } from "../ui/format.ts";
import { announce, toast, toastUndo } from "../ui/toast.ts";
import { AgentQuestions } from "./AgentQuestions.tsx";
import { DiffRow } from "./DiffRow.tsx";
import { openReply, type Pasted, pasted } from "./paste.ts";

const ROWS = 100;
const TITLE = "Pasted reply";

function change(more: Partial<Pasted>): void {
  pasted.value = { ...pasted.peek(), ...more };
}

export function Diff(): JSX.Element {
  const { text, choices, into, pastedAt, outcome } = pasted.value;
  const [rows, setRows] = useState(ROWS);
  const options = { project: project.value, into, choices };
  const query = useQuery(
    async () => ({ text, options, diff: await notebook.replyDiff(text, { ...options, rows }) }),
    [text, options.project, into, choices, rows],
  );
  const shown = query.data?.text === text ? query.data : undefined;
  const { replies = [], questions = [], counts, isCut } = shown?.diff ?? {};
  const offers = !outcome && counts !== undefined && counts.offered + counts.chosen > 0;
  const [card, heading] = [useRef<HTMLElement>(null), useId()];

  useEffect(() => {
    if (!shown) return;
    if (!outcome) announce(`${TITLE}: ${summaryOf(shown.diff)}`);
    if (pastedAt || outcome)
      card.current
        ?.querySelector<HTMLElement>(".primary:enabled, [data-next]")
        ?.focus({ preventScroll: !outcome });
  }, [shown?.text, pastedAt, outcome]);
  useEffect(() => {
    if (shown && pasted.peek().text === text) change({ isIdle: !offers });
  }, [shown?.text, offers, pastedAt]);

  // Another reply may have come by the time of an Undo or a Redo.
  const settle = (said?: string): void => {
    if (pasted.peek().text === text)
      pasted.value = said ? { text, choices, into, outcome: said } : { text: "" };
  };
  const reopen = (): void => {
    if (pasted.peek().outcome || pasted.peek().text === "") pasted.value = { text, choices, into };
    else openReply(text);
  };

  const accept = async (): Promise<void> => {
    if (!shown) return;
    // A tick of a moment ago is on the screen before its diff has come.
    const isCurrent = shown.options.choices === choices && shown.options.into === into;
    const { fingerprint } = isCurrent
      ? shown.diff
      : await notebook.replyDiff(shown.text, { ...options, rows: 1 });
    const { result, undo } = await notebook.acceptReply(shown.text, { ...options, fingerprint });
    const said = outcomeOf(result);
    settle(said);
    if (result.changes === 0) return toast(said);
    toastUndo(said, undo, { after: (isUndone) => (isUndone ? reopen() : settle(said)) });
  };
  const dismiss = (): void => {
    settle();
    document.querySelector<HTMLElement>("main h1")?.focus();
    if (offers) toastUndo("Dismissed the reply.", async () => reopen(), { redo: async () => settle() });
  };

  return (
    <section ref={card} class="card stack reply" aria-labelledby={heading}>
      <div class="reply-heading">
        <h2 id={heading}>{TITLE}</h2>
        {shown && <p class="muted small">{outcome ?? summaryOf(shown.diff)}</p>}
      </div>
      {query.failure}
      {!shown && query.busy && <Busy label="Reading the reply…" />}
      {questions.length > 0 && (
        <AgentQuestions text={text} options={options} questions={questions} primary={!offers} />
      )}
      {!outcome &&
        replies.map((reply, place) => (
          <div key={place} class="stack tight">
            <div class="row small muted reply-destination">
              <ProjectField
                label="Goes to"
                value={reply.project}
                onChange={(name) => change({ into: { ...into, [place]: name } })}
              />
              {reply.isNewProject && <span class="chip">a new project</span>}
            </div>
            {reply.problems.map((message) => (
              <p key={message} class="notice warning">
                {message}
              </p>
            ))}
            {reply.lines.length > 0 && (
              <ul class="list">
                {reply.lines.map((line) => (
                  <DiffRow
                    key={line.key}
                    line={line}
                    project={reply.project}
                    choice={query.busy ? choices?.[line.key] : undefined}
                    onChoose={(choice) => change({ choices: { ...choices, [line.key]: choice } })}
                  />
                ))}
              </ul>
            )}
          </div>
        ))}
      {!outcome && isCut && (
        <p class="notice row">
          <span class="grow">The reply goes on. Accepting takes the rest of it too.</span>
          <Button label="Show more" onClick={() => setRows(rows + ROWS)} />
        </p>
      )}
      <div class={`row end action-bar reply-actions${offers ? " at-thumb" : ""}`}>
        {offers && counts.reachAll > 0 && (
          <p class="grow small reply-reach">
            {plural(counts.reachAll, "change reaches", "changes reach")} every project.
          </p>
        )}
        <Button label={offers ? "Dismiss" : "Close"} class="quiet" onClick={dismiss} />
        {outcome && (
          <a class="button" href="#/context" data-next={questions.length === 0 || undefined}>
            Go to the context
          </a>
        )}
        {offers && (
          <Button
            icon="check"
            label={counts.overruled === 0 ? "Accept all" : `Accept ${counts.chosen} of ${counts.lines}`}
            class="primary"
            disabled={counts.chosen === 0}
            run={accept}
          />
        )}
      </div>
    </section>
  );
}

function summaryOf({ counts }: Changes): string {
  return [
    counts.new > 0 ? plural(counts.new, "change") : "Nothing new",
    counts.known > 0 && `${counts.known} already known`,
    counts.problems > 0 && plural(counts.problems, "problem"),
  ]
    .filter(Boolean)
    .join(", ");
}

function outcomeOf({ added, changes, problems }: Outcome): string {
  const done = changes === 0 ? "Nothing changed" : `Accepted ${plural(changes, "change")}`;
  return `${done}${added > 0 ? `, with ${plural(added, "new note")}` : ""}.${problems.length > 0 ? ` The reply had ${plural(problems.length, "problem")}.` : ""}`;
}
