/** A correction that was begun and not saved holds its note's words, so it must go when the note is erased. */
import { isRefusal } from "../../worker/refusal.ts";
import { notebook, onNotebookEvent } from "../notebook/bridge.ts";
import { setDraft } from "../ui/draft.ts";
import { browserStorage, tabStorage } from "../ui/storage.ts";

export function editDraftKey(id: string): string {
  return `edit-${id}`;
}

export function watchEditDrafts(): void {
  onNotebookEvent((event) => event.type === "changed" && event.erased && dropOrphans());
  dropOrphans();
}

function dropOrphans(): void {
  for (const storage of [tabStorage, browserStorage]) {
    for (const key of storage.keys()) {
      const id = /^draft\/(?:.+\/)?edit-(\w+)$/.exec(key)?.[1];
      if (!id) continue;
      notebook.noteInFull(id).catch((error) => {
        if (!isRefusal(error, "NotFound")) return;
        storage.set(key, null);
        setDraft(editDraftKey(id), "");
      });
    }
  }
}
