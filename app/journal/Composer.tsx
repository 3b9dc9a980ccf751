import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { proposeShelf } from "../../worker/language/proposed-shelf.ts";
import { KINDS, SHELVES } from "../../worker/log/format/records.ts";
import type { NewNote, Note } from "../../worker/notes/note.ts";
import { AttributeFields, type Attributes, Choice } from "../note/AttributeFields.tsx";
import { isComposing, isSavingEnter } from "../note/keys.ts";
import { project } from "../shell/scope.ts";
import { draftOf, useDraft } from "../ui/draft.ts";
import { Failure } from "../ui/Failure.tsx";
import { toastUndo } from "../ui/toast.ts";
import { Advice, LengthCount } from "./Advice.tsx";
import { AfterSave, type LastSave } from "./AfterSave.tsx";
import { Suggestions } from "./Suggestions.tsx";
import { DRAFT, noticeEditAt, saveDraft, savesUnderWay, unsent } from "./saving.ts";

/** Kept like the text, so that a draft which was marked private comes back private. */
const CHOICES = "composer-choices";

export function Composer(): JSX.Element {
  const [draft, setDraft] = useDraft(DRAFT);
  const [storedChoices, storeChoices] = useDraft(CHOICES);
  const [replaced, setReplaced] = useState<Note[]>([]);
  const [outcome, setOutcome] = useState<{ error?: unknown; saved?: LastSave }>({});

  const text = unsent(draft).trim();
  const chosen: Attributes = JSON.parse(storedChoices || "{}");
  const choose = (change: Attributes): void => storeChoices(JSON.stringify({ ...chosen, ...change }));
  const targets = replaced.filter((note) => note.project === (project.value ?? null));
  const attributesFor = (words: string): Required<Pick<Attributes, "shelf" | "kind">> & Attributes => {
    const { shelf, kind } = proposeShelf(words);
    return { shelf, kind, basis: "stated", ...inherited(targets), ...chosen };
  };
  const attributes = attributesFor(text);

  async function save(): Promise<void> {
    // A fast Enter can come before the render for the last letter.
    const words = unsent(draftOf(DRAFT).peek()).trim();
    if (words === "") return;
    const input: NewNote = {
      ...attributesFor(words),
      text: words,
      project: project.peek() ?? null,
      replaces: targets.map(({ id }) => id),
    };
    setOutcome({});
    try {
      const { result, undo } = await saveDraft(input);
      if (draftOf(CHOICES).peek() === storedChoices) storeChoices("");
      setReplaced([]);
      setOutcome({ saved: { ...result, input, undo } });
      toastUndo(result.repeated ? "Strengthened the note that already says this." : "Saved.", undo);
    } catch (error) {
      setOutcome({ error });
    }
  }

  const onKeyDown = (event: KeyboardEvent): void => {
    const { selectionStart, value } = event.currentTarget as HTMLTextAreaElement;
    if (isSavingEnter(event)) {
      event.preventDefault();
      save();
    }
    // At the end of the text the down arrow has nothing else to do.
    const isSpare = text !== "" && selectionStart === value.length && !event.repeat && !isComposing(event);
    if (event.key !== "ArrowDown" || !isSpare) return;
    event.preventDefault();
    choose(
      event.shiftKey ? { kind: after(attributes.kind, KINDS) } : { shelf: after(attributes.shelf, SHELVES) },
    );
  };
  const onBeforeInput = (event: InputEvent): void => {
    const { selectionStart, selectionEnd } = event.currentTarget as HTMLTextAreaElement;
    const deletesBack = selectionStart === selectionEnd && event.inputType.endsWith("Backward");
    noticeEditAt(deletesBack ? selectionStart - 1 : selectionStart);
  };
  const onSubmit = (event: Event): void => {
    event.preventDefault();
    save();
    (event.currentTarget as HTMLFormElement).querySelector("textarea")?.focus();
  };

  return (
    <>
      <form class="composer card stack tight" aria-label="Composer" onSubmit={onSubmit}>
        <textarea
          aria-label="New note"
          placeholder="What should your agents remember?"
          dir="auto"
          rows={2}
          enterkeyhint="done"
          data-main-field
          value={draft}
          onBeforeInput={onBeforeInput}
          onInput={(event) => setDraft(event.currentTarget.value)}
          onKeyDown={onKeyDown}
        />
        <Advice text={text} />
        <Suggestions text={text} replaced={targets} onChange={setReplaced} />
        <div class="composer-bar row" hidden={text === "" && storedChoices === ""}>
          <Choice
            label="Shelf"
            options={SHELVES}
            value={attributes.shelf}
            onChange={(shelf) => choose({ shelf })}
          />
          <Choice
            label="Kind"
            options={KINDS}
            value={attributes.kind}
            onChange={(kind) => choose({ kind })}
          />
          {attributes.private && <span class="chip">private</span>}
          <span class="composer-keys muted">
            <kbd>↓</kbd> shelf <kbd>⇧↓</kbd> kind
          </span>
          <LengthCount text={text} />
        </div>
        <span class="visually-hidden" aria-live="polite">
          {text && `Shelf ${attributes.shelf}, kind ${attributes.kind}`}
        </span>
        <div class="composer-foot">
          <details>
            <summary>Details</summary>
            <div class="stack">
              <AttributeFields value={attributes} onChange={choose} />
            </div>
          </details>
          <button type="submit" class="primary">
            {savesUnderWay.value > 0 ? "Saving…" : "Save"}
          </button>
        </div>
        <Failure error={outcome.error} />
      </form>
      {outcome.saved && <AfterSave saved={outcome.saved} onDone={() => setOutcome({})} />}
    </>
  );
}

/** The new version of a fact must not fade, nor that of a private note leak, unless the person says so. */
function inherited(targets: Note[]): Attributes {
  const shelf = targets.find((note) => note.shelf !== "journal")?.shelf;
  return { ...(shelf && { shelf }), private: targets.some((note) => note.private) };
}

function after<T>(value: T, all: readonly T[]): T {
  return all[(all.indexOf(value) + 1) % all.length];
}
