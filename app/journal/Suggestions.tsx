import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { MAX_TEXT } from "../../worker/log/format/records.ts";
import type { Note } from "../../worker/notes/note.ts";
import { notebook } from "../notebook/bridge.ts";
import { useQuery } from "../notebook/useQuery.ts";
import { hrefOf } from "../shell/router.ts";
import { project } from "../shell/scope.ts";

const PAUSE = 200;
const SHOWN = 3;

interface Props {
  text: string;
  /** Those that the person ticked. They stay in sight whatever is typed next. */
  replaced: Note[];
  onChange: (replaced: Note[]) => void;
}

export function Suggestions({ text, replaced, onChange }: Props): JSX.Element {
  const [settled, setSettled] = useState("");
  useEffect(() => {
    const timer = setTimeout(() => setSettled(text.length > MAX_TEXT ? "" : text), text ? PAUSE : 0);
    return () => clearTimeout(timer);
  }, [text]);
  const within = project.value ?? null;
  const { data = [] } = useQuery(
    async () => (settled ? notebook.similar(settled, { project: within, includePrivate: true }) : []),
    [settled, within],
  );

  const found = text ? data.slice(0, SHOWN) : [];
  const isTicked = (note: Note): boolean => replaced.some(({ id }) => id === note.id);
  const offered = found.filter(({ relation }) => relation === "replaces").map(({ note }) => note);
  const kept = replaced.filter((note) => !offered.some(({ id }) => id === note.id));
  const repeated = found.filter(({ note, relation }) => relation === "repeats" && !isTicked(note));
  const toggle = (note: Note): void =>
    onChange(isTicked(note) ? replaced.filter(({ id }) => id !== note.id) : [...replaced, note]);

  return (
    <div class="stack tight" aria-live="polite">
      {[...kept, ...offered].map((note) => (
        <label key={note.id} class="notice accent suggestion">
          <input type="checkbox" checked={isTicked(note)} onChange={() => toggle(note)} />
          <span>
            This replaces “<bdi>{note.text}</bdi>”
          </span>
        </label>
      ))}
      {repeated.map(({ note }) => (
        <p key={note.id} class="notice">
          This repeats “
          <a href={hrefOf(`/note/${note.id}`)} dir="auto">
            {note.text}
          </a>
          ”
        </p>
      ))}
    </div>
  );
}
