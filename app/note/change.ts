import type { NotePatch } from "../../worker/api/edits.ts";
import type { Undo } from "../../worker/log/undo.ts";
import type { Note } from "../../worker/notes/note.ts";
import { notebook } from "../notebook/bridge.ts";
import { navigate, route } from "../shell/router.ts";
import { quoted } from "../ui/format.ts";
import { toast, toastUndo } from "../ui/toast.ts";
import { savedInWords } from "./details-words.ts";
import { editDraftOf } from "./edit-drafts.ts";

/** Edits the note that is on the screen. The screen follows it to its replacement, and back on Undo. */
export async function changeNote({ id }: Note, patch: NotePatch, message: string): Promise<void> {
  const { result, undo } = await notebook.edit(id, patch);
  announce(id, result, message, undo);
}

/** An outdated version's words become the newest. */
export async function sayAgain({ id, text }: Note): Promise<void> {
  const { result, undo } = await notebook.save({ text, replaces: [id] });
  announce(id, result.note.id, `Made ${quoted(text)} current again.`, undo);
}

function announce(from: string, to: string, message: string, undo: Undo): void {
  follow(from, to);
  toastUndo(message, undo, { after: (isUndone) => (isUndone ? follow(to, from) : follow(from, to)) });
}

/** Either Save button saves all that was changed, as one change. */
export async function saveEdits(note: Note, typed = editDraftOf(note.id).text || note.text): Promise<void> {
  const { details, setText, change } = editDraftOf(note.id);
  const text = typed.trim();
  if (text !== note.text.trim())
    await changeNote(note, { ...details, text }, `Corrected ${quoted(note.text)}.`);
  else if (Object.keys(details).length > 0) await changeNote(note, details, savedInWords(note, details));
  else toast("Nothing was changed.");
  setText("");
  change(null);
}

function follow(from: string, to: string): void {
  const [, screen, shown] = route.peek().path.split("/");
  if (from !== to && screen === "note" && from.startsWith(shown))
    navigate(`/note/${to}`, {}, { replace: true });
}
