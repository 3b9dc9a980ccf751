import type { JSX } from "preact";
import type { Note } from "../../worker/notes/note.ts";
import { notebook } from "../notebook/bridge.ts";
import { useRead } from "../notebook/useRead.ts";
import { Button } from "../ui/Button.tsx";
import { HELD_BECAUSE } from "../ui/plain-words.ts";
import { toastUndo } from "../ui/toast.ts";

/** Nothing, unless the note waits for the person's answer. */
export function HeldQuestion({ note }: { note: Pick<Note, "id" | "held"> }): JSX.Element | null {
  // The note may be a copy from when it was saved, and the answer can come from Review or another tab.
  const { data, error } = useRead(Boolean(note.held) && "noteInFull", note.id, { versions: 1 });
  const answer = async (choice: "private" | "share"): Promise<void> => {
    const { undo } = await notebook.answerHeld(note.id, choice);
    toastUndo(choice === "private" ? "Made the note private." : "Let agents have the note.", undo);
  };
  const held = !error && (data?.note.id === note.id ? data.note : note).held;
  if (!held) return null;
  return (
    <div class="notice warning row" role="status">
      <p class="grow">{HELD_BECAUSE[held]}</p>
      <Button label="Make it private" class="primary" run={() => answer("private")} />
      <Button label="Give it to agents" run={() => answer("share")} />
    </div>
  );
}
