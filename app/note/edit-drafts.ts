/**
 * What was changed on a note's screen and not yet saved: its words and its details, which are saved together. They
 * hold the note's words, so they must go when it is erased.
 */
import type { NotePatch } from "../../worker/api/edits.ts";
import { isRefusal } from "../../worker/refusal.ts";
import { notebook, onNotebookEvent } from "../notebook/bridge.ts";
import { draftOf, setDraft } from "../ui/draft.ts";
import { browserStorage, tabStorage } from "../ui/storage.ts";

export interface EditDraft {
  /** Empty while the words are untouched. */
  text: string;
  /** Only what the person touched, so that a change from another tab meanwhile is not written over. */
  details: NotePatch;
  setText(text: string): void;
  /** Null drops them all. */
  change(details: NotePatch | null): void;
}

export function editDraftOf(id: string): EditDraft {
  const [textKey, detailsKey] = [`edit-${id}`, `edit-${id}-details`];
  const details = (): NotePatch => JSON.parse(draftOf(detailsKey).value || "{}");
  return {
    text: draftOf(textKey).value,
    details: details(),
    setText: (text) => setDraft(textKey, text),
    change: (more) => setDraft(detailsKey, more ? JSON.stringify({ ...details(), ...more }) : ""),
  };
}

export function watchEditDrafts(): void {
  onNotebookEvent((event) => event.type === "changed" && event.erased && dropOrphans());
  dropOrphans();
}

function dropOrphans(): void {
  for (const storage of [tabStorage, browserStorage]) {
    for (const key of storage.keys()) {
      const [, draft, id] = /^draft\/(?:.+\/)?(edit-(\w+)(?:-details)?)$/.exec(key) ?? [];
      if (!id) continue;
      notebook.noteInFull(id, { versions: 1 }).catch((error) => {
        if (!isRefusal(error, "NotFound")) return;
        storage.set(key, null);
        setDraft(draft, "");
      });
    }
  }
}
