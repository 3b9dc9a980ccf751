import type { JSX } from "preact";
import { useEffect, useId, useRef, useState } from "preact/hooks";
import type { Diff as Changes } from "../../worker/replies/diff.ts";
import type { Choices, Outcome } from "../../worker/replies/plan.ts";
import { notebook } from "../notebook/bridge.ts";
import { useAction } from "../notebook/useAction.ts";
import { useQuery } from "../notebook/useQuery.ts";
import { hrefOf } from "../shell/router.ts";
import type { ProjectChoice } from "../shell/scope.ts";
import { Busy } from "../ui/Busy.tsx";
import { Failure } from "../ui/Failure.tsx";
import { plural } from "../ui/format.ts";
import { Icon } from "../ui/Icon.tsx";
import { announce, toast, toastError, toastUndo } from "../ui/toast.ts";
import { useChoices } from "../ui/useChoices.ts";
import { AgentQuestions } from "./AgentQuestions.tsx";
import { Destination } from "./Destination.tsx";
import { DiffRow } from "./DiffRow.tsx";

const ROWS = 100;
const UNTOUCHED: { choices: Choices; into: Record<number, string | null> } = { choices: {}, into: {} };

interface Props {
  title: string;
  text: string;
  expected: ProjectChoice;
  /** Under which key the ticks are kept, and what they belong to. */
  choicesOf: [key: string, subject: string];
  /** Each new value moves the focus to the main button. */
  takesFocus?: unknown;
  /** What accepting did, once it is done. */
  outcome?: string;
  /** A linked folder gets the answer to SEARCH and ZOOM in a file; a pasted reply is offered it here. */
  isPasted?: boolean;
  /** It was accepted, with this outcome, or else dismissed. */
  onSettled(outcome?: string): unknown;
  /** That was undone. */
  onReopened(): unknown;
}

export function Diff(props: Props): JSX.Element {
  const { title, text, expected, choicesOf, takesFocus, outcome, isPasted, onSettled, onReopened } = props;
  const [{ choices, into }, choose] = useChoices(...choicesOf, UNTOUCHED);
  const [rows, setRows] = useState(ROWS);
  const options = { project: expected, into, choices };
  const query = useQuery(
    async () => ({
      text,
      options,
      onSettled,
      onReopened,
      diff: await notebook.replyDiff(text, { ...options, rows }),
    }),
    [text, expected, into, choices, rows],
  );
  const projects = useQuery(() => notebook.projects(), []).data?.projects.map(({ name }) => name) ?? [];
  // An inbox may have grown since. Only what is on the screen is accepted or dismissed.
  const shown = query.data && text.startsWith(query.data.text) ? query.data : undefined;
  const { replies = [], questions = [], counts, isCut } = shown?.diff ?? {};
  const offers = !outcome && counts !== undefined && counts.offered + counts.chosen > 0;
  const [card, heading] = [useRef<HTMLElement>(null), useId()];

  useEffect(() => {
    if (!shown) return;
    if (!outcome) announce(`${title}: ${summaryOf(shown.diff)}`);
    if (takesFocus || outcome)
      card.current
        ?.querySelector<HTMLElement>(".primary:enabled, [data-next]")
        ?.focus({ preventScroll: !outcome });
  }, [shown?.text, takesFocus, outcome]);

  const accept = useAction(async () => {
    if (!shown) return;
    // A tick of a moment ago is on the screen before its diff has come.
    const isCurrent = shown.options.choices === choices && shown.options.into === into;
    const { fingerprint } = isCurrent
      ? shown.diff
      : await notebook.replyDiff(shown.text, { ...options, rows: 1 });
    const { result, undo } = await notebook.acceptReply(shown.text, { ...options, fingerprint });
    const said = outcomeOf(result);
    await shown.onSettled(said);
    if (result.changes === 0) return toast(said);
    const after = async (isUndone: boolean): Promise<unknown> =>
      isUndone ? shown.onReopened() : shown.onSettled(said);
    toastUndo(said, undo, { after: (isUndone) => void after(isUndone).catch(toastError) });
  });
  const dismiss = useAction(async () => {
    const seen = shown ?? props;
    await seen.onSettled();
    document.querySelector<HTMLElement>("main h1")?.focus();
    if (offers || !isPasted)
      toastUndo("Dismissed the reply.", async () => seen.onReopened(), {
        redo: async () => seen.onSettled(),
      });
  });

  return (
    <section ref={card} class="card stack reply" aria-labelledby={heading}>
      <div class="reply-heading">
        <h2 id={heading} dir="auto">
          {title}
        </h2>
        {shown && <p class="muted small">{outcome ?? summaryOf(shown.diff)}</p>}
      </div>
      <Failure error={query.error} retry={query.retry} />
      {!shown && query.busy && <Busy label="Reading the reply…" />}
      {isPasted && questions.length > 0 && (
        <AgentQuestions text={text} options={options} questions={questions} primary={!offers} />
      )}
      {!outcome &&
        replies.map((reply, place) => (
          <div key={place} class="stack tight">
            <Destination
              reply={reply}
              projects={projects}
              onChange={(project) => choose({ choices, into: { ...into, [place]: project } })}
            />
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
                    choice={query.busy ? choices[line.key] : undefined}
                    onChoose={(choice) => choose({ into, choices: { ...choices, [line.key]: choice } })}
                  />
                ))}
              </ul>
            )}
          </div>
        ))}
      {!outcome && isCut && (
        <p class="notice row">
          <span class="grow">The reply goes on. Accepting takes the rest of it too.</span>
          <button type="button" onClick={() => setRows(rows + ROWS)}>
            Show more
          </button>
        </p>
      )}
      <div
        class={
          offers && isPasted
            ? "row end action-bar reply-actions at-thumb"
            : "row end action-bar reply-actions"
        }
      >
        {offers && counts.reachAll > 0 && (
          <p class="grow small reply-reach">
            {plural(counts.reachAll, "change reaches", "changes reach")} every project.
          </p>
        )}
        <button type="button" class="quiet" onClick={() => dismiss.run()}>
          {offers ? "Dismiss" : "Close"}
        </button>
        {outcome && (
          <a class="button" href={hrefOf("/context")} data-next={questions.length === 0 || undefined}>
            Go to the context
          </a>
        )}
        {offers && (
          <button type="button" class="primary" disabled={counts.chosen === 0} onClick={() => accept.run()}>
            <Icon name="check" />{" "}
            {counts.overruled === 0 ? "Accept all" : `Accept ${counts.chosen} of ${counts.lines}`}
          </button>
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
