import type { NotePatch } from "../../worker/api/edits.ts";
import type { Note } from "../../worker/notes/note.ts";
import { notebook } from "../notebook/bridge.ts";
import { navigate } from "../shell/router.ts";
import { nameOf } from "../shell/scope.ts";
import { quoted } from "../ui/format.ts";
import { toast, toastUndo } from "../ui/toast.ts";
import { savedInWords } from "./details-words.ts";
import { editDraftOf } from "./edit-drafts.ts";

/** The change goes to the version that stands by now, unless an outdated one was chosen. */
export async function changeNote({ id, status }: Note, patch: NotePatch, message: string): Promise<void> {
  const latest = status === "current" || status === "expired" || patch.text !== undefined;
  toastUndo(message, (await notebook.edit(id, patch, { latest })).undo);
}

/** An outdated version's words become the newest. */
export async function sayAgain({ id, text }: Note): Promise<void> {
  const { result, undo } = await notebook.save({ text, replaces: [id] });
  navigate(`/note/${result.note.id}`, {}, { replace: true });
  toastUndo(`Made ${quoted(text)} current again.`, undo);
}

/** Either Save button saves all that was changed, as one change. */
export async function saveEdits(note: Note, typed = editDraftOf(note.id).text || note.text): Promise<void> {
  const { details, setText, change } = editDraftOf(note.id);
  const text = typed.trim();
  if (text !== note.text.trim())
    await changeNote(note, { ...details, text }, `Corrected ${quoted(note.text)}.`);
  else if (Object.keys(details).length > 0)
    await changeNote(note, details, savedInWords(note, details, nameOf(details.project)));
  else toast("Nothing was changed.");
  setText("");
  change(null);
}
