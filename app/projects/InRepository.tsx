import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Note } from "../../worker/notes/note.ts";
import { Button } from "../ui/Button.tsx";
import { useHost } from "./host.ts";
import { ShareWithTeam } from "./ShareWithTeam.tsx";

/** Nothing, unless the page is paired and its host knows a checkout of the note's project. */
export function InRepository({ note }: { note: Note }): JSX.Element | null {
  const { data } = useHost("references", note.id);
  const [isSharing, setIsSharing] = useState(false);
  if (!data || note.status !== "current") return null;
  const { held, missing, branch } = data;
  return (
    <section class="stack tight in-repository" aria-label="In the repository">
      <h2>In the repository</h2>
      {branch && (
        <p>
          It was found on the branch <code>{branch}</code>, which is not merged.
        </p>
      )}
      {held.length + missing.length > 0 && (
        <ul aria-label="References">
          {missing.map(({ name, now, isLine }) => (
            <li key={name}>
              <code>{name}</code> <strong>{isLine ? "no longer says this" : "is gone"}</strong>
              {now && "; now "}
              {now && <code>{now}</code>}
            </li>
          ))}
          {held.map((name) => (
            <li key={name}>
              <code>{name}</code> is there
            </li>
          ))}
        </ul>
      )}
      {!note.private && !note.held && !note.excluded && (
        <div class="row">
          <Button label="Share with the team" onClick={() => setIsSharing(true)} />
        </div>
      )}
      {isSharing && <ShareWithTeam note={note} onClose={() => setIsSharing(false)} />}
    </section>
  );
}
