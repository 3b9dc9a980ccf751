import type { JSX } from "preact";
import { useEffect, useId, useRef, useState } from "preact/hooks";
import type { ReplyDiff } from "../../worker/replies/diff.ts";
import type { Choice, Choices } from "../../worker/replies/plan.ts";
import type { Report } from "../../worker/report.ts";
import { notebook } from "../notebook/bridge.ts";
import { useAction } from "../notebook/useAction.ts";
import { useQuery } from "../notebook/useQuery.ts";
import { hrefOf } from "../shell/router.ts";
import { choiceOf, type ProjectChoice, textOf } from "../shell/scope.ts";
import { Busy } from "../ui/Busy.tsx";
import { Failure } from "../ui/Failure.tsx";
import { plural } from "../ui/format.ts";
import { Icon } from "../ui/Icon.tsx";
import { announce, toast, toastUndo } from "../ui/toast.ts";
import { AgentQuestions } from "./AgentQuestions.tsx";
import { DiffRow, usualChoice } from "./DiffRow.tsx";
import { reopenReply } from "./paste.ts";

/** Each suggestion is a search, made again with each change of the log. */
const MOST_SUGGESTED = 40;

interface Props {
  title: string;
  text: string;
  expected: ProjectChoice;
  /** Each new value moves the focus to the main button. */
  takesFocus?: unknown;
  /** What accepting did, once it is done. */
  outcome?: string;
  /** Whether to offer the answer to SEARCH and ZOOM. A linked folder gets it in a file. */
  answers?: boolean;
  onAccepted(outcome: string): unknown;
  onDismiss(): unknown;
}

/** What the person chose, and for which text. It holds while that text only grows, as an inbox does. */
interface Chosen {
  text: string;
  choices: Choices;
  into?: ProjectChoice;
}

