import type { JSX } from "preact";
import type { Note } from "../../worker/notes/note.ts";
import { useAction } from "../notebook/useAction.ts";
import { useRead } from "../notebook/useRead.ts";
import { asOf } from "../shell/scope.ts";
import { answerCards, Card } from "./Card.tsx";

/** Current notes that claim one place, side by side. One click says which holds. */
export function Conflict({ notes }: { notes: Note[] }): JSX.Element | null {
  const ids = notes.toSorted((a, b) => Date.parse(a.time) - Date.parse(b.time)).map(({ id }) => id);
  const { data: card, busy } = useRead(ids.length > 1 && "conflictCard", ids);
  const settle = useAction(answerCards);
  if (!card || busy) return null;
  return (
    <section aria-label="Conflict">
      <Card card={card} onAnswer={asOf.value ? undefined : (choice) => settle.run([card], choice)} />
    </section>
  );
}
