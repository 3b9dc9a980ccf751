/** The composer's text and what was chosen for it are one draft: a choice lasts until a note is saved with it. */
import type { NewNote, Note } from "../../worker/notes/note.ts";
import { offerText } from "../files/offer.ts";
import { draftOf, setDraft } from "../ui/draft.ts";

export const DRAFT = "composer";
const CHOICES = "composer-choices";

/** Only what the person set. The rest is inherited or proposed. */
export type Choices = Omit<NewNote, "text">;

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

/** For words typed while a save is under way. Who may see them stays, since they may hold the same secret. */
export function startOver(): void {
  const { private: isPrivate, project } = currentChoices();
  setDraft(CHOICES, JSON.stringify({ private: isPrivate, project }));
}

/** A tick says that these very words outdate a note, so other words must not inherit it. */
export function dropTicks(): void {
  if (currentChoices().replaces) choose({ replaces: undefined });
}

export function typeText(text: string): void {
  setDraft(DRAFT, text);
  if (text.trim() === "") dropTicks();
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
