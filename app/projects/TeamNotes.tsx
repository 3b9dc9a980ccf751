import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { TeamsNote } from "../../worker/api/tools/for-pages.ts";
import { NoteText } from "../note/NoteText.tsx";
import { Button } from "../ui/Button.tsx";
import { plural } from "../ui/format.ts";
import { useHost } from "./host.ts";
import "./repository.css";

const AT_ONCE = 20;

export function TeamNotes({ project }: { project: string }): JSX.Element | null {
  const { data } = useHost("team", { project });
  if (!data?.length) return null;
  return (
    <details>
      <summary>The team's: {plural(data.length, "note")} in the repository</summary>
      <TeamList notes={data} />
    </details>
  );
}

/** Without a project, it searches all. */
export function TeamHits({ query, project }: { query: string; project?: string }): JSX.Element | null {
  const { data } = useHost("team", { project, query });
  if (!data?.length) return null;
  return (
    <section class="stack tight" aria-label="The team's notes">
      <h2>The team's notes</h2>
      <TeamList notes={data} namesProject={project === undefined} />
    </section>
  );
}

function TeamList({ notes, namesProject }: { notes: TeamsNote[]; namesProject?: boolean }): JSX.Element {
  const [count, setCount] = useState(AT_ONCE);
  return (
    <div class="stack tight">
      <ul class="team-notes">
        {notes.slice(0, count).map(({ id, text, shelf, file, project, remark }) => (
          <li key={id}>
            <NoteText as="p" text={text} />
            <div class="row muted small">
              <span class="chip">{shelf === "rule" ? "team's rule" : "team"}</span>
              {namesProject && <bdi>{project}</bdi>}
              <code>{file}</code>
              {remark && <strong>{remark}</strong>}
            </div>
          </li>
        ))}
      </ul>
      {notes.length > count && <Button label="Show more" onClick={() => setCount(count * 5)} />}
      <p class="muted small">To correct one, edit its file. To retract it, delete the file.</p>
    </div>
  );
}
