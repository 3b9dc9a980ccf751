/** The composer's text and what was chosen for it are one draft: they are kept together, and go together. */
import type { NewNote, Note } from "../../worker/notes/note.ts";
import { offerText } from "../files/offer.ts";
import { draftOf, setDraft } from "../ui/draft.ts";

export const DRAFT = "composer";
const CHOICES = "composer-choices";

/** Only what the person set. The rest is inherited or proposed. */
export type Choices = Omit<NewNote, "text">;

/** What the last clearing dropped, for the field's own Undo. */
let cleared: { text: string; choices: string } | undefined;

export function currentChoices(): Choices {
  return JSON.parse(draftOf(CHOICES).value || "{}");
}

export function choose(change: Choices): void {
  setDraft(CHOICES, JSON.stringify({ ...currentChoices(), ...change }));
}

/** Whether something was chosen that the composer shows only under Details. */
export function hasDetails(): boolean {
  const { project, shelf, replaces, private: _, ...details } = currentChoices();
  return Object.values(details).some(Boolean);
}

export function keepDraftIn(project: string): void {
  if (draftOf(DRAFT).peek().trim() !== "") choose({ project, ...currentChoices() });
}

export function toggleReplaced({ id }: Pick<Note, "id">, isTicked: boolean): void {
  const others = currentChoices().replaces?.filter((other) => other !== id) ?? [];
  choose({ replaces: isTicked ? [...others, id] : others });
}

/** Drops the choices, unless they have changed since `used` was read: those are for the next note. */
export function dropChoices(used = currentChoices()): void {
  if (JSON.stringify(used) === JSON.stringify(currentChoices())) setDraft(CHOICES, "");
}

/** For other words in the same field. Who may see them stays, since they may hold the same secret. */
export function startOver(): void {
  const { private: isPrivate, project } = currentChoices();
  setDraft(CHOICES, JSON.stringify({ private: isPrivate, project }));
}

export function typeText(text: string, inputType: string): void {
  const before = draftOf(DRAFT).peek();
  setDraft(DRAFT, text);
  if (text.trim() === "" && before.trim() !== "") {
    cleared = { text: before, choices: draftOf(CHOICES).peek() };
    dropChoices();
  } else if (inputType === "historyUndo" && cleared && text.includes(cleared.text)) {
    setDraft(CHOICES, cleared.choices);
    cleared = undefined;
  }
}

/** Opens a text in the import, with the draft's choices. If it is the draft's own text, importing it ends the draft. */
export function splitIntoNotes(text: string, reach: Pick<Choices, "project" | "private">): void {
  const { shelf, kind, importance, at, until, source } = currentChoices();
  const chosen = Object.entries({ shelf, kind, importance, at, until, source }).filter(([, value]) => value);
  const onImported = (): void => {
    if (![text, ""].includes(draftOf(DRAFT).peek().trim())) return;
    setDraft(DRAFT, "");
    dropChoices();
  };
  offerText(text, { ...Object.fromEntries(chosen), ...reach, onImported });
}
