import type { JSX } from "preact";
import type { Note } from "../../worker/notes/note.ts";
import { notebook } from "../notebook/bridge.ts";
import { useAction } from "../notebook/useAction.ts";
import { asOf } from "../shell/scope.ts";
import { toastUndo } from "../ui/toast.ts";
import { Quote } from "./Quote.tsx";
import { type Choice, questionOf } from "./questions.ts";

/** Current notes that claim one place, side by side. One click says which holds. */
export function Conflict({ notes }: { notes: Note[] }): JSX.Element | null {
  const settle = useAction(async ({ answer, done }: Choice) => {
    const ids = notes.map(({ id }) => id);
    toastUndo(done, (await notebook.settle("conflict", ids, answer)).undo);
  });
  if (notes.length < 2) return null;
  const rivals = notes.toSorted((a, b) => Date.parse(a.time) - Date.parse(b.time));
  const { title, why, choices } = questionOf({ type: "conflict", notes: rivals });
  const button = (choice: Choice): JSX.Element | false =>
    !asOf.value && (
      <button type="button" aria-label={choice.name} onClick={() => settle.run(choice)}>
        {choice.label}
      </button>
    );
  return (
    <section class="card stack tight" aria-label="Conflict">
      <p>
        <span class="chip warning">Conflict</span> <strong>{title}</strong>
      </p>
      <p class="muted small">{why}</p>
      <div class="columns review-quotes">
        {rivals.map((note, index) => (
          <Quote key={note.id} note={note}>
            <div class="review-pick">{button(choices[index])}</div>
          </Quote>
        ))}
      </div>
      {button(choices[rivals.length])}
    </section>
  );
}
