import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { NoteText } from "../note/NoteText.tsx";
import { useRead } from "../notebook/useRead.ts";
import { Button } from "../ui/Button.tsx";
import { formatDay, plural, quoted } from "../ui/format.ts";
import { Confirmation } from "./Confirmation.tsx";
import { undoneWords } from "./undone-words.ts";

/** Undo hides a note and keeps its text. Given a query, this shows only if an undone note matches it. */
export function UndoneNotes({ query }: { query?: string }): JSX.Element | null {
  const [typed, setTyped] = useState("");
  const [going, setGoing] = useState<{ ids: string[]; title: string }>();
  const asked = query ?? typed;
  const words = undoneWords(asked) || asked;
  const { data, busy } = useRead("undone", words);
  const { ids = [], notes = [] } = data ?? {};
  const close = (): void => setGoing(undefined);
  if (ids.length === 0 && typed === "" && !busy) return null;
  if (!data || (query !== undefined && ids.length === 0)) return null;
  return (
    <details class="card">
      <summary>
        {plural(ids.length, "undone note")}
        {query !== undefined && (ids.length === 1 ? " matches" : " match")}
      </summary>
      <div class="stack tight">
        <p class="muted small">
          No agent gets a note that you undid, but its text stays in your backups and on your devices until
          you erase it.
        </p>
        {query === undefined && (
          <input
            type="search"
            aria-label="Find undone notes"
            placeholder="Find undone notes"
            value={typed}
            onInput={({ currentTarget }) => setTyped(currentTarget.value)}
          />
        )}
        <ul class="list">
          {notes.map(({ id, text, day, project }) => (
            <li key={id} class="row">
              <NoteText as="span" class="grow" text={text} inline />
              {project !== null && <bdi class="chip">{project}</bdi>}
              <span class="muted small">{formatDay(day)}</span>
              <Button
                label="Erase…"
                onClick={() => setGoing({ ids: [id], title: `Erase ${quoted(text)}?` })}
              />
            </li>
          ))}
        </ul>
        {ids.length > notes.length && <p class="muted small">These are the newest {notes.length}.</p>}
        {ids.length > 1 && (
          <Button
            class="danger"
            onClick={() => setGoing({ ids, title: `Erase ${plural(ids.length, "undone note")}?` })}
          >
            Erase all {ids.length.toLocaleString("en")}…
          </Button>
        )}
      </div>
      {going && <Confirmation title={going.title} target={{ undone: going.ids }} onClose={close} />}
    </details>
  );
}
