import type { NotePatch } from "../../worker/api/edits.ts";
import type { Note } from "../../worker/notes/note.ts";
import { notebook } from "../notebook/bridge.ts";
import { navigate, route } from "../shell/router.ts";
import { toastUndo } from "../ui/toast.ts";

/** Edits the note that is on the screen. The screen follows it to its replacement, and back on Undo. */
export async function changeNote({ id }: Note, patch: NotePatch, message: string): Promise<void> {
  const { result, undo } = await notebook.edit(id, patch);
  follow(id, result);
  toastUndo(message, async () => {
    await notebook.undo(undo);
    follow(result, id);
  });
}

function follow(from: string, to: string): void {
  const [, screen, shown] = route.peek().path.split("/");
  if (from !== to && screen === "note" && from.startsWith(shown))
    navigate(`/note/${to}`, {}, { replace: true });
}
