import type { JSX } from "preact";
import type { Note } from "../../worker/notes/note.ts";
import { notebook } from "../notebook/bridge.ts";
import { useAction } from "../notebook/useAction.ts";
import { useQuery } from "../notebook/useQuery.ts";
import { hrefOf } from "../shell/router.ts";
import { asOf } from "../shell/scope.ts";
import { Failure } from "../ui/Failure.tsx";
import { plural, quoted } from "../ui/format.ts";
import { toastUndo } from "../ui/toast.ts";
import { Quote } from "./Quote.tsx";

/** After a replacement, whose new note has this id: the other current notes that name the old thing. */
export function StillMentioned({ id }: { id: string }): JSX.Element | null {
  const { data, busy, error, retry } = useQuery(() => notebook.stillMentioned(id), [id]);
  const settle = useAction(async ({ id: mentioning, text }: Note, answer: "replace" | "dismiss") => {
    const { undo } = await notebook.settle("mention", [mentioning, id], answer);
    toastUndo(
      answer === "replace"
        ? `Replaced ${quoted(text)}.`
        : `Kept ${quoted(text)}. This will not be asked again.`,
      undo,
    );
  });
  // Undoing the replacement takes its note away, and with it the question.
  if (error && error.name !== "NotFound") return <Failure error={error} retry={retry} />;
  if (busy || !data?.length || asOf.value) return null;
  const things = [...new Set(data.map(({ thing }) => `“${thing}”`))].join(" or ");
  return (
    <section class="card stack tight" aria-label="Notes that still mention the old thing">
      <p role="status">
        <strong>
          {plural(data.length, "other note still mentions", "other notes still mention")} <bdi>{things}</bdi>
        </strong>
      </p>
      {data.map(({ note, inherits }) => (
        <Quote key={note.id} note={note}>
          {inherits.length > 0 && (
            <p class="muted small">
              In its place, the new note becomes: <bdi>{inherits.join(", ")}</bdi>.
            </p>
          )}
          <div class="review-pick row">
            <button type="button" onClick={() => settle.run(note, "replace")}>
              Replace it too
            </button>
            <button type="button" class="quiet" onClick={() => settle.run(note, "dismiss")}>
              Still true
            </button>
            <a class="button quiet" href={hrefOf(`/note/${note.id}`)}>
              Reword it
            </a>
          </div>
        </Quote>
      ))}
    </section>
  );
}
