/**
 * The composer's text stays in its field until the commit is confirmed, while the person may already be typing
 * the next note after it. This keeps track of which part is which.
 */
import { signal } from "@preact/signals";
import type { Undoable } from "../../worker/api/core.ts";
import type { Saved } from "../../worker/api/notes.ts";
import type { NewNote } from "../../worker/notes/note.ts";
import { notebook } from "../notebook/bridge.ts";
import { draftOf, setDraft } from "../ui/draft.ts";
import { DRAFT } from "./composer-draft.ts";

/** The texts on their way to the log that still stand at the start of the field, in order. */
let sent: { text: string }[] = [];

export const savesUnderWay = signal(0);

/** The part of the draft that no save has taken yet. */
export function unsent(draft: string): string {
  const taken = sentText();
  return draft.startsWith(taken) ? draft.slice(taken.length) : draft;
}

/** An edit at this offset that reaches into sent text makes the whole field the person's again. */
export function noticeEditAt(offset: number): void {
  if (offset < sentText().length) sent = [];
}

export async function saveDraft(attributes: Promise<Omit<NewNote, "text">>): Promise<Undoable<Saved>> {
  const draft = draftOf(DRAFT);
  if (!draft.peek().startsWith(sentText())) sent = [];
  const part = { text: unsent(draft.peek()) };
  sent.push(part);
  savesUnderWay.value++;
  try {
    const saved = await notebook.save({ ...(await attributes), text: part.text.trim() });
    if (sent[0] === part && draft.peek().startsWith(part.text)) {
      setDraft(DRAFT, draft.peek().slice(part.text.length));
    }
    return saved;
  } catch (error) {
    sent = [];
    if (!draft.peek().includes(part.text)) setDraft(DRAFT, `${part.text}\n${draft.peek()}`);
    throw error;
  } finally {
    sent = sent.filter((other) => other !== part);
    savesUnderWay.value--;
  }
}

function sentText(): string {
  return sent.map(({ text }) => text).join("");
}
