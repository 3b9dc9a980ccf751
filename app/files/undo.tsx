/** An import can be undone by its button or as the last change. Either way asks first, if that reaches other devices. */
import { render } from "preact";
import type { ImportToUndo } from "../../worker/import/last-import.ts";
import type { Undo } from "../../worker/log/undo.ts";
import { notebook } from "../notebook/bridge.ts";
import { syncStatus } from "../sync/state.ts";
import { Button } from "../ui/Button.tsx";
import { Dialog } from "../ui/Dialog.tsx";
import { plural } from "../ui/format.ts";
import { dismiss, toasts, toastUndo } from "../ui/toast.ts";

export type Undoable = Omit<ImportToUndo, "reversal">;

const SAVED = "Saved the import";

/** Gives what redoes it, or nothing if the person thought better of it. */
export async function undoImport(last: Undoable): Promise<Undo | undefined> {
  if (!(await isAgreed(last))) return undefined;
  const redo = await notebook.undoImport(last.at);
  dismissUndoOffer();
  return redo;
}

export function offerUndo(last: Undoable, onUndone: () => void): void {
  let next: Undo | undefined;
  const redo = async (): Promise<void> => {
    next = await notebook.undo(next as Undo);
  };
  const undo = async (): Promise<void> => {
    if (!(await isAgreed(last))) throw new Error("Nothing was undone. The import stays.");
    next = await (next ? notebook.undo(next) : notebook.undoImport(last.at));
    onUndone();
  };
  toastUndo(last.added > 0 ? `${SAVED} of ${plural(last.added, "note")}.` : `${SAVED}.`, undo, { redo });
}

/** Over the next preview, it would read as if that were saved. */
export function dismissUndoOffer(): void {
  for (const { id, message } of toasts.peek()) if (message.startsWith(SAVED)) dismiss(id);
}

/** Ctrl+Z works on every screen, so the question has a place of its own on the page. */
async function isAgreed({ added, wasBackup }: Undoable): Promise<boolean> {
  const status = syncStatus.peek();
  if (!wasBackup && !status?.remote && !status?.home) return true;
  const place = document.body.appendChild(document.createElement("div"));
  const agreed = await new Promise<boolean>((answer) =>
    render(
      <Dialog title="Undo on every device?" onClose={() => answer(false)}>
        <p>
          This takes {plural(added, "note")} away on every device that you sync with, now or later, also on
          those that had them before this import.
        </p>
        <div class="row end">
          <Button label="Keep the notes" autofocus onClick={() => answer(false)} />
          <Button label="Undo everywhere" class="danger" onClick={() => answer(true)} />
        </div>
      </Dialog>,
      place,
    ),
  );
  render(null, place);
  place.remove();
  return agreed;
}