export function Diff({
  title,
  text,
  expected,
  takesFocus,
  outcome,
  answers,
  onAccepted,
  onDismiss,
}: Props): JSX.Element {
  const [chosen, setChosen] = useState<Chosen>({ text, choices: {} });
  const { choices, into }: Omit<Chosen, "text"> = text.startsWith(chosen.text) ? chosen : { choices: {} };
  const options = { project: expected, into };
  const diff = useQuery(
    async () => ({ text, onAccepted, onDismiss, blocks: await notebook.replyDiff(text, options) }),
    [text, expected, into],
  );
  // An inbox may have grown since. Only what is on the screen is accepted or dismissed.
  const shown = diff.data && text.startsWith(diff.data.text) ? diff.data : undefined;
  const blocks = shown?.blocks ?? [];
  const lines = blocks.flatMap((block) => block.lines);
  const questions = blocks.flatMap((block) => block.questions);
  const taken = lines.filter((line) => (choices[line.key] ?? usualChoice(line)) !== "skip").length;
  const isUsual = lines.every((line) => (choices[line.key] ?? usualChoice(line)) === usualChoice(line));
  const offers = !outcome && lines.some(({ actions, status }) => actions.length > 0 && status !== "known");
  const [card, heading] = [useRef<HTMLElement>(null), useId()];

  useEffect(() => {
    if (diff.busy || !diff.data) return;
    if (!outcome) announce(`${title}: ${summaryOf(blocks)}`);
    if (takesFocus || outcome)
      card.current?.querySelector<HTMLElement>(".primary:enabled, [data-next]")?.focus();
  }, [diff.busy, takesFocus, outcome]);

  const accept = useAction(async () => {
    if (!shown) return;
    const { result, undo } = await notebook.acceptReply(shown.text, { ...options, choices });
    const said = outcomeOf(result);
    if (result.changes === 0) toast(said);
    else {
      toastUndo(said, async () => {
        await notebook.undo(undo);
        await reopenReply(shown.text);
      });
    }
    await shown.onAccepted(said);
  });
  const dismiss = useAction(async () => {
    await (shown?.onDismiss ?? onDismiss)();
    document.querySelector<HTMLElement>("main h1")?.focus();
    if (offers) toastUndo("Reply dismissed.", () => reopenReply(text));
  });

  return (
    <section ref={card} class="card stack reply" aria-labelledby={heading}>
      <div class="row spread">
        <div class="grow reply-heading">
          <h2 id={heading} dir="auto">
            {title}
          </h2>
          {shown && <p class="muted small">{outcome ?? summaryOf(blocks)}</p>}
        </div>
        <div class="row">
          {outcome && (
            <a class="button" href={hrefOf("/context")} data-next={questions.length === 0 || undefined}>
              Go to the context
            </a>
          )}
          <button type="button" class="quiet" onClick={() => dismiss.run()}>
            {offers ? "Dismiss" : "Close"}
          </button>
          {!outcome && (offers || taken > 0) && (
            <button type="button" class="primary" disabled={taken === 0} onClick={() => accept.run()}>
              <Icon name="check" /> {isUsual ? "Accept all" : `Accept ${taken} of ${lines.length}`}
            </button>
          )}
        </div>
      </div>
      <Failure error={diff.error} retry={diff.retry} />
      {!shown && diff.busy && <Busy label="Reading the reply…" />}
      {answers && questions.length > 0 && (
        <AgentQuestions text={text} options={options} questions={questions} primary={!offers} />
      )}
      {!outcome &&
        blocks.map((block, index) => (
          <div key={index} class="stack tight">
            {block.project !== blocks[index - 1]?.project && (
              <Destination
                block={block}
                onChange={(project) => setChosen({ text, choices, into: project })}
              />
            )}
            {block.problems.map(({ message }) => (
              <p key={message} class="notice warning">
                {message}
              </p>
            ))}
            {block.lines.length > 0 && (
              <ul class="list">
                {block.lines.map((line) => (
                  <DiffRow
                    key={line.key}
                    line={line}
                    project={block.project}
                    suggests={lines.length <= MOST_SUGGESTED}
                    choice={choices[line.key] ?? usualChoice(line)}
                    onChoose={(choice: Choice) =>
                      setChosen({ text, into, choices: { ...choices, [line.key]: choice } })
                    }
                  />
                ))}
              </ul>
            )}
          </div>
        ))}
    </section>
  );
}

function Destination({
  block,
  onChange,
}: {
  block: ReplyDiff;
  onChange(into: ProjectChoice): void;
}): JSX.Element {
  const { data } = useQuery(() => notebook.projects(), []);
  const names = new Set([...(data?.projects ?? []).map(({ name }) => name), block.project ?? []].flat());
  return (
    <label class="row small muted reply-destination">
      Goes to
      <select
        value={textOf(block.project)}
        onChange={({ currentTarget }) => onChange(choiceOf(currentTarget.value))}
      >
        <option value={textOf(null)}>No project</option>
        {[...names].map((name) => (
          <option key={name} value={textOf(name)}>
            {name === block.project && block.isNewProject ? `${name} (a new project)` : name}
          </option>
        ))}
      </select>
    </label>
  );
}

function summaryOf(blocks: ReplyDiff[]): string {
  const lines = blocks.flatMap((block) => block.lines);
  const count = (status: string): number => lines.filter((line) => line.status === status).length;
  const problems =
    blocks.flatMap((block) => block.problems).length + lines.filter((line) => line.problem).length;
  return [
    count("new") > 0 ? plural(count("new"), "change") : "Nothing new",
    count("known") > 0 && `${count("known")} already known`,
    problems > 0 && plural(problems, "problem"),
  ]
    .filter(Boolean)
    .join(", ");
}

function outcomeOf({ added, changes, problems }: Report & { changes: number }): string {
  const done = changes === 0 ? "Nothing changed" : `Accepted ${plural(changes, "change")}`;
  return `${done}${added > 0 ? `, with ${plural(added, "new note")}` : ""}.${problems.length > 0 ? ` The reply had ${plural(problems.length, "problem")}.` : ""}`;
}
