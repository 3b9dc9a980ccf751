import type { JSX, TargetedEvent } from "preact";
import { useEffect, useState } from "preact/hooks";
import { KINDS, MAX_TEXT, SHELVES } from "../../worker/log/format/records.ts";
import { isComposing, isSavingEnter } from "../note/keys.ts";
import { ProjectField } from "../note/ProjectField.tsx";
import { nameOf, pinnedProject } from "../shell/scope.ts";
import { Button } from "../ui/Button.tsx";
import { Choice } from "../ui/Choice.tsx";
import { draftOf } from "../ui/draft.ts";
import { Failure } from "../ui/Failure.tsx";
import { quoted } from "../ui/format.ts";
import { lazy } from "../ui/lazy.tsx";
import { SHELF_LABEL, SHELF_OPTIONS, SHELF_WORDS } from "../ui/plain-words.ts";
import { Tick } from "../ui/Tick.tsx";
import { toastUndo } from "../ui/toast.ts";
import type { LastSave } from "./AfterSave.tsx";
import {
  choose,
  currentChoices,
  DRAFT,
  dropChoices,
  dropTicks,
  hasDetails,
  splitIntoNotes,
  startOver,
  typeText,
} from "./composer-draft.ts";
import { loadProposer, noteOf, useReplaced } from "./proposal.ts";
import { noticeEditAt, saveDraft, savesUnderWay, unsent } from "./saving.ts";

const Advice = lazy(async () => (await import("./Advice.tsx")).Advice);
const AfterSave = lazy(async () => (await import("./AfterSave.tsx")).AfterSave);
const AttributeFields = lazy(async () => (await import("../note/AttributeFields.tsx")).AttributeFields);

/** A paste this long is a document: it goes to the import, and never into the field, which it would freeze. */
const LONGEST_PASTE = 10 * MAX_TEXT;

export function Composer(): JSX.Element {
  const [outcome, setOutcome] = useState<{ error?: unknown; saved?: LastSave }>({});
  const [showsDetails, setShowsDetails] = useState(hasDetails);
  const draft = draftOf(DRAFT).value;
  const text = unsent(draft).trim();
  const choices = currentChoices();
  const replaced = useReplaced(choices);
  const note = noteOf(text, choices, pinnedProject.value);
  const shelf = note.shelf ?? replaced.shelf ?? "journal";
  const destination = note.project === undefined ? (replaced.project ?? null) : nameOf(note.project);
  const inheritsPrivacy = replaced.notes.some((older) => older.private);
  useEffect(() => void (text && loadProposer()), [text === ""]);

  async function save(form: HTMLFormElement | null): Promise<void> {
    // A fast Enter can come before the render for the last letter.
    const words = unsent(draftOf(DRAFT).peek()).trim();
    if (words === "" || !form?.reportValidity()) return;
    const used = currentChoices();
    const current = pinnedProject.peek();
    const input = loadProposer().then(() => noteOf(words, used, current));
    // The next note may be typed and sent before this one is stored.
    startOver();
    const left = currentChoices();
    setOutcome({});
    try {
      const { result, undo } = await saveDraft(input);
      dropChoices(left);
      setOutcome({ saved: { ...result, input: await input, undo } });
      toastUndo(`${result.repeated ? "Strengthened" : "Saved"} ${quoted(words)}.`, undo, {
        after: () => setOutcome({}),
      });
    } catch (error) {
      choose(used);
      setOutcome({ error });
    }
  }

  const onKeyDown = (event: TargetedEvent<HTMLTextAreaElement, KeyboardEvent>): void => {
    const { selectionStart, value, form } = event.currentTarget;
    if (isSavingEnter(event)) {
      event.preventDefault();
      save(form);
    }
    // At the end of the text the down arrow has nothing else to do.
    const isSpare = text !== "" && selectionStart === value.length && !event.repeat && !isComposing(event);
    if (event.key !== "ArrowDown" || !isSpare) return;
    event.preventDefault();
    choose(event.shiftKey ? { kind: after(note.kind ?? KINDS[0], KINDS) } : { shelf: after(shelf, SHELVES) });
    if (event.shiftKey) setShowsDetails(true);
  };
  const onBeforeInput = (event: TargetedEvent<HTMLTextAreaElement, InputEvent>): void => {
    const { selectionStart, selectionEnd, value } = event.currentTarget;
    const deletesBack = selectionStart === selectionEnd && event.inputType.endsWith("Backward");
    noticeEditAt(deletesBack ? selectionStart - 1 : selectionStart);
    if (value !== "" && selectionEnd - selectionStart === value.length) dropTicks();
  };
  const onPaste = (event: ClipboardEvent): void => {
    const pasted = event.clipboardData?.getData("text/plain") ?? "";
    if (pasted.length <= LONGEST_PASTE) return;
    event.preventDefault();
    splitIntoNotes(pasted, { private: note.private, project: destination });
  };
  const onSubmit = (event: TargetedEvent<HTMLFormElement>): void => {
    save(event.currentTarget);
    event.currentTarget.querySelector("textarea")?.focus();
  };

  return (
    <>
      <form class="composer card" aria-label="Composer" onSubmit={onSubmit}>
        <textarea
          aria-label="New note"
          placeholder="What should your agents remember?"
          dir="auto"
          rows={2}
          enterkeyhint="done"
          data-main-field
          value={draft}
          onBeforeInput={onBeforeInput}
          onInput={(event) => typeText(event.currentTarget.value)}
          onKeyDown={onKeyDown}
          onPaste={onPaste}
        />
        <div class="composer-bar">
          <div class="composer-choices">
            <ProjectField
              label="Saves to"
              value={destination}
              onChange={(name) => choose({ project: name })}
            />
            <div class={text === "" && !choices.shelf ? "unasked" : undefined}>
              <Choice
                label={SHELF_LABEL}
                options={SHELF_OPTIONS}
                value={shelf}
                onChange={(shelf) => choose({ shelf })}
              />
            </div>
          </div>
          <Tick
            class="composer-private"
            title="No agent gets a private note"
            checked={note.private || inheritsPrivacy}
            disabled={inheritsPrivacy}
            onChange={(isPrivate) => choose({ private: isPrivate })}
          >
            Private
          </Tick>
          <Button
            label="Details"
            class="quiet"
            aria-expanded={showsDetails}
            onClick={() => setShowsDetails(!showsDetails)}
          />
          <Button label={savesUnderWay.value > 0 ? "Saving…" : "Save"} type="submit" class="primary" />
        </div>
        <span class="visually-hidden" aria-live="polite">
          {text && `${SHELF_LABEL}: ${SHELF_WORDS[shelf].one}`}
        </span>
        {showsDetails && <AttributeFields value={note} onChange={choose} />}
        <Failure error={outcome.error} />
        <div class="composer-advice" aria-live="polite">
          {text !== "" && (
            <Advice
              note={{ ...note, private: note.private || inheritsPrivacy }}
              destination={destination}
              shelf={shelf}
              replaced={replaced}
            />
          )}
        </div>
      </form>
      {outcome.saved && <AfterSave saved={outcome.saved} onDone={() => setOutcome({})} />}
    </>
  );
}

function after<T>(value: T, all: readonly T[]): T {
  return all[(all.indexOf(value) + 1) % all.length];
}
