import type { JSX } from "preact";
import type { Note } from "../../worker/notes/note.ts";
import { notebook } from "../notebook/bridge.ts";
import { useAction } from "../notebook/useAction.ts";
import { useQuery } from "../notebook/useQuery.ts";
import { asOf } from "../shell/scope.ts";
import { quoted } from "../ui/format.ts";
import { toastUndo } from "../ui/toast.ts";
import { Card } from "./Card.tsx";
import type { Choice } from "./questions.ts";

/** Current notes that claim one place, side by side. One click says which holds. */
export function Conflict({ notes }: { notes: Note[] }): JSX.Element | null {
  const ids = notes.toSorted((a, b) => Date.parse(a.time) - Date.parse(b.time)).map(({ id }) => id);
  const { data: card, busy } = useQuery(
    async () => (ids.length > 1 ? notebook.conflictCard(ids) : undefined),
    [ids.join()],
  );
  const settle = useAction(async ({ answer, done, note }: Choice) => {
    toastUndo(done(quoted((note ?? notes[0]).text)), (await notebook.settle("conflict", ids, answer)).undo);
  });
  if (!card || busy) return null;
  return (
    <section aria-label="Conflict">
      <Card card={card} onAnswer={asOf.value ? undefined : settle.run} />
    </section>
  );
}
