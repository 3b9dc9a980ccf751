import type { JSX } from "preact";
import type { ContextPreview, NoteRef } from "../../worker/context/preview.ts";
import { plural } from "../ui/format.ts";
import { ChoiceList } from "./NoteChoices.tsx";

/** The notes that did not fit, and those that the person left out, each with the way to bring it in. */
export function LeftOut({ preview: { leftOut, keptBack } }: { preview: ContextPreview }): JSX.Element {
  const group = (count: number, which: string, notes: NoteRef[], excluded?: boolean): JSX.Element | false =>
    count > 0 && (
      <details>
        <summary>
          {plural(count, "note")} {which}
          {notes.length < count && ` (the first ${notes.length} here)`}
        </summary>
        <ChoiceList notes={notes} excluded={excluded} />
      </details>
    );
  return (
    <section class="stack tight">
      <h2 tabIndex={-1}>Left out</h2>
      <p class="small muted">
        {leftOut.count + leftOut.summarised > 0
          ? "A larger size, a focus or a pin brings more notes in whole."
          : "Nothing was left out for lack of room."}
      </p>
      {group(leftOut.count, "did not fit", leftOut.sample)}
      {group(keptBack.excluded, "that you left out", keptBack.sample, true)}
    </section>
  );
}
