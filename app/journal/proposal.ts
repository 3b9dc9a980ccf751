/** What the composer would save now. The bar shows it and Enter saves it, so the two cannot differ. */
import { signal } from "@preact/signals";
import type { proposeShelf } from "../../worker/language/proposed-shelf.ts";
import type { Shelf } from "../../worker/log/format/records.ts";
import type { NewNote, Note } from "../../worker/notes/note.ts";
import { isRefusal } from "../../worker/refusal.ts";
import { notebook } from "../notebook/bridge.ts";
import { useQuery } from "../notebook/useQuery.ts";
import type { ProjectChoice } from "../shell/scope.ts";
import { type Choices, toggleReplaced } from "./composer-draft.ts";

export interface Replaced {
  notes: Note[];
  /** What the new note takes over from them, in words. */
  words: string[];
  project?: string | null;
  shelf?: Shelf;
}

const NONE: Replaced = { notes: [], words: [] };

const proposer = signal<typeof proposeShelf | undefined>(undefined);

/** Fetched with the first letter. If that fails, a note is a fact unless the person chooses. */
export async function loadProposer(): Promise<void> {
  proposer.value ??= (await import("../../worker/language/proposed-shelf.ts").catch(() => {}))?.proposeShelf;
}

export function useReplaced(choices: Choices): Replaced {
  const { data } = useQuery(() => replacedBy(choices), [JSON.stringify(choices)]);
  return choices.replaces?.length && data ? data : NONE;
}

async function replacedBy({ replaces = [], project: _, ...said }: Choices): Promise<Replaced> {
  const notes = (await Promise.all(replaces.map(stillThere))).flat();
  if (notes.length === 0) return NONE;
  const ids = notes.map(({ id }) => id);
  return { notes, ...(await notebook.inherited(ids, said)) };
}

/** A ticked note may have been erased or undone meanwhile. */
async function stillThere(id: string): Promise<Note[]> {
  try {
    return [(await notebook.noteInFull(id, { versions: 1 })).note];
  } catch (error) {
    if (!isRefusal(error, "NotFound")) throw error;
    toggleReplaced({ id }, false);
    return [];
  }
}

/** What it leaves undefined, the notebook takes from the replaced notes. */
export function noteOf(text: string, choices: Choices, current: ProjectChoice): NewNote {
  const { shelf = "fact", kind } = proposer.value?.(text) ?? {};
  const unsaid = choices.replaces?.length
    ? { project: current ?? undefined }
    : { project: current ?? null, shelf: choices.at && shelf === "fact" ? "journal" : shelf, kind };
  return { ...unsaid, basis: "stated", ...choices, text };
}
