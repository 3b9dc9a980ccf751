import type { JSX } from "preact";
import { proposeShelf } from "../../worker/language/proposed-shelf.ts";
import { MAX_TEXT, type Shelf } from "../../worker/log/format/records.ts";
import type { NewNote } from "../../worker/notes/note.ts";
import { NearNotes } from "../note/NearNotes.tsx";
import { SecretOffer } from "../note/SecretOffer.tsx";
import { useRead } from "../notebook/useRead.ts";
import { project } from "../shell/scope.ts";
import { Button } from "../ui/Button.tsx";
import { plural, quoted } from "../ui/format.ts";
import { useSettled } from "../ui/useSettled.ts";
import { choose, splitIntoNotes, toggleReplaced } from "./composer-draft.ts";
import type { Replaced } from "./proposal.ts";

const ADVISED_LENGTH = 280;
const NEAREST = { includePrivate: true, alsoWithoutProject: true, limit: 3, typing: true };

interface Props {
  note: NewNote;
  destination: string | null;
  shelf: Shelf;
  replaced: Replaced;
}

/** What there is to say about the text so far. None of it stands in the way of saving. */
export function Advice({ note, destination, shelf, replaced }: Props): JSX.Element {
  const { text, replaces = [] } = note;
  const { advice } = proposeShelf(text);
  const { length } = [...text];
  const hasLines = text.includes("\n");
  const settled = useSettled(length > MAX_TEXT ? "" : text);
  const { data = [] } = useRead(settled !== "" && "nearest", settled, { ...NEAREST, project: project.value });
  const nearest = data.map((near) => near.note);
  // As `saveNote` judges: a date or a tick makes it a note of its own.
  const same = nearest.filter(
    (near) => near.text === text && near.project === destination && !note.at && replaces.length === 0,
  );
  const repeated = same.find((near) => near.shelf === shelf);
  // A ticked note stays in sight whatever is typed next.
  const kept = replaced.notes.filter(({ id }) => !nearest.some((near) => near.id === id));
  const offered = nearest.filter((near) => near !== repeated);
  const shown = [...kept, ...offered].filter(
    ({ id }, index) => index < NEAREST.limit || replaces.includes(id),
  );
  const reached = replaced.notes.filter((older) => older.project !== destination);

  const importLines = (): void => splitIntoNotes(text, { private: note.private, project: destination });
  return (
    // A tap here leaves the caret, and a phone's keyboard, where they are.
    // biome-ignore lint/a11y/noStaticElementInteractions: it only keeps the focus from moving
    <div class="advice stack tight" onMouseDown={(event) => event.preventDefault()}>
      <NearNotes notes={shown} ticked={replaces} onToggle={toggleReplaced} project={project.value ?? null} />
      {replaced.words.length > 0 && (
        <p class="muted small">Kept from the old note: {replaced.words.join(", ")}.</p>
      )}
      {reached.map((older) => (
        <p key={older.id} class="notice warning">
          {quoted(older.text)} is crossed out {older.project ? `in ${older.project}` : "everywhere"}, but the
          new note goes to {destination ?? "no project"}.
        </p>
      ))}
      {repeated && <p class="muted small">You have noted this already. Saving strengthens that note.</p>}
      {!repeated && !note.private && same.some((near) => near.private) && (
        <p class="muted small">A private note has these words, so this one will be private too.</p>
      )}
      {!note.private && (
        <SecretOffer text={`${text}\n${note.source ?? ""}`} onAccept={() => choose({ private: true })} />
      )}
      {advice && <p class="muted small">{advice}</p>}
      {length > ADVISED_LENGTH && (
        <p class={length > MAX_TEXT ? "notice danger" : "muted small"}>
          {plural(length, "character")}:{" "}
          {length > MAX_TEXT
            ? `a note can have ${plural(MAX_TEXT, "character")}.`
            : "shorter notes work better."}
        </p>
      )}
      {(hasLines || length > MAX_TEXT) && (
        <div class="row">
          <p class="grow muted small">Notes work best with one thought each.</p>
          <Button label="Import as separate notes" onClick={importLines} />
        </div>
      )}
    </div>
  );
}
