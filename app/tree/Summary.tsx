import type { ComponentChildren, JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { BlockInFull } from "../../worker/api/tree-view.ts";
import { NoteRow } from "../note/NoteRow.tsx";
import { NoteText } from "../note/NoteText.tsx";
import { notebook } from "../notebook/bridge.ts";
import { useAction } from "../notebook/useAction.ts";
import { asOf } from "../shell/scope.ts";
import { useDraft } from "../ui/draft.ts";
import { Failure } from "../ui/Failure.tsx";
import { Icon } from "../ui/Icon.tsx";
import { toastUndo } from "../ui/toast.ts";
import { daysOf, nameOf } from "./periods.ts";

interface Props {
  block: BlockInFull;
  /** Further actions. */
  children?: ComponentChildren;
}

/** What a block says: its note, or its summary with the means to write, edit and discard it. */
export function Summary({ block, children }: Props): JSX.Element {
  const [draft, setDraft] = useDraft(`summary/${block.id}`);
  const [editing, setEditing] = useState(draft !== "");
  const editButton = useRef<HTMLButtonElement>(null);
  const returning = useRef(false);
  useEffect(() => {
    if (returning.current && !editing) editButton.current?.focus();
  }, [editing]);
  const discard = useAction(async () => {
    const { undo } = await notebook.discardSummary(block.id);
    toastUndo("Summary discarded. The automatic one stands in.", undo);
    editButton.current?.focus();
  });

  if (block.note) return <NoteRow note={block.note} />;
  if (block.count === 1) return <p class="muted small">An erased note, {daysOf(block)}</p>;
  const close = (): void => {
    returning.current = true;
    setDraft("");
    setEditing(false);
  };
  const canWrite = !asOf.value && block.text !== "";
  return (
    <div class="stack tight">
      <p class="row small muted">
        {nameOf(block)}
        {block.text && (
          <span class={block.written ? "chip accent" : "chip"}>
            {block.written ? "Written" : "Automatic"}
          </span>
        )}
        {block.open && <span class="chip">Still growing</span>}
      </p>
      {editing && !asOf.value ? (
        <Editor block={block} draft={draft} onInput={setDraft} onClose={close} />
      ) : (
        <>
          <p dir="auto" class={block.text ? undefined : "muted"}>
            {block.text ? (
              <NoteText text={block.text} />
            ) : (
              "All of its notes are private, excluded or no longer true."
            )}
          </p>
          {block.outdated && (
            <p class="notice small">
              Its notes have changed since this was written, so no agent gets it:{" "}
              <s dir="auto">{block.outdated}</s>
            </p>
          )}
          <div class="row tree-actions">
            {children}
            {canWrite && (!block.open || block.written) && (
              <button ref={editButton} type="button" class="quiet" onClick={() => setEditing(true)}>
                <Icon name="edit" /> {block.written ? "Edit" : block.outdated ? "Amend" : "Write"} summary
              </button>
            )}
            {!asOf.value && (block.written || block.outdated) && (
              <button type="button" class="quiet" onClick={() => discard.run()}>
                <Icon name="trash" /> Discard summary
              </button>
            )}
          </div>
        </>
      )}
    </div>
  );
}

interface EditorProps {
  block: BlockInFull;
  draft: string;
  onInput: (text: string) => void;
  onClose: () => void;
}

function Editor({ block, draft, onInput, onClose }: EditorProps): JSX.Element {
  // Only what was typed is kept as a draft, so that merely opening the editor stores no note's words.
  const [text, setText] = useState(draft || (block.outdated ?? block.text));
  const type = (typed: string): void => {
    setText(typed);
    onInput(typed);
  };
  const field = useRef<HTMLTextAreaElement>(null);
  useEffect(() => field.current?.focus(), []);
  const save = useAction(
    async (event: Event) => {
      event.preventDefault();
      toastUndo("Summary saved.", (await notebook.writeSummary(block.id, text)).undo);
      onClose();
    },
    { inline: true },
  );
  const onKey = (event: KeyboardEvent): void => {
    // Safari sends the Enter that confirms IME input with key code 229.
    if (event.isComposing || event.keyCode === 229) return;
    if (event.key === "Enter") save.run(event);
    if (event.key === "Escape") onClose();
  };
  return (
    <form class="stack tight" onSubmit={save.run}>
      <textarea
        ref={field}
        rows={4}
        dir="auto"
        aria-label={`Summary of ${nameOf(block)}`}
        value={text}
        onInput={(event) => type(event.currentTarget.value)}
        onKeyDown={onKey}
      />
      {block.outdated && <p class="small muted">Take out whatever is now private or no longer true.</p>}
      <Failure error={save.error} />
      <div class="row">
        <button type="submit" class="primary">
          Save summary
        </button>
        <button type="button" onClick={onClose}>
          Cancel
        </button>
      </div>
    </form>
  );
}
