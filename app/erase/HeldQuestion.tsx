import type { JSX } from "preact";
import type { Note } from "../../worker/notes/note.ts";
import { notebook } from "../notebook/bridge.ts";
import { useAction } from "../notebook/useAction.ts";
import { useQuery } from "../notebook/useQuery.ts";
import { HELD_BECAUSE } from "../ui/plain-words.ts";
import { toastUndo } from "../ui/toast.ts";

/** Nothing, unless the note waits for the person's answer. */
export function HeldQuestion({ note }: { note: Pick<Note, "id" | "held"> }): JSX.Element | null {
  // The note may be a copy from when it was saved, and the answer can come from Review or another tab.
  const { data, error } = useQuery(
    async () => (note.held ? (await notebook.noteInFull(note.id, { versions: 1 })).note : undefined),
    [note.id, note.held],
  );
  const answer = useAction(async (choice: "private" | "share") => {
    const { undo } = await notebook.answerHeld(note.id, choice);
    toastUndo(choice === "private" ? "Made the note private." : "Let agents have the note.", undo);
  });
  const held = !error && (data?.id === note.id ? data : note).held;
  if (!held) return null;
  return (
    <div class="notice warning row" role="status">
      <p class="grow">{HELD_BECAUSE[held]}</p>
      <button type="button" class="primary" onClick={() => answer.run("private")}>
        Make it private
      </button>
      <button type="button" onClick={() => answer.run("share")}>
        Give it to agents
      </button>
    </div>
  );
}
