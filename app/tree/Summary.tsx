import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Period } from "../../worker/tree/periods.ts";
import { isComposing } from "../note/keys.ts";
import { NoteText } from "../note/NoteText.tsx";
import { notebook } from "../notebook/bridge.ts";
import { useAction } from "../notebook/useAction.ts";
import { asOf } from "../shell/scope.ts";
import { Button } from "../ui/Button.tsx";
import { useDraft } from "../ui/draft.ts";
import { Failure } from "../ui/Failure.tsx";
import { plural } from "../ui/format.ts";
import { toastUndo } from "../ui/toast.ts";
import { daysOf } from "./days.ts";

/** A period's summary, with the means to write, edit and discard it. */
export function Summary({ period, offersWriting }: { period: Period; offersWriting: boolean }): JSX.Element {
  const { id, text, written, outdated, takesSummary, writtenFrom } = period;
  const [draft, setDraft] = useDraft(`summary/${id}`);
  const [editing, setEditing] = useState(draft !== "");
  const actions = useRef<HTMLDivElement>(null);
  const returning = useRef(false);
  useEffect(() => {
    if (returning.current && !editing) actions.current?.querySelector("button")?.focus();
  }, [editing]);
  const discard = async (): Promise<void> => {
    const title = actions.current?.closest(".period")?.querySelector("button");
    const { result: others, undo } = await notebook.discardSummary(id);
    const too = others > 0 ? `, and ${plural(others, "summary", "summaries")} written from it` : "";
    toastUndo(`Discarded the summary of ${daysOf(period)}${too}.`, undo);
    title?.focus();
  };
  const close = (): void => {
    returning.current = true;
    setDraft("");
    setEditing(false);
  };

  if (editing && !asOf.value) return <Editor period={period} onClose={close} />;
  return (
    <>
      <p dir="auto" class={written ? undefined : "period-excerpts small muted"}>
        {text ? <NoteText text={text} /> : "All of its notes are private, left out or no longer true."}
      </p>
      {outdated && (
        <p class="notice small">
          Its notes have changed since this was written, so no agent gets it: <s dir="auto">{outdated}</s>
        </p>
      )}
      {!asOf.value && (
        <div ref={actions} class="row period-actions">
          {(written || (takesSummary && (outdated || offersWriting))) && (
            <Button icon="edit" class="quiet" onClick={() => setEditing(true)}>
              {written ? "Edit" : outdated ? "Amend" : "Write"} summary
            </Button>
          )}
          {(written || outdated) && (
            <Button icon="trash" label="Discard summary" class="quiet" run={discard} />
          )}
        </div>
      )}
      {!asOf.value && writtenFrom > 0 && (
        <p class="small muted">
          Discarding it also discards {plural(writtenFrom, "summary", "summaries")} written from it.
        </p>
      )}
    </>
  );
}

function Editor({ period, onClose }: { period: Period; onClose: () => void }): JSX.Element {
  const [draft, setDraft] = useDraft(`summary/${period.id}`);
  // Only what was typed is kept as a draft, so that merely opening the editor stores no note's words.
  const [text, setText] = useState(draft || (period.outdated ?? period.text));
  const type = (typed: string): void => {
    setText(typed);
    setDraft(typed);
  };
  const field = useRef<HTMLTextAreaElement>(null);
  useEffect(() => field.current?.focus(), []);
  const write = async (): Promise<void> => {
    const { undo } = await notebook.writeSummary(period.id, text);
    toastUndo(`Saved the summary of ${daysOf(period)}.`, undo);
    onClose();
  };
  const save = useAction(write, { inline: true });
  const onKey = (event: KeyboardEvent): void => {
    if (isComposing(event)) return;
    if (event.key === "Escape") onClose();
    if (event.key !== "Enter") return;
    event.preventDefault();
    save.run();
  };
  return (
    <form class="stack tight" onSubmit={save.run}>
      <textarea
        ref={field}
        rows={4}
        dir="auto"
        aria-label={`Summary of ${daysOf(period)}`}
        value={text}
        onInput={(event) => type(event.currentTarget.value)}
        onKeyDown={onKey}
      />
      <p class="small muted">
        {period.outdated
          ? "Take out whatever is now private or no longer true."
          : "One or two sentences. A context uses them when the notes themselves do not fit."}
      </p>
      <Failure error={save.error} />
      <div class="row">
        <Button label="Save summary" type="submit" class="primary" />
        <Button label="Cancel" onClick={onClose} />
      </div>
    </form>
  );
}
